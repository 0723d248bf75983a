#include "lint/python/containers.h"

#include <fmt/format.h>
#include <algorithm>

#include "lint/base/strings.h"
#include "lint/python/interpreter.h"
#include "lint/python/operand_checks.h"
#include "lint/python/operators.h"
#include "lint/python/typed_members.h"

namespace spacklint::python {
namespace {

using Flavour = Sequence::Flavour;

bool certainly_equal(Interpreter& interpreter, const Value& a, const Value& b) {
  if (a.text() != nullptr && b.text() != nullptr) return a.text()->value == b.text()->value;
  return compare_values(interpreter, Comparison::Equal, a, b, {}).as_bool().value_or(false);
}

/// Whether enough is known of `value` to decide if it equals another value.
bool is_concrete(Interpreter& interpreter, const Value& value) {
  return value.object() == nullptr
             ? !value.is_unknown()
             : !value.object()->compare(interpreter, Comparison::Equal, value, {}).is_unknown();
}

}  // namespace

std::optional<std::size_t> resolve_index(std::int64_t index, std::size_t size) {
  const auto count = static_cast<std::int64_t>(size);
  if (index < -count || index >= count) return std::nullopt;
  return index < 0 ? index + count : index;
}

Value raise_index_error(Interpreter& interpreter, std::int64_t index, std::size_t size,
                        Place place) {
  return interpreter.raise(
      {Raise::Cause::Data, "IndexError", place,
       fmt::format("there is no index {} among {}", index, count_of(size, "item"))});
}

Span resolve_slice(std::optional<std::int64_t> from, std::optional<std::int64_t> to,
                   std::size_t size) {
  const auto count = static_cast<std::int64_t>(size);
  const auto bound = [count](std::int64_t index) {
    return std::clamp<std::int64_t>(index < 0 ? index + count : index, 0, count);
  };
  const std::int64_t begin = bound(from.value_or(0));
  return Span::of(begin, std::max(begin, bound(to.value_or(count))));
}

Container::Container(Interpreter& interpreter)
    : owner_(&interpreter.heap()), made_under_(interpreter.guard()) {}

bool Container::begin_change(Interpreter& interpreter) {
  if (owner_ != &interpreter.heap()) return false;
  open = open || made_under_ != interpreter.guard();
  sure = 0;
  return true;
}

bool Sequence::begin_growth(Interpreter& interpreter) {
  const std::size_t before = sure_count();
  if (!begin_change(interpreter)) return false;
  sure = before;
  return true;
}

std::optional<Value> Container::attribute(Interpreter& interpreter, std::string_view name, Place) {
  if (!typed_attribute(interpreter, this, name)) return std::nullopt;
  return interpreter.method(
      this, name,
      [](Interpreter& in, const Value& self, std::string_view method, const Call& call) {
        auto& container = *static_cast<Container*>(self.object());
        const auto typed = call_table_member(in, container.type_name(), method, call, self);
        if (!typed) return Value();
        const Value result = container.call_method(in, method, call);
        return result.type() == Value::Type::Unknown ? *typed : result;
      });
}

Sequence* Sequence::make(Interpreter& interpreter, Flavour flavour, Items items) {
  auto* sequence = interpreter.heap().make<Sequence>(interpreter, flavour);
  if (flavour == Flavour::Set) {
    sequence->extend(interpreter, items);
    return sequence;
  }
  interpreter.heap().charge(items.values.size() * sizeof(Value));
  sequence->values = std::move(items.values);
  sequence->open = items.open;
  return sequence;
}

void Sequence::add(Interpreter& interpreter, const Value& value) {
  if (flavour == Flavour::Set && contains(interpreter, value, {}).as_bool().value_or(false)) return;
  interpreter.heap().charge(sizeof(Value));
  values.push_back(value);
}

void Sequence::extend(Interpreter& interpreter, const Items& more) {
  if (!open) sure = values.size();
  for (const Value& value : more.values) add(interpreter, value);
  open = open || more.open;
}

std::string_view Sequence::type_name() const {
  return flavour == Flavour::List ? "list" : flavour == Flavour::Tuple ? "tuple" : "set";
}

Value Sequence::call_method(Interpreter& interpreter, std::string_view name, const Call& call) {
  const Value first = call.get(0);
  const auto position_of_first = [&] {
    interpreter.step(values.size());
    return std::find_if(values.begin(), values.end(), [&](const Value& value) {
      return certainly_equal(interpreter, value, first);
    });
  };
  if (name == "copy") return copy_value(interpreter, this, false);
  if (name == "index") {
    const auto found = position_of_first();
    return open || found == values.end() ? Value() : Value::integer(found - values.begin());
  }
  for (const auto& [method, symbol] :
       {std::pair("union", "|"), {"difference", "-"}, {"intersection", "&"}}) {
    if (name != method) continue;
    return binary_operation(interpreter, symbol, this,
                            make(interpreter, Flavour::Set, interpreter.iterate(first)),
                            call.place);
  }
  const bool grows = is_one_of(name, {"append", "add", "extend", "update"});
  const bool changes =
      is_one_of(name, {"insert", "remove", "discard", "pop", "sort", "reverse", "clear"});
  if (!(grows ? begin_growth(interpreter) : changes && begin_change(interpreter))) return {};

  if (name == "append" || name == "add") {
    add(interpreter, first);
  } else if (name == "extend" || name == "update") {
    extend(interpreter, interpreter.iterate(first));
    open = open || call.arguments.size() > 1;
  } else if (name == "insert") {
    open = open || !first.as_int();
    const std::uint32_t at = resolve_slice(first.as_int(), {}, values.size()).begin;
    add(interpreter, call.get(1));
    std::rotate(values.begin() + std::min<std::ptrdiff_t>(at, std::ssize(values) - 1),
                values.end() - 1, values.end());
    interpreter.step(values.size());
  } else if (open) {
    return {};
  } else if (name == "remove" || name == "discard") {
    open = first.is_unknown();
    if (const auto found = position_of_first(); found != values.end()) values.erase(found);
  } else if (name == "pop") {
    const auto index = call.get(0, {}, Value::integer(-1)).as_int();
    const auto at = index ? resolve_index(*index, values.size()) : std::nullopt;
    open = !at;
    if (!at) return {};
    const Value removed = values[*at];
    values.erase(values.begin() + static_cast<std::ptrdiff_t>(*at));
    return removed;
  } else if (name == "sort") {
    Items sorted = sorted_items(interpreter, items(interpreter), call);
    values = std::move(sorted.values);
    open = sorted.open;
  } else if (name == "reverse") {
    interpreter.step(values.size());
    std::reverse(values.begin(), values.end());
  } else {
    values.clear();
  }
  return Value::none();
}

Value Sequence::item(Interpreter& interpreter, const Value& key, Place place) {
  if (open || !key.as_int()) return {};
  const auto at = resolve_index(*key.as_int(), values.size());
  return at ? values[*at] : raise_index_error(interpreter, *key.as_int(), values.size(), place);
}

void Sequence::set_item(Interpreter& interpreter, const Value& key, const Value& value, Place) {
  if (!begin_change(interpreter)) return;
  const auto at = key.as_int() ? resolve_index(*key.as_int(), values.size()) : std::nullopt;
  if (at) values[*at] = value;
  open = open || !at;
}

Value Sequence::slice(Interpreter& interpreter, std::optional<std::int64_t> from,
                      std::optional<std::int64_t> to, Place) {
  if (open) return {};
  const Span part = resolve_slice(from, to, values.size());
  return make(interpreter, flavour, {{values.begin() + part.begin, values.begin() + part.end}});
}

Value Sequence::contains(Interpreter& interpreter, const Value& element, Place place) {
  interpreter.step(values.size() / 8);
  Value found = Value::boolean(false);
  for (std::size_t i = 0; i < values.size() && !found.as_bool().value_or(false); ++i) {
    found = interpreter.either(
        found, compare_values(interpreter, Comparison::Equal, element, Value(values[i]), place));
  }
  return open ? Value() : found;
}

Items Sequence::items(Interpreter& interpreter) {
  interpreter.step(values.size() / 8);
  return {values, open};
}

Value Sequence::truth(Interpreter&, Place) {
  return open ? Value() : Value::boolean(!values.empty());
}

Value Sequence::compare(Interpreter& interpreter, Comparison comparison, const Value& other,
                        Place place) {
  const bool equality = comparison == Comparison::Equal || comparison == Comparison::NotEqual;
  const auto* theirs = other.as<Sequence>();
  if (theirs == nullptr || theirs->flavour != flavour) {
    const bool other_type = theirs != nullptr || (other.object() == nullptr && !other.is_unknown());
    return equality && other_type ? Value::boolean(comparison == Comparison::NotEqual) : Value();
  }
  if (open || theirs->open || flavour == Flavour::Set) return {};
  const Interpreter::Nesting nesting(interpreter);
  for (std::size_t i = 0; i < std::min(values.size(), theirs->values.size()); ++i) {
    interpreter.step();
    const auto equal =
        compare_values(interpreter, Comparison::Equal, values[i], theirs->values[i], place)
            .as_bool();
    if (!equal) return {};
    if (!*equal)
      return compare_values(interpreter, comparison, values[i], theirs->values[i], place);
  }
  return Value::boolean(
      order_matches(comparison, static_cast<int>(std::ssize(values) - std::ssize(theirs->values))));
}

std::pair<Value, Value>* Dict::find(Interpreter& interpreter, const Value& key) {
  interpreter.step(entries.size() / 8);
  if (!is_concrete(interpreter, key)) return nullptr;
  for (auto& entry : entries) {
    if (certainly_equal(interpreter, entry.first, key)) return &entry;
  }
  return nullptr;
}

bool Dict::is_sure_about(Interpreter& interpreter, const Value& key) const {
  return !open && is_concrete(interpreter, key);
}

void Dict::set(Interpreter& interpreter, const Value& key, const Value& value) {
  open = open || !is_concrete(interpreter, key);
  if (auto* entry = find(interpreter, key)) {
    entry->second = value;
    return;
  }
  interpreter.heap().charge(2 * sizeof(Value));
  entries.emplace_back(key, value);
}

void Dict::update(Interpreter& interpreter, const Value& source, const Call* keywords) {
  if (const auto* other = source.as<Dict>()) {
    for (const auto& [key, value] : std::vector(other->entries)) set(interpreter, key, value);
    open = open || other->open;
  } else if (!source.is_none()) {
    const Items pairs = interpreter.iterate(source);
    open = open || pairs.open;
    for (const Value& pair : pairs.values) {
      Items parts = interpreter.iterate(pair);
      parts.values.resize(2);
      set(interpreter, parts.values[0], parts.values[1]);
    }
  }
  if (keywords == nullptr) return;
  open = open || keywords->incomplete;
  for (const CallArgument& argument : keywords->arguments) {
    if (!argument.name.empty())
      set(interpreter, interpreter.keyword_text(argument), argument.value);
  }
}

Value Dict::call_method(Interpreter& interpreter, std::string_view name, const Call& call) {
  if (name == "copy") return copy_value(interpreter, this, false);
  if (name == "keys") return Sequence::make(interpreter, Flavour::List, items(interpreter));
  if (is_one_of(name, {"values", "items", "iteritems"})) {
    Items listed{{}, open};
    for (const auto& [key, value] : entries) {
      listed.values.push_back(
          name == "values" ? value : Sequence::make(interpreter, Flavour::Tuple, {{key, value}}));
    }
    return Sequence::make(interpreter, Flavour::List, std::move(listed));
  }
  if (name == "update") {
    if (begin_change(interpreter)) update(interpreter, call.get(0, {}, Value::none()), &call);
    return Value::none();
  }
  if (!is_one_of(name, {"get", "pop", "setdefault"})) {
    if (begin_change(interpreter)) open = true;
    return {};
  }
  const Value key = call.get(0);
  auto* entry = find(interpreter, key);
  const Value found = entry != nullptr ? entry->second : call.get(1, "default", Value::none());
  const bool sure = is_sure_about(interpreter, key);
  if (name == "setdefault" && entry == nullptr && begin_change(interpreter)) {
    set(interpreter, key, found);
  } else if (name == "pop" && begin_change(interpreter)) {
    open = open || !sure;
    if (!open && entry != nullptr) entries.erase(entries.begin() + (entry - entries.data()));
  }
  return sure ? found : Value();
}

Value Dict::item(Interpreter& interpreter, const Value& key, Place place) {
  if (!is_sure_about(interpreter, key)) return {};
  const auto* entry = find(interpreter, key);
  if (entry != nullptr) return entry->second;
  const Text* shown = interpreter.to_str(key, place).text();
  return interpreter.raise({.cause = Raise::Cause::Data,
                            .type = "KeyError",
                            .place = place,
                            .message = shown != nullptr
                                           ? fmt::format("the dict has no key '{}'", shown->value)
                                           : "the dict has no such key",
                            .subject = this});
}

void Dict::set_item(Interpreter& interpreter, const Value& key, const Value& value, Place) {
  if (begin_change(interpreter)) set(interpreter, key, value);
}

Value Dict::contains(Interpreter& interpreter, const Value& key, Place) {
  if (!is_sure_about(interpreter, key)) return {};
  return Value::boolean(find(interpreter, key) != nullptr);
}

Items Dict::items(Interpreter& interpreter) {
  interpreter.step(entries.size() / 8);
  Items keys{{}, open};
  for (const auto& entry : entries) keys.values.push_back(entry.first);
  return keys;
}

Value Dict::truth(Interpreter&, Place) { return open ? Value() : Value::boolean(!entries.empty()); }

Value copy_value(Interpreter& interpreter, const Value& value, bool deep) {
  const Interpreter::Nesting nesting(interpreter);
  const auto copy_inner = [&](Value& inner) {
    if (deep) inner = copy_value(interpreter, inner, true);
  };
  if (auto* sequence = value.as<Sequence>()) {
    Sequence* copy = Sequence::make(interpreter, Flavour::List, sequence->items(interpreter));
    copy->flavour = sequence->flavour;
    copy->sure = sequence->sure;
    std::for_each(copy->values.begin(), copy->values.end(), copy_inner);
    return copy;
  }
  const auto* dict = value.as<Dict>();
  if (dict == nullptr) return value;
  auto* copy = interpreter.heap().make<Dict>(interpreter);
  interpreter.heap().charge(dict->entries.size() * 2 * sizeof(Value));
  copy->entries = dict->entries;
  copy->open = dict->open;
  for (auto& entry : copy->entries) copy_inner(entry.second);
  return copy;
}

Items sorted_items(Interpreter& interpreter, Items items, const Call& call) {
  const CallArgument* key_function = call.find("key");
  if (key_function != nullptr && key_function->value.is_none()) key_function = nullptr;
  const CallArgument* reverse = call.find("reverse");
  const bool descending = reverse != nullptr && reverse->value.as_bool().value_or(false);
  std::vector<std::pair<Value, Value>> keyed;
  for (const Value& value : items.values) {
    const Value key = key_function != nullptr && !key_function->value.is_none()
                          ? interpreter.call(key_function->value, {value}, call.place)
                          : value;
    // This is an insertion sort by binary search. Unlike `std::sort`, that stays in bounds even if
    // the comparisons are inconsistent.
    const auto at =
        std::upper_bound(keyed.begin(), keyed.end(), key, [&](const Value& a, const auto& b) {
          const auto before =
              compare_values(interpreter, descending ? Comparison::Greater : Comparison::Less, a,
                             b.first, call.place)
                  .as_bool();
          items.open = items.open || !before;
          return before.value_or(false);
        });
    interpreter.step(1 + keyed.size() / 64);
    keyed.emplace(at, key, value);
  }
  for (std::size_t i = 0; i < keyed.size(); ++i) items.values[i] = keyed[i].second;
  return items;
}

}  // namespace spacklint::python
