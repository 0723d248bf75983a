#include <fmt/format.h>
#include <algorithm>

#include "lint/base/strings.h"
#include "lint/python/api_types.h"
#include "lint/python/containers.h"
#include "lint/python/interpreter.h"
#include "lint/python/nodes.h"
#include "lint/python/operand_checks.h"
#include "lint/python/symbols.h"

namespace spacklint::python {
namespace {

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
  for (const Node* broken : frame_->scope->tree->broken()) {
    if (broken->span.contains(statement.span)) return skip_broken(statement);
  }
  switch (statement.kind) {
    case Kind::Expression:
      return execute_expression(statement[0]);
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
      return world_.decide_try(*this) ? execute_try(statement) : explore_try(statement);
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
      return statement.size() == 0 ? finish_function(Value::none(), statement_)
                                   : finish_function(evaluate(statement[0]), place(statement[0]));
    case Kind::Raise:
      return execute_raise(statement);
    case Kind::Delete:
      execute_delete(statement[0]);
      break;
    case Kind::Global:
      // `global` and `nonlocal` let the function change a name of another scope, which the
      // evaluator does not follow.
      if (frame_->function != nullptr) world_.lost_track(statement_);
      frame_->tracks_locals = false;
      let_names_escape();
      break;
    case Kind::Assert:
      return execute_assert(statement);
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
      frame_->tracks_locals = false;
      let_names_escape();
      world_.lost_track(statement_);
  }
  return Flow::Normal;
}

/// Skips a statement with a syntax error. It may set its names to anything, and in a function it
/// may return anything. The same goes for the body of a method whose `def` line is broken.
Interpreter::Flow Interpreter::skip_broken(const Node& statement) {
  if (frame_->function != nullptr) {
    world_.lost_track(statement_);
    return finish_function({}, statement_);
  }
  if (statement.kind == Kind::Function || statement.kind == Kind::Class) {
    assign(text(statement[0]), {});
  } else {
    for (const auto name : names_bound_in(*frame_->scope->tree, statement)) assign(name, {});
  }
  return Flow::Normal;
}

Interpreter::Flow Interpreter::execute_expression(const Node& expression) {
  if (expression.kind == Kind::String) return Flow::Normal;
  evaluate(expression);
  if (expression.kind != Kind::Call || !world_.explores()) return Flow::Normal;
  if (pure_call_.file == statement_.file && pure_call_.span == expression.span) {
    world_.noticed(*this, {Mistake::Cause::Discarded, place(expression),
                           fmt::format("{}() only gives a result, which is thrown away",
                                       callee_name(*frame_->scope->tree, expression))});
  }
  const bool exits = is_one_of(text(expression[0]), {"tty.die", "sys.exit", "exit"});
  return exits ? Flow::Raise : Flow::Normal;
}

Interpreter::Flow Interpreter::execute_raise(const Node& statement) {
  const Items operands = evaluate_items(statement);
  const std::string_view type =
      statement.size() == 0
          ? ""
          : text(statement[0].kind == Kind::Call ? statement[0][0] : statement[0]);
  if (!operands.values.empty() && family_of(operands.values[0]) == ApiType::Family::String) {
    raise({Raise::Cause::Type, "TypeError", place(statement[0]), "a string cannot be raised",
           "wrap it in an exception, such as InstallError"});
  } else {
    raise({Raise::Cause::Statement, type, place(statement), "this statement is always reached"});
  }
  return Flow::Raise;
}

Interpreter::Flow Interpreter::execute_assert(const Node& statement) {
  return branch(
      test(statement[0]), [] { return Flow::Normal; },
      [&] {
        if (statement.size() > 1) evaluate(statement[1]);
        raise({Raise::Cause::Statement, "AssertionError", place(statement), "this is false"});
        // Outside methods, evaluation goes on after a failed `assert`, to collect the directives
        // that follow.
        return world_.explores() ? Flow::Raise : Flow::Normal;
      });
}

Interpreter::Flow Interpreter::finish_function(const Value& result, Place place) {
  if (call_depth() == 1) world_.returned(*this, result, place);
  if (frame_->result) {
    frame_->result =
        choose(std::exchange(frame_->result_guard, nullptr), *frame_->result, guard_, result);
  } else {
    frame_->result = result;
    frame_->result_guard = guard_;
  }
  // After several `return`s have been merged into one value, no single guard describes it, so it
  // gets an unknown guard.
  if (frame_->result_guard == nullptr && frame_->result->alternatives().empty())
    frame_->result_guard = heap_.make<Guard>();
  return Flow::Return;
}

Value Interpreter::choose(const Guard* if_a, const Value& a, const Guard* if_b, const Value& b) {
  if (a.same(b) || a.is_copy_of(b)) return a;
  const Value common = join(a, b);
  // Alternatives are kept only while methods are explored, because directives are declared only
  // with values that are certain.
  if (!world_.explores()) return common;
  constexpr std::size_t kMostAlternatives = 8;
  SmallVector<Alternative, kMostAlternatives> all;
  for (const auto& [guard, value] : {std::pair(if_a, a), {if_b, b}}) {
    const std::span<const Alternative> nested = value.alternatives();
    if (nested.empty() || nested.size() >= kMostAlternatives) {
      const ApiType* type = type_of(value);
      const bool is_kept = nested.empty() && value.object() == nullptr;
      all.push_back({is_kept           ? value
                     : type != nullptr ? Value(type)
                                       : Value(),
                     guard != nullptr ? guard : heap_.make<Guard>()});
      continue;
    }
    for (const Alternative& each : nested)
      all.push_back(
          {each.value, guard != nullptr ? both(guard, each.guard).formula() : each.guard});
  }
  if (std::ranges::all_of(all,
                          [](const Alternative& each) { return type_of(each.value) == nullptr; }))
    return common;
  return Value::one_of(heap_.make<Alternatives>(common.typed(), heap_.copy<Alternative>(all)));
}

void Interpreter::merge_bindings(const Value& condition, const std::vector<Binding>& when_true) {
  std::vector<Binding>& bindings = frame_->scope->bindings;
  const auto unset_in = [](const Binding* binding) {
    if (binding == nullptr) return Value::boolean(true);
    return binding->unset != nullptr ? Value(binding->unset) : Value::boolean(false);
  };
  const auto merge_unset = [&](const Binding* yes, const Binding* no) {
    if (!frame_->tracks_locals) return static_cast<const Guard*>(nullptr);
    const Value holds = truth(condition, {});
    return either(both(holds, unset_in(yes)), both(negate(holds), unset_in(no))).formula();
  };
  // Both lists of bindings begin with the names that were set before the branch, in the same order.
  std::size_t shared = 0;
  while (shared < std::min(bindings.size(), when_true.size()) &&
         bindings[shared].name == when_true[shared].name) {
    ++shared;
  }
  const auto find_after_shared = [&](const std::vector<Binding>& list, std::string_view name) {
    const auto found = std::find_if(list.begin() + static_cast<std::ptrdiff_t>(shared), list.end(),
                                    [&](const Binding& binding) { return binding.name == name; });
    return found != list.end() ? &*found : nullptr;
  };
  for (std::size_t i = 0; i < bindings.size(); ++i) {
    Binding& no = bindings[i];
    const Binding* yes = i < shared ? &when_true[i] : find_after_shared(when_true, no.name);
    if (yes != nullptr && !no.value.same(yes->value) && !no.value.is_copy_of(yes->value)) {
      const Value holds = truth(condition, {});
      no.value = choose(holds.formula(), yes->value, negate(holds).formula(), no.value);
    }
    if (yes == nullptr || yes->unset != no.unset) no.unset = merge_unset(yes, &no);
  }
  for (const Binding& yes : std::span(when_true).subspan(shared)) {
    if (find_after_shared(bindings, yes.name) == nullptr)
      bindings.emplace_back(yes).unset = merge_unset(&yes, nullptr);
  }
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
    const Guard* guard;
    bool narrowed;
  };
  const Guard* const before = guard_;
  const auto run = [&](const Value& holds, const std::function<Flow()>& code) {
    const Guard* const entered = guard_with(holds);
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
    merge_bindings(condition, others);
  }
  const Flow nearest = std::min(yes.flow, no.flow);
  const Flow farthest = std::max(yes.flow, no.flow);
  // A module that raises is not loaded at all, so the code after a conditional `raise` still counts
  // as certain to run.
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
  Items items = iterate(evaluate(loop[1]), place(loop[1]));
  const Setting rounds(known_rounds_, known_rounds_ + (items.values.empty() ? 0 : 1));
  if (items.open) {
    items.values.push_back(items.other());
    // The number of iterations is unknown, and each may see what the previous one assigned. So the
    // names that the body assigns become unknown.
    forget_assigned(loop[2]);
  }
  const Guard* const before = guard_;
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
  // Even if the last iteration returns or raises, the paths that left earlier by `break` go on
  // after the loop.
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

Interpreter::Flow Interpreter::execute_handler(const Node& clause) {
  if (clause[0].kind == Kind::As) assign(clause[0].back(), {});
  return execute_block(clause.back());
}

Interpreter::Flow Interpreter::execute_try(const Node& statement) {
  const auto handles = [&](const Node& clause, std::string_view type) {
    const auto names = [&](std::string_view name) {
      return names_exception(*frame_->scope->tree, clause, name);
    };
    return clause.size() == 1 || type.empty() || names(type.substr(type.rfind('.') + 1)) ||
           names("Exception") || names("BaseException") ||
           (names("LookupError") && is_one_of(type, {"KeyError", "IndexError"})) ||
           (names("ImportError") && type == "ModuleNotFoundError");
  };
  Flow flow = Flow::Normal;
  std::optional<Raise> raised;
  try {
    const Setting catching(catching_, catching_ + 1);
    flow = execute_block(statement[0]);
  } catch (const Raise& fault) {
    raised = fault;
  }
  if (const Node* otherwise = find_clause(statement, Kind::Else); !raised && flow == Flow::Normal) {
    if (otherwise != nullptr) flow = execute_block((*otherwise)[0]);
  }
  for (const Node& clause : statement.children()) {
    if (raised && clause.kind == Kind::Except && handles(clause, raised->type)) {
      raised.reset();
      flow = execute_handler(clause);
    }
  }
  if (const Node* last = find_clause(statement, Kind::Finally)) execute_block((*last)[0]);
  if (!raised) return flow;
  raise(std::move(*raised));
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
      // A handler of TypeError or AttributeError runs for values of other types than those inferred
      // in the `try`. So faults inside the handler count as caught.
      const SyntaxTree& tree = *frame_->scope->tree;
      const bool expects_other_types = names_exception(tree, clause, "TypeError") ||
                                       names_exception(tree, clause, "AttributeError");
      const Setting catching(catching_, catching_ + (expects_other_types ? 1 : 0));
      under({}, [&] { nearest = std::min(nearest, execute_handler(clause)); });
    }
    return nearest;
  };
  const Guard* const before = guard_;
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
  if (item.kind == Kind::As) assign(item.back(), world_.entered(subject));

  // `with (a, b):` may have been parsed as one tuple, whose items are then the context managers.
  const auto* several = item.kind == Kind::Tuple ? subject.as<Sequence>() : nullptr;
  const std::vector<Value> managers = several != nullptr ? several->values : std::vector{subject};
  for (const Value& manager : managers) {
    check_context_manager(*this, manager, place(item));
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
    // An unknown context manager may add a condition to the directives in its block, as `when`
    // does.
    if (subject.is_unknown() && !world_.explores()) {
      under({}, [&] { flow = rest(); });
    } else {
      flow = rest();
    }
    leave();
    return flow;
  } catch (const Raise&) {
    leave();
    throw;
  }
}

}  // namespace spacklint::python
