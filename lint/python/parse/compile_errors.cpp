#include "lint/python/parse/compile_errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "lint/base/small_vector.h"

namespace spacklint::python {
namespace {

/// The kinds of block that enclose a statement.
struct Surroundings {
  bool is_top_level = true;
  bool in_function = false;
  bool in_loop = false;
};

class CompileChecker {
 public:
  explicit CompileChecker(const SyntaxTree& tree) : tree_(tree) {}

  std::vector<ParseFailure> run() {
    for (const Node& node : tree_.nodes()) {
      if (node.kind == Kind::Call) check_arguments(node.children().subspan(1));
      if (node.kind == Kind::Parameters) check_parameters(node);
      if (node.kind == Kind::Try && (node.size() < 2 || node[1].kind == Kind::Else))
        refuse(node, "'except' or 'finally' must follow the block of 'try'");
    }
    check_statement(tree_.root(), {});
    return std::move(failures_);
  }

 private:
  void refuse(const Node& node, std::string message) {
    failures_.push_back({node.span, std::move(message)});
  }

  /// If a name occurs twice in `names_`, reports an error at its second occurrence.
  void check_names_differ(std::string_view what) {
    const auto text = [&](const Node* name) { return tree_.text(*name); };
    if (names_.size() < 2 || (names_.size() == 2 && text(names_[0]) != text(names_[1]))) return;
    std::ranges::sort(names_, {},
                      [&](const Node* name) { return std::pair(text(name), name->span.begin); });
    const auto first = std::ranges::adjacent_find(names_, {}, text);
    if (first != names_.end())
      refuse(*first[1], fmt::format("the {} '{}' is repeated", what, text(*first)));
  }

  void check_arguments(std::span<const Node> arguments) {
    names_.clear();
    bool follows_keyword = false;
    for (const Node& argument : arguments) {
      if (argument.kind == Kind::Keyword) names_.push_back(&argument[0]);
      if (argument.kind == Kind::Keyword || argument.kind == Kind::DoubleStar) {
        follows_keyword = true;
      } else if (follows_keyword && !tree_.text(argument).starts_with('*')) {
        refuse(argument, "a positional argument follows a keyword argument");
      }
    }
    check_names_differ("keyword");
  }

  void check_parameters(const Node& parameters) {
    names_.clear();
    bool follows_default = false;
    bool follows_star = false;
    for (const Node& parameter : parameters.children()) {
      if (parameter.kind == Kind::Name && follows_default && !follows_star)
        refuse(parameter, "a parameter without a default follows one with a default");
      follows_default = follows_default || parameter.kind == Kind::Keyword;
      follows_star = follows_star || parameter.kind == Kind::Star;
      const Node& name = parameter.size() > 0 ? parameter[0] : parameter;
      if (name.kind == Kind::Name) names_.push_back(&name);
    }
    check_names_differ("parameter");
  }

  void check_statement(const Node& node, Surroundings around) {
    switch (node.kind) {
      case Kind::Return:
        if (!around.in_function) refuse(node, "'return' stands outside a function");
        return;
      case Kind::Break:
      case Kind::Continue:
        if (!around.in_loop)
          refuse(node, fmt::format("'{}' stands outside a loop", tree_.text(node)));
        return;
      case Kind::ImportFrom:
        if (node.back().kind == Kind::Wildcard && !around.is_top_level)
          refuse(node, "'import *' cannot stand in a class or a function");
        return;
      case Kind::Function:
      case Kind::Class:
        return check_statement(node.back(), {false, node.kind == Kind::Function});
      case Kind::For:
      case Kind::While:
        for (const Node& part : node.children()) {
          check_statement(part, {around.is_top_level, around.in_function,
                                 around.in_loop || part.kind == Kind::Block});
        }
        return;
      case Kind::Block:
      case Kind::If:
      case Kind::Elif:
      case Kind::Else:
      case Kind::Try:
      case Kind::Except:
      case Kind::Finally:
      case Kind::With:
      case Kind::Decorated:
        for (const Node& part : node.children()) {
          if (part.kind != Kind::Expression && part.kind != Kind::Assign)
            check_statement(part, around);
        }
        return;
      default:
        return;
    }
  }

  const SyntaxTree& tree_;
  SmallVector<const Node*, 16> names_;
  std::vector<ParseFailure> failures_;
};

}  // namespace

std::vector<ParseFailure> compile_errors(const SyntaxTree& tree) {
  return CompileChecker(tree).run();
}

}  // namespace spacklint::python
