#include "lint/methods/local_stores.h"

#include <algorithm>
#include <set>

#include "lint/base/strings.h"
#include "lint/python/nodes.h"

namespace spacklint {
namespace {

using python::Kind;
using python::Node;

class StoreFinder {
 public:
  explicit StoreFinder(const python::SyntaxTree& tree) : tree_(tree) {}

  std::vector<LocalStore> run(const Node& function) {
    visit(function.back());
    for (LocalStore& store : stores_) {
      if (!shares_all_ && !shared_.contains(store.name)) continue;
      store.is_read = true;
      store.replaced_by = nullptr;
    }
    return std::move(stores_);
  }

 private:
  /// The indices in `stores_` of the assignments that are still unread on some path to the current
  /// statement.
  using Unread = std::set<std::size_t>;

  void read(const Node& code, bool is_shared = false) {
    if (code.kind == Kind::Attribute) return read(code[0], is_shared);
    if (code.kind == Kind::Name) {
      const std::string_view name = tree_.text(code);
      shares_all_ = shares_all_ || is_one_of(name, {"locals", "vars", "eval"});
      if (is_shared) shared_.insert(name);
      std::erase_if(unread_, [&](std::size_t at) {
        return stores_[at].name == name && (stores_[at].is_read = true);
      });
    }
    for (const Node& child : code.children()) read(child, is_shared || code.kind == Kind::Lambda);
  }

  void store(const Node& statement, const Node& name, const Node& value, bool grows) {
    const auto known =
        std::ranges::lower_bound(stores_, statement.span.begin, {},
                                 [](const LocalStore& each) { return each.statement->span.begin; });
    const auto position = static_cast<std::size_t>(known - stores_.begin());
    if (known == stores_.end()) stores_.push_back({tree_.text(name), &statement, &value, grows});
    std::erase_if(unread_, [&](std::size_t at) {
      LocalStore& earlier = stores_[at];
      // Inside a `try`, an assignment does not count as overwriting an earlier one, since a handler
      // may see the earlier value.
      if (grows || tries_ > 0 || earlier.name != tree_.text(name)) return false;
      if (earlier.replaced_by == nullptr && at < position) earlier.replaced_by = &statement;
      return true;
    });
    unread_.insert(position);
  }

  void visit_if(const Node& statement) {
    Unread after;
    const auto visit_arm = [&](const Node& block) {
      Unread before = unread_;
      visit(block);
      after.merge(std::exchange(unread_, std::move(before)));
    };
    read(statement[0]);
    visit_arm(statement[1]);
    for (const Node& clause : statement.children().subspan(2)) {
      if (clause.kind == Kind::Elif) read(clause[0]);
      visit_arm(clause.back());
      if (clause.kind == Kind::Else) unread_.clear();
    }
    unread_.merge(after);
  }

  void visit_loop(const Node& loop) {
    // Each loop is visited twice, so that a value that one iteration stores and the next reads
    // counts as read. The work doubles with each level, so deeper loops only count as reading.
    constexpr int kDeepestLoop = 4;
    if (loops_ == kDeepestLoop) return read(loop, true);
    Unread outer = std::exchange(left_, unread_);
    ++loops_;
    for (int round = 0; round < 2; ++round) {
      for (const Node& part : loop.children()) {
        if (part.kind != Kind::Else) visit(part);
      }
      left_.merge(unread_);
      unread_ = left_;
    }
    --loops_;
    left_ = std::move(outer);
    if (loop.back().kind != Kind::Else) return;
    Unread broken_off = unread_;
    visit(loop.back());
    unread_.merge(broken_off);
  }

  void visit(const Node& node) {
    const Node* call = node.kind == Kind::Expression ? &node[0] : nullptr;
    if (node.kind == Kind::Assign && node.size() > 1 && node[0].kind == Kind::Name) {
      read(node[1]);
      store(node, node[0], node[1], false);
    } else if (node.kind == Kind::AugAssign && node[0].kind == Kind::Name &&
               tree_.text(node[1]) == "+=") {
      read(node[2]);
      store(node, node[0], node[2], true);
    } else if (call != nullptr &&
               is_one_of(python::callee_name(tree_, *call), {"append", "extend", "insert"}) &&
               call->size() > 1 && (*call)[0].kind == Kind::Attribute &&
               (*call)[0][0].kind == Kind::Name) {
      for (const Node& argument : call->children().subspan(1)) read(argument);
      store(node, (*call)[0][0], call->back(), true);
    } else if (node.kind == Kind::If) {
      visit_if(node);
    } else if (node.kind == Kind::For || node.kind == Kind::While) {
      visit_loop(node);
    } else if (node.kind >= Kind::Name || node.kind == Kind::Function || node.kind == Kind::Class ||
               node.kind == Kind::Global) {
      read(node, node.kind < Kind::Name || node.kind == Kind::Other);
    } else {
      tries_ += node.kind == Kind::Try ? 1 : 0;
      for (const Node& child : node.children()) visit(child);
      tries_ -= node.kind == Kind::Try ? 1 : 0;
      if (node.kind == Kind::Break || node.kind == Kind::Continue)
        left_.insert(unread_.begin(), unread_.end());
      const bool leaves = node.kind == Kind::Return || node.kind == Kind::Raise ||
                          node.kind == Kind::Break || node.kind == Kind::Continue;
      if (leaves && tries_ == 0) unread_.clear();
    }
  }

  const python::SyntaxTree& tree_;
  std::vector<LocalStore> stores_;
  Unread unread_;
  /// The assignments that may be unread when an iteration of the innermost loop begins or ends.
  Unread left_;
  /// The names that code may read at any time, as a nested function does.
  std::set<std::string_view> shared_;
  bool shares_all_ = false;
  int tries_ = 0;
  int loops_ = 0;
};

}  // namespace

std::vector<LocalStore> find_local_stores(const python::SyntaxTree& tree, const Node& function) {
  return StoreFinder(tree).run(function);
}

}  // namespace spacklint
