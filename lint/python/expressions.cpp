#include <fmt/format.h>
#include <array>

#include "lint/python/api_types.h"
#include "lint/python/containers.h"
#include "lint/python/interpreter.h"
#include "lint/python/nodes.h"
#include "lint/python/operand_checks.h"
#include "lint/python/operators.h"
#include "lint/python/string_methods.h"

namespace spacklint::python {

Value Interpreter::evaluate(const Node& node) {
  using Flavour = Sequence::Flavour;
  const Nesting nesting(*this);
  step();
  switch (node.kind) {
    case Kind::Name:
      return look_up(node);
    case Kind::String:
    case Kind::FormatString:
    case Kind::Concatenation:
      return evaluate_string(node);
    case Kind::Call:
      return evaluate_call(node);
    case Kind::True:
    case Kind::False:
      return Value::boolean(node.kind == Kind::True);
    case Kind::None:
      return Value::none();
    case Kind::Integer:
    case Kind::Float:
      return evaluate_number(node);
    case Kind::List:
      return Sequence::make(*this, Flavour::List, evaluate_items(node));
    case Kind::Tuple:
      return Sequence::make(*this, Flavour::Tuple, evaluate_items(node));
    case Kind::Set:
      return Sequence::make(*this, Flavour::Set, evaluate_items(node));
    case Kind::Dict:
      return evaluate_dict(node);
    case Kind::ListComprehension:
    case Kind::SetComprehension:
    case Kind::DictComprehension:
      return evaluate_comprehension(node);
    // A Star evaluates to its operand. The parser may put the star of `*a.b()` around `a` alone, so
    // callers detect unpacking by the first character of the expression.
    case Kind::Star:
    case Kind::Parenthesized:
      return node.size() > 0 ? evaluate(node[0]) : Value();
    case Kind::Attribute:
      return get_attribute(evaluate(node[0]), text(node[1]), place(node));
    case Kind::Subscript:
      return evaluate_subscript(node);
    case Kind::Unary: {
      const Value operand = evaluate(node[1]);
      if (family_of(operand) == ApiType::Family::String) {
        return raise({Raise::Cause::Type, "TypeError", place(node),
                      fmt::format("a string takes no {} before it", text(node[0])),
                      "is there a stray comma?"});
      }
      if (text(node[0]) == "~" || !operand.as_number()) return {};
      return binary_operation(*this, text(node[0]), Value::integer(0), operand, place(node));
    }
    case Kind::Not:
      return negate(test(node[0]));
    case Kind::Binary: {
      const Value left = evaluate(node[0]);
      const Value right = evaluate(node[2]);
      if (text(node[1]) == "+") world_.joined(*this, left, right, place(node[2]));
      return binary_operation(*this, text(node[1]), left, right, place(node));
    }
    case Kind::Boolean:
      return evaluate_boolean(node);
    case Kind::Comparison:
      return evaluate_comparison(node);
    case Kind::Conditional:
      return evaluate_conditional(node);
    case Kind::Lambda:
      return define_function(node);
    case Kind::Walrus: {
      const Value value = evaluate(node[1]);
      assign(node[0], value);
      return value;
    }
    case Kind::Yield:
      return evaluate_yield(node);
    default:
      return {};
  }
}

Items Interpreter::evaluate_items(const Node& node) {
  Items items;
  items.values.reserve(node.size());
  for (const Node& element : node.children()) {
    if (!text(element).starts_with('*')) {
      items.values.push_back(evaluate(element));
      if (node.kind == Kind::List) world_.listed(*this, items.values.back(), place(element));
      continue;
    }
    const Items more = iterate(evaluate(element), place(element));
    heap_.charge(more.values.size() * sizeof(Value));
    items.values.insert(items.values.end(), more.values.begin(), more.values.end());
    items.open = items.open || more.open;
  }
  return items;
}

Value Interpreter::evaluate_dict(const Node& node) {
  auto* dict = heap_.make<Dict>(*this);
  for (const Node& entry : node.children()) {
    const Value first = evaluate(entry[0]);
    if (entry.kind == Kind::Pair) {
      dict->set(*this, first, evaluate(entry[1]));
    } else {
      dict->update(*this, first);
    }
  }
  return dict;
}

Value Interpreter::evaluate_boolean(const Node& node) {
  const bool is_and = text(node[1]) == "and";
  const Value left = evaluate(node[0]);
  const Value holds = truth(left, place(node[0]));
  if (const auto known = holds.as_bool()) return *known == is_and ? evaluate(node[2]) : left;
  Value right;
  under(is_and ? holds : negate(holds), [&] { right = test(node[2]); });
  const Value result = is_and ? both(holds, right) : either(holds, right);
  // `x or "default"` is certainly true, but its value is not the bool True.
  const bool only_truth_known = result.as_bool() && node[2].bare().kind != Kind::Comparison;
  return only_truth_known ? Value() : result;
}

Interpreter::StringTest Interpreter::string_test_in(const Node& comparison) const {
  if (comparison.size() != 3) return {};
  const Node& left = comparison[0];
  const Node& right = comparison[2];
  const bool is_bare =
      left.kind == Kind::Attribute || (left.kind == Kind::Call && left.size() == 1);
  if (!is_bare || right.kind != Kind::String || !is_one_of(text(comparison[1]), {"==", "!="}) ||
      contains(text(right), "\\"))
    return {};
  return {place(left), content_of(*frame_->scope->tree, right)};
}

Value Interpreter::evaluate_comparison(const Node& node) {
  const Setting testing(string_test_, string_test_in(node));
  Value result = Value::boolean(true);
  Value left = evaluate(node[0]);
  for (std::size_t i = 1; i + 1 < node.size(); i += 2) {
    const Value right = evaluate(node[i + 1]);
    result = both(result, comparison_operation(*this, text(node[i]), left, right, place(node)));
    left = right;
  }
  return result;
}

Value Interpreter::evaluate_conditional(const Node& node) {
  const Value holds = test(node[1]);
  if (const auto known = holds.as_bool()) return evaluate(node[*known ? 0 : 2]);
  Value yes;
  Value no;
  under(holds, [&] { yes = evaluate(node[0]); });
  under(negate(holds), [&] { no = evaluate(node[2]); });
  return choose(holds.formula(), yes, negate(holds).formula(), no);
}

void Interpreter::try_each_key(Object& holder, const Value& key, Place place) {
  if (key.object() == nullptr && key.alternatives().empty()) return;
  const Setting trying(tries_an_alternative_, true);
  std::vector<Alternative> keys(key.alternatives().begin(), key.alternatives().end());
  if (key.object() != nullptr && holder.type_name() == "dict")
    keys = key.object()->alternatives(*this, place);
  for (const Alternative& each : keys) {
    if (each.value.text() != nullptr)
      under(each.guard, [&] { holder.item(*this, each.value, place); });
  }
}

Value Interpreter::evaluate_subscript(const Node& node) {
  const Value holder = evaluate(node[0]);
  if (node.size() != 2) return {};
  if (node[1].kind != Kind::Slice) {
    const Value key = evaluate(node[1]);
    if (!check_subscript(*this, holder, key, place(node))) return {};
    if (holder.object() != nullptr) {
      try_each_key(*holder.object(), key, place(node));
      return holder.object()->item(*this, key, place(node));
    }
    const auto index = key.as_int();
    if (holder.text() == nullptr || !index) return iterate(holder).other();
    if (!resolve_index(*index, holder.text()->value.size()))
      return raise_index_error(*this, *index, holder.text()->value.size(), place(node));
    return slice_string(*this, *holder.text(), index,
                        *index == -1 ? std::nullopt : std::optional(*index + 1));
  }
  std::array<std::optional<std::int64_t>, 3> bounds;
  std::size_t colons = 0;
  for (const Node& part : node[1].children()) {
    if (part.kind == Kind::Operator) {
      ++colons;
    } else if (const Value bound = evaluate(part); !bound.is_none()) {
      if (!bound.as_int()) return {};
      bounds.at(colons) = bound.as_int();
    }
  }
  if (bounds[2].value_or(1) != 1) return {};
  if (holder.text() != nullptr) return slice_string(*this, *holder.text(), bounds[0], bounds[1]);
  if (holder.object() != nullptr)
    return holder.object()->slice(*this, bounds[0], bounds[1], place(node));
  if (family_of(holder) == ApiType::Family::String) return some_string();
  return family_of(holder) != ApiType::Family::Other && holder.typed() != nullptr ? holder
                                                                                  : Value();
}

void Interpreter::run_clauses(std::span<const Node> clauses, const std::function<void()>& produce) {
  if (clauses.empty()) return produce();
  const Nesting nesting(*this);
  const Node& clause = clauses.front();
  if (clause.kind != Kind::IfClause) return run_rounds(evaluate(clause[1]), clauses, produce);
  const Value holds = test(clause[0]);
  if (holds.as_bool().value_or(true))
    under(holds, [&] { run_clauses(clauses.subspan(1), produce); });
}

void Interpreter::run_rounds(const Value& source, std::span<const Node> clauses,
                             const std::function<void()>& produce) {
  const Node& clause = clauses.front();
  const auto rest = [&] { run_clauses(clauses.subspan(1), produce); };
  Items items = iterate(source, place(clause[1]));
  const Setting rounds(known_rounds_, known_rounds_ + (items.values.empty() ? 0 : 1));
  if (items.open) items.values.push_back(items.other());
  for (const Value& item : items.values) {
    step();
    assign(clause[0], item);
    under(items.open ? Value() : Value::boolean(true), rest);
  }
}

Value Interpreter::evaluate_comprehension(const Node& node) {
  const auto clauses = node.children().subspan(1);
  // In a comprehension in a class body, only the first iterable can see the class's names.
  const Value source = evaluate(clauses[0][1]);
  const Scope* outer = frame_->scope;
  while (outer->is_class) outer = outer->outer;
  const Setting<Scope*> inner(frame_->scope, new_scope(*outer));
  if (node.kind == Kind::DictComprehension) {
    auto* dict = heap_.make<Dict>(*this);
    run_rounds(source, clauses, [&] {
      const Value key = evaluate(node[0][0]);
      if (dict->begin_change(*this)) dict->set(*this, key, evaluate(node[0][1]));
    });
    return dict;
  }
  const bool is_set = node.kind == Kind::SetComprehension;
  auto* sequence = Sequence::make(*this, is_set ? Sequence::Flavour::Set : Sequence::Flavour::List);
  run_rounds(source, clauses, [&] {
    if (sequence->begin_change(*this)) sequence->add(*this, evaluate(node[0]));
  });
  return sequence;
}

Value Interpreter::evaluate_yield(const Node& node) {
  const Value value = node.size() > 0 ? evaluate(node.back()) : Value::none();
  const Items more = node.size() == 2 ? iterate(value) : Items{{value}};
  heap_.charge(more.values.size() * sizeof(Value));
  Items& yielded = frame_->yielded ? *frame_->yielded : frame_->yielded.emplace();
  yielded.values.insert(yielded.values.end(), more.values.begin(), more.values.end());
  yielded.open = yielded.open || more.open || guard_ != nullptr;
  return {};
}

}  // namespace spacklint::python
