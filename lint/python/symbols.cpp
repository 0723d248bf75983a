#include "lint/python/symbols.h"

#include <algorithm>
#include <set>

#include "lint/base/strings.h"
#include "lint/python/builtins.h"
#include "lint/python/nodes.h"

namespace spacklint::python {
namespace {

bool is_scope(const Node& node) {
  return node.kind == Kind::Function || node.kind == Kind::Lambda || node.kind == Kind::Class;
}

class FreeNameFinder {
 public:
  FreeNameFinder(const SyntaxTree& tree, std::vector<FreeName>& found)
      : tree_(tree), found_(found) {}

  void run() {
    frames_.push_back({&tree_.root(), names_bound_in(tree_, tree_.root())});
    for (const Node& node : tree_.nodes_of(Kind::Global)) {
      for (const Node& name : node.children()) frames_[0].names.push_back(tree_.text(name));
    }
    visit(tree_.root());
  }

 private:
  struct Frame {
    const Node* scope;
    std::vector<std::string_view> names;

    /// Whether `names` has `name`. The search starts at the end, where the names that were already
    /// used in this scope are, as those are the likeliest to be used again.
    bool has(std::string_view name) const {
      return std::any_of(names.rbegin(), names.rend(),
                         [&](std::string_view each) { return each == name; });
    }
  };

  [[gnu::noinline]] void use(const Node& node) {
    const std::string_view name = tree_.text(node);
    const Node* function = nullptr;
    for (auto frame = frames_.rbegin(); frame != frames_.rend(); ++frame) {
      // A class's names are not seen from the scopes inside it.
      const bool is_class = frame->scope->kind == Kind::Class;
      if ((!is_class || frame == frames_.rbegin()) && frame->has(name)) return;
      if (function == nullptr && !is_class && is_scope(*frame->scope)) function = frame->scope;
    }
    frames_.back().names.push_back(name);
    if (!name.starts_with("__") && find_builtin(name) == nullptr)
      found_.push_back({&node, function});
  }

  [[gnu::noinline]] void visit_scope(const Node& scope) {
    // Default values and base classes are evaluated in the enclosing scope.
    for (const Node& part : scope.children().first(scope.size() - 1)) {
      if (part.kind != Kind::Parameters) {
        if (scope.kind == Kind::Class && &part != &scope[0]) visit(part);
        continue;
      }
      for (const Node& parameter : part.children()) {
        if (parameter.kind == Kind::Keyword) visit(parameter.back());
      }
    }
    frames_.push_back({&scope, names_bound_in(tree_, scope)});
    visit(scope.back());
    frames_.pop_back();
  }

  void visit(const Node& node) {
    switch (node.kind) {
      case Kind::Name:
        return use(node);
      case Kind::Attribute:
        return visit(node[0]);
      case Kind::Keyword:
        return visit(node.back());
      case Kind::Import:
      case Kind::ImportFrom:
      case Kind::Global:
      case Kind::Other:
        return;
      case Kind::Try:
        if (std::ranges::any_of(node.children(), [&](const Node& clause) {
              return names_exception(tree_, clause, "NameError");
            }))
          return;
        break;
      default:
        if (is_scope(node)) return visit_scope(node);
    }
    for (const Node& child : node.children()) {
      const Node* part = &child;
      while (part->kind == Kind::Keyword || part->kind == Kind::Expression) part = &part->back();
      if (part->kind == Kind::Name) {
        use(*part);
      } else if (part->size() > 0) {
        visit(*part);
      }
    }
  }

  const SyntaxTree& tree_;
  std::vector<FreeName>& found_;
  std::vector<Frame> frames_;
};

}  // namespace

std::vector<std::string_view> names_bound_in(const SyntaxTree& tree, const Node& scope) {
  std::vector<std::string_view> names;
  const auto bind = [&](const Node& target) {
    target.walk([&](const Node& part) {
      if (part.kind == Kind::Name) names.push_back(tree.text(part));
      return part.kind != Kind::Attribute && part.kind != Kind::Subscript;
    });
  };
  scope.walk([&](const Node& node) {
    switch (node.kind) {
      case Kind::Function:
      case Kind::Class:
        if (&node != &scope) bind(node[0]);
        return &node == &scope;
      case Kind::Lambda:
        return &node == &scope;
      case Kind::Parameters:
        for (const Node& parameter : node.children())
          bind(parameter.kind == Kind::Keyword ? parameter[0] : parameter);
        return false;
      case Kind::Assign:
      case Kind::For:
      case Kind::ForIn:
      case Kind::Walrus:
        bind(node[0]);
        return node.kind == Kind::For || node.binds_inline || node.back().kind == Kind::Assign;
      case Kind::As:
        bind(node.back());
        return true;
      case Kind::Import:
      case Kind::ImportFrom:
        for (const Node& item : node.children().subspan(node.kind == Kind::Import ? 0 : 1)) {
          const std::string_view name = tree.text(item.kind == Kind::As ? item.back() : item);
          names.push_back(name.substr(0, name.find('.')));
        }
        return false;
      case Kind::Other:
        bind(node);
        return false;
      default:
        return node.binds_inline || (node.kind < Kind::Name && node.kind != Kind::Expression);
    }
  });
  return names;
}

std::size_t Symbols::occurrences(std::string_view name) const {
  if (search_file(tree_.file().text(), name) == std::string_view::npos) return 0;
  return std::ranges::count_if(tree_.nodes(), [&](const Node& node) {
    // A quick test of the length: a string literal is at most eight bytes longer than its content,
    // with two letters of prefix and six quotes.
    if (node.span.size() - name.size() > 8) return false;
    return (node.kind == Kind::Name && tree_.text(node) == name) ||
           (node.kind == Kind::String && content_of(tree_, node) == name);
  });
}

bool Symbols::defines_function(std::string_view name) const {
  return std::ranges::any_of(tree_.nodes_of(Kind::Function),
                             [&](const Node& function) { return tree_.text(function[0]) == name; });
}

std::vector<FreeName> find_free_names(const SyntaxTree& tree) {
  std::vector<FreeName> found;
  FreeNameFinder(tree, found).run();
  return found;
}

}  // namespace spacklint::python
