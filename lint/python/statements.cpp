#include <algorithm>

#include "lint/base/strings.h"
#include "lint/python/containers.h"
#include "lint/python/interpreter.h"
#include "lint/python/nodes.h"

namespace spacklint::python {
namespace {

/// The names as they stand after either of two branches.
void merge_bindings(std::vector<Binding>& bindings, const std::vector<Binding>& others) {
  for (std::size_t i = 0; i < others.size(); ++i) {
    const Binding& other = others[i];
    const auto mine = i < bindings.size() && bindings[i].name == other.name
                          ? bindings.begin() + static_cast<std::ptrdiff_t>(i)
                          : std::find_if(bindings.begin(), bindings.end(),
                                         [&](const Binding& b) { return b.name == other.name; });
    if (mine == bindings.end()) {
      bindings.push_back(other);
    } else if (!mine->value.same(other.value)) {
      mine->value = {};
    }
  }
}

const Node* find_clause(const Node& statement, Kind kind) {
  for (const Node& clause : statement.children()) {
    if (clause.kind == kind) return &clause;
  }
  return nullptr;
}

}  // namespace

Interpreter::Flow Interpreter::execute_block(const Node& block) {
  const Nesting nesting(*this);
  for (const Node& statement : block.children()) {
    if (const Flow flow = execute(statement); flow != Flow::Normal) return flow;
  }
  return Flow::Normal;
}

Interpreter::Flow Interpreter::execute(const Node& statement) {
  step();
  statement_ = place(statement);
  switch (statement.kind) {
    case Kind::Expression:
      if (statement[0].kind != Kind::String) evaluate(statement[0]);
      break;
    case Kind::Assign:
      execute_assignment(statement);
      break;
    case Kind::AugAssign:
      execute_augmented(statement);
      break;
    case Kind::If:
      return execute_if(statement, statement.children().subspan(2));
    case Kind::For:
      return execute_for(statement);
    case Kind::While:
      return execute_while(statement);
    case Kind::Try:
      return world_.explores() ? explore_try(statement) : execute_try(statement);
    case Kind::With:
      return execute_with(statement.children());
    case Kind::Function:
    case Kind::Class:
    case Kind::Decorated: {
      const Node& definition = statement.kind == Kind::Decorated ? statement.back() : statement;
      assign(text(definition[0]), define(statement));
      break;
    }
    case Kind::Import:
      execute_import(statement);
      break;
    case Kind::ImportFrom:
      execute_import_from(statement);
      break;
    case Kind::Return:
      return finish_function(statement.size() == 0 ? Value::none() : evaluate(statement[0]));
    case Kind::Raise:
      evaluate_items(statement);
      raise(statement.size() == 0
                ? ""
                : text(statement[0].kind == Kind::Call ? statement[0][0] : statement[0]));
      return Flow::Raise;
    case Kind::Delete:
      execute_delete(statement[0]);
      break;
    case Kind::Global:
      // Another scope's name is about to change, which is not followed.
      if (frame_->function != nullptr) world_.lost_track(statement_);
      break;
    case Kind::Assert:
    case Kind::Python2:
      evaluate_items(statement);
      break;
    case Kind::Break:
      return Flow::Break;
    case Kind::Continue:
      return Flow::Continue;
    case Kind::Pass:
      break;
    default:
      forget_assigned(statement);
      world_.lost_track(statement_);
  }
  return Flow::Normal;
}

Interpreter::Flow Interpreter::finish_function(const Value& result) {
  frame_->result = !frame_->result || frame_->result->same(result) ? result : Value();
  return Flow::Return;
}

Interpreter::Flow Interpreter::execute_if(const Node& clause, std::span<const Node> later) {
  if (clause.kind == Kind::Else) return execute_block(clause[0]);
  const Nesting nesting(*this);
  return branch(
      test(clause[0]), [&] { return execute_block(clause[1]); },
      [&] { return later.empty() ? Flow::Normal : execute_if(later[0], later.subspan(1)); });
}

Interpreter::Flow Interpreter::branch(const Value& condition,
                                      const std::function<Flow()>& when_true,
                                      const std::function<Flow()>& when_false) {
  if (const auto known = condition.as_bool()) return *known ? when_true() : when_false();

  struct Outcome {
    Flow flow;
    const Formula* guard;
    bool narrowed;
  };
  const Formula* const before = guard_;
  const auto run = [&](const Value& holds, const std::function<Flow()>& code) {
    const Formula* const entered = guard_with(holds);
    const Setting guarded(guard_, entered);
    const Flow flow = code();
    return Outcome{flow, guard_, guard_ != entered};
  };
  std::vector<Binding>& bindings = frame_->scope->bindings;
  step(bindings.size() / 8);
  std::vector<Binding> others = bindings;
  const Outcome yes = run(condition, when_true);
  bindings.swap(others);
  const Outcome no = run(negate(condition), when_false);

  if (no.flow >= Flow::Return) {
    bindings.swap(others);
  } else if (yes.flow < Flow::Return) {
    merge_bindings(bindings, others);
  }
  const Flow nearest = std::min(yes.flow, no.flow);
  const Flow farthest = std::max(yes.flow, no.flow);
  // A module that raises is not loaded at all, so what follows a possible raise is still certain.
  if (farthest == Flow::Raise && !world_.explores()) return nearest;
  if (farthest != nearest) frame_->partial_exit = std::max(frame_->partial_exit, farthest);
  if (farthest == Flow::Normal) {
    guard_ = yes.narrowed || no.narrowed ? either(yes.guard, no.guard).formula() : before;
  } else if (nearest == Flow::Normal) {
    guard_ = yes.flow == Flow::Normal ? yes.guard : no.guard;
  }
  return nearest;
}

Interpreter::Flow Interpreter::execute_for(const Node& loop) {
  Items items = iterate(evaluate(loop[1]));
  if (items.open) {
    items.values.emplace_back();
    // An unknown number of rounds may each see what the one before assigned.
    forget_assigned(loop[2]);
  }
  const Formula* const before = guard_;
  const Flow earlier_exit = std::exchange(frame_->partial_exit, Flow::Normal);
  Flow flow = Flow::Normal;
  for (const Value& item : items.values) {
    step();
    const auto round = [&] {
      assign(loop[0], item);
      return execute_block(loop[2]);
    };
    const bool certain = !items.open && frame_->partial_exit <= Flow::Continue;
    flow = certain ? round() : branch({}, round, [] { return Flow::Normal; });
    guard_ = before;
    if (flow >= Flow::Break) break;
  }
  const Flow partial_exit = frame_->partial_exit;
  frame_->partial_exit =
      std::max(earlier_exit, partial_exit >= Flow::Return ? partial_exit : Flow::Normal);
  if (partial_exit >= Flow::Return) guard_ = guard_with({});
  // Where only some paths have left by `break`, those go on after the loop.
  if (flow >= Flow::Return) return partial_exit == Flow::Break ? Flow::Normal : flow;
  if (flow == Flow::Break || loop.size() < 4) return Flow::Normal;
  return branch(
      partial_exit == Flow::Break ? Value() : Value::boolean(true),
      [&] { return execute_block(loop[3][0]); }, [] { return Flow::Normal; });
}

Interpreter::Flow Interpreter::execute_while(const Node& loop) {
  const Setting guarded(guard_, guard_);
  while (!world_.explores() && frame_->partial_exit == Flow::Normal) {
    const auto holds = test(loop[0]).as_bool();
    if (!holds) break;
    if (!*holds) return loop.size() > 2 ? execute_block(loop[2][0]) : Flow::Normal;
    const Flow flow = execute_block(loop[1]);
    if (flow >= Flow::Break) return flow == Flow::Break ? Flow::Normal : flow;
  }
  forget_assigned(loop);
  branch(
      both(test(loop[0]), {}), [&] { return execute_block(loop[1]); }, [] { return Flow::Normal; });
  forget_assigned(loop);
  return Flow::Normal;
}

Interpreter::Flow Interpreter::execute_try(const Node& statement) {
  const auto handles = [&](const Node& clause, std::string_view type) {
    const auto names = [&](std::string_view name) {
      return names_exception(*frame_->scope->tree, clause, name);
    };
    return clause.size() == 1 || type.empty() || names(type.substr(type.rfind('.') + 1)) ||
           names("Exception") || names("BaseException");
  };
  Flow flow = Flow::Normal;
  bool is_raising = false;
  std::string_view raised;
  try {
    const Setting catching(catching_, catching_ + 1);
    flow = execute_block(statement[0]);
  } catch (const Raised& error) {
    is_raising = true;
    raised = error.type;
  }
  if (const Node* otherwise = find_clause(statement, Kind::Else);
      !is_raising && flow == Flow::Normal) {
    if (otherwise != nullptr) flow = execute_block((*otherwise)[0]);
  }
  for (const Node& clause : statement.children()) {
    if (is_raising && clause.kind == Kind::Except && handles(clause, raised)) {
      is_raising = false;
      flow = execute_block(clause.back());
    }
  }
  if (const Node* last = find_clause(statement, Kind::Finally)) execute_block((*last)[0]);
  if (!is_raising) return flow;
  raise(raised);
  return Flow::Raise;
}

Interpreter::Flow Interpreter::explore_try(const Node& statement) {
  const auto body = [&] {
    const bool has_handler = find_clause(statement, Kind::Except) != nullptr;
    Flow flow = Flow::Normal;
    {
      const Setting catching(catching_, catching_ + (has_handler ? 1 : 0));
      flow = execute_block(statement[0]);
    }
    const Node* otherwise = find_clause(statement, Kind::Else);
    return flow == Flow::Normal && otherwise != nullptr ? execute_block((*otherwise)[0]) : flow;
  };
  const auto handlers = [&] {
    forget_assigned(statement[0]);
    Flow nearest = Flow::Raise;
    for (const Node& clause : statement.children()) {
      if (clause.kind != Kind::Except) continue;
      under({}, [&] { nearest = std::min(nearest, execute_block(clause.back())); });
    }
    return nearest;
  };
  const Formula* const before = guard_;
  const Flow flow = branch({}, body, handlers);
  if (const Node* last = find_clause(statement, Kind::Finally)) {
    const Setting guarded(guard_, before);
    execute_block((*last)[0]);
  }
  return flow;
}

Interpreter::Flow Interpreter::execute_with(std::span<const Node> items_and_block) {
  const Node& first = items_and_block.front();
  if (items_and_block.size() == 1) return execute_block(first);
  const Nesting nesting(*this);
  const Node& item = first.bare();
  const Value subject = evaluate(item.kind == Kind::As ? item[0] : item);
  if (item.kind == Kind::As) assign(item.back(), {});

  // `with (a, b):` may be read as one tuple.
  const auto* several = item.kind == Kind::Tuple ? subject.as<Sequence>() : nullptr;
  const std::vector<Value> managers = several != nullptr ? several->values : std::vector{subject};
  for (const Value& manager : managers) {
    if (manager.object() != nullptr) manager.object()->enter(*this);
  }
  const auto leave = [&] {
    for (const Value& manager : managers) {
      if (manager.object() != nullptr) manager.object()->exit(*this);
    }
  };
  try {
    const auto rest = [&] { return execute_with(items_and_block.subspan(1)); };
    Flow flow = Flow::Normal;
    // An unknown manager may add a condition to the directives inside.
    if (subject.is_unknown() && !world_.explores()) {
      under({}, [&] { flow = rest(); });
    } else {
      flow = rest();
    }
    leave();
    return flow;
  } catch (const Raised&) {
    leave();
    throw;
  }
}

}  // namespace spacklint::python
