#include "upstream/meson/value.h"

#include <utility>

#include "upstream/metadata/need.h"

namespace spacklint::upstream::meson {
namespace {

using Type = Value::Type;

/// A value whose `weight` exceeds this becomes unknown. Such values are lists of source files,
/// which decide no need.
constexpr std::size_t kMostWeight = 500;
constexpr std::size_t kBytesPerWeight = 64;
/// Arithmetic on numbers up to this cannot overflow.
constexpr long kLargestNumber = 1L << 31;

bool has_sure_items(const Value& array) {
  return std::ranges::none_of(array.items(), &Value::is_perhaps);
}

Chance equal(const Value& one, const Value& other) {
  if (one.type == Type::String && other.type == Type::Object) return equal(other, one);
  if (one.type == Type::Object && one.text == "processor" && other.type == Type::String)
    return is_one_of(other.text, {"x86_64", "aarch64", "ppc64"}) ? Chance() : Chance{false};
  if (one.type == Type::Object && one.text == "length" && other.shown() == "0") return !one.truth;
  if (one.type != other.type || one.is_perhaps || other.is_perhaps) return {};
  if (one.type == Type::Array && other.items().empty()) return !one.truth;
  if (one.type == Type::Bool) return choose(one.truth, other.truth, !other.truth);
  if (one.type == Type::Int) return {one.number == other.number};
  if (one.type == Type::String) return {one.text == other.text};
  if (one.type != Type::Array || !has_sure_items(one) || !has_sure_items(other)) return {};
  Chance all{one.items().size() == other.items().size()};
  for (std::size_t i = 0; all.value != false && i < one.items().size(); ++i)
    all = all & equal(one.items()[i], other.items()[i]);
  return all;
}

Chance holds(const Value& whole, const Value& part) {
  if (whole.type == Type::Dict && part.type == Type::String)
    return {whole.at(part.text) != nullptr};
  if (whole.type == Type::String && part.type == Type::String)
    return {contains(whole.text, part.text)};
  if (whole.type != Type::Array) return {};
  Chance any{false};
  for (Value item : whole.items()) {
    const Chance is_there = std::exchange(item.is_perhaps, false) ? Chance() : Chance{true};
    any = any | (is_there & equal(item, part));
  }
  return any;
}

/// Merges two possible values of an array. Their common leading items are certain, and the other
/// items of both are marked as possibly absent.
Value merge_arrays(const Value& one, const Value& other) {
  const auto is_same = [](const Value& first, const Value& second) {
    return (first.type == Type::Unknown && second.type == Type::Unknown &&
            first.is_perhaps == second.is_perhaps) ||
           (first.type == Type::String && second.type == Type::String &&
            first.text == second.text && first.is_perhaps == second.is_perhaps);
  };
  const auto [rest, other_rest] = std::ranges::mismatch(one.items(), other.items(), is_same);
  std::vector<Value> items(one.items().begin(), one.items().end());
  items.insert(items.end(), other_rest, other.items().end());
  for (std::size_t i = rest - one.items().begin(); i < items.size(); ++i)
    items[i].is_perhaps = true;
  return Value::of_items(Type::Array, std::move(items));
}

Value add_to_collection(const Value& left, const Value& right) {
  std::vector<Value> items(left.items().begin(), left.items().end());
  if (left.type == Type::Dict) {
    if (right.type != Type::Dict) return {};
    for (std::size_t i = 0; i < right.items().size(); i += 2) {
      if (const Value* old = left.at(right.items()[i].text)) {
        items[old - left.items().data()] = right.items()[i + 1];
      } else {
        items.insert(items.end(), {right.items()[i], right.items()[i + 1]});
      }
    }
  } else if (right.type == Type::Array) {
    items.insert(items.end(), right.items().begin(), right.items().end());
  } else {
    items.push_back(right);
    items.back().is_perhaps = right.type == Type::Unknown;
  }
  return Value::of_items(left.type, std::move(items));
}

Value calculate(std::string_view sign, long left, long right) {
  if (sign[0] == '<' || sign[0] == '>')
    return Value::boolean({left == right ? sign.size() == 2 : (left < right) == (sign[0] == '<')});
  if (std::max({left, -left, right, -right}) > kLargestNumber) return {};
  if (sign == "+" || sign == "-") return Value::integer(sign == "+" ? left + right : left - right);
  if (sign == "*") return Value::integer(left * right);
  if (left < 0 || right <= 0 || sign == "[") return {};
  return Value::integer(sign == "/" ? left / right : left % right);
}

Value item_at(const Value& whole, const Value& index, const Value& fallback) {
  if (whole.type == Type::Dict && index.type == Type::String) {
    const Value* found = whole.at(index.text);
    return found != nullptr ? *found : fallback;
  }
  if (whole.type != Type::Array || index.type != Type::Int || !has_sure_items(whole)) return {};
  const long size = std::ssize(whole.items());
  const long at = index.number < 0 ? index.number + size : index.number;
  return at >= 0 && at < size ? whole.items()[at] : fallback;
}

/// Evaluates `version_compare`, but only for versions made of numbers and dots. Meson orders 1.0
/// above 1.
Value compare_version(std::string_view version, std::string_view range) {
  const std::string_view sign = range.substr(0, range.find_first_not_of("<>=!"));
  const std::string_view other = trim(range.substr(sign.size()));
  const auto is_plain = [](std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789.") == std::string_view::npos &&
           !contains(text, "..") && !numbers_of(text).empty();
  };
  if (!is_plain(version) || !is_plain(other)) return {};
  const auto order = numbers_of(version) <=> numbers_of(other);
  if (sign == "!=") return Value::boolean({order != 0});
  return Value::boolean(
      {order == 0 ? sign.empty() || contains(sign, "=") : sign.starts_with(order < 0 ? '<' : '>')});
}

Value join(const std::string& separator, const std::vector<Value>& parts) {
  Value whole = Value::string("");
  for (const Value& part : parts) {
    if (part.type != Type::String || part.is_perhaps || whole.type != Type::String) return {};
    whole = Value::string(whole.text + (&part == parts.data() ? "" : separator) + part.text);
  }
  return whole;
}

Value call_string_method(const std::string& text, std::string_view method,
                         const Arguments& arguments) {
  const std::string* first = arguments[0].as_string();
  const bool is_bare = arguments.positional.empty();
  if (method == "format") {
    return fill(text, [&](std::string_view name) {
      const Numbers index = numbers_of(name);
      return index.empty() ? nullptr : &arguments[index[0]];
    });
  }
  if (method == "join") return join(text, arguments.flat());
  if (method == "to_lower") return Value::string(to_lower(text));
  if (method == "to_upper") return Value::string(to_upper(text));
  if (method == "strip" && is_bare) return Value::string(std::string(trim(text)));
  if (method == "underscorify") {
    std::string word = text;
    std::ranges::replace_if(word, std::not_fn(is_word_char), '_');
    return Value::string(word);
  }
  if (method == "to_int" && std::ranges::all_of(text, is_digit) && !numbers_of(text).empty())
    return Value::integer(numbers_of(text)[0]);
  if (method == "split" && (is_bare || (first != nullptr && first->size() == 1))) {
    std::vector<Value> parts;
    for (const std::string_view part : is_bare ? split_words(text) : split(text, (*first)[0]))
      parts.push_back(Value::string(std::string(part)));
    return Value::of_items(Type::Array, std::move(parts));
  }
  if (method == "substring" && std::ranges::all_of(arguments.positional, [](const Value& each) {
        return each.type == Type::Int;
      })) {
    const auto end_at = [&](std::size_t index, long fallback) {
      const long at = index < arguments.positional.size() ? arguments[index].number : fallback;
      return std::clamp(at < 0 ? at + std::ssize(text) : at, 0L, std::ssize(text));
    };
    const long begin = end_at(0, 0);
    return Value::string(text.substr(begin, std::max(end_at(1, std::ssize(text)) - begin, 0L)));
  }
  if (first == nullptr) return {};
  if (method == "startswith") return Value::boolean({text.starts_with(*first)});
  if (method == "endswith") return Value::boolean({text.ends_with(*first)});
  if (method == "version_compare" && arguments.positional.size() == 1)
    return compare_version(text, *first);
  if (method == "replace" && !first->empty() && arguments[1].type == Type::String &&
      arguments[1].weight == 1)
    return Value::string(replace_all(text, *first, arguments[1].text));
  return {};
}

}  // namespace

Value Value::string(std::string text) {
  const std::size_t weight = 1 + text.size() / kBytesPerWeight;
  if (weight > kMostWeight) return {};
  return {.type = Type::String, .text = std::move(text), .weight = weight};
}

Value Value::of_items(Type type, std::vector<Value> items) {
  Value whole{type};
  for (const Value& item : items) {
    whole.weight += item.weight;
    whole.may_disable = whole.may_disable || item.may_disable || item.type == Type::Disabler;
  }
  if (whole.weight > kMostWeight) return {.may_disable = whole.may_disable};
  if (items.empty() || !std::ranges::all_of(items, &Value::is_perhaps))
    whole.truth = {!items.empty()};
  whole.shared_items = std::make_shared<const std::vector<Value>>(std::move(items));
  return whole;
}

const Value* Value::at(std::string_view key) const {
  for (std::size_t i = 0; type == Type::Dict && i < items().size(); i += 2) {
    if (items()[i].text == key) return &items()[i + 1];
  }
  return nullptr;
}

void Value::flatten(std::vector<Value>& all) const {
  if (type != Type::Array) return all.push_back(*this);
  const std::size_t first = all.size();
  for (const Value& item : items()) item.flatten(all);
  for (std::size_t i = first; is_perhaps && i < all.size(); ++i) all[i].is_perhaps = true;
}

std::optional<std::string> Value::shown() const {
  if (type == Type::Bool && truth.value) return *truth.value ? "true" : "false";
  if (type == Type::Int) return std::to_string(number);
  return type == Type::String ? std::optional(text) : std::nullopt;
}

const Value& Arguments::operator[](std::size_t index) const {
  static const Value kUnknown;
  return index < positional.size() ? positional[index] : kUnknown;
}

Value Arguments::get(std::string_view keyword, const Value& fallback) const {
  const auto found = keywords.find(keyword);
  return found != keywords.end() ? found->second : has_other_keywords ? Value() : fallback;
}

std::vector<Value> Arguments::flat(std::size_t first) const {
  std::vector<Value> all;
  for (std::size_t i = first; i < positional.size(); ++i) positional[i].flatten(all);
  return all;
}

Value choose(const Chance& condition, const Value& one, const Value& other) {
  if (condition.value) return *condition.value ? one : other;
  // A disabler answers `found()` as a dependency that was not found does.
  const auto as_found = [](const Value& value) {
    return value.type == Type::Disabler ? Value::found({false}) : value;
  };
  Value merged;
  if (const Type type = as_found(one).type; type != as_found(other).type) {
    // The types differ, so the merged value stays unknown.
  } else if (type == Type::Array) {
    merged = merge_arrays(one, other);
    merged.truth = upstream::choose(condition, one.truth, other.truth);
  } else if (type == Type::Bool || type == Type::Feature || type == Type::Found) {
    merged = {type, upstream::choose(condition, as_found(one).truth, as_found(other).truth),
              upstream::choose(condition, one.is_disabled, other.is_disabled)};
    if (one.text == other.text) merged.text = one.text;
  } else if (one.text == other.text && one.number == other.number &&
             one.shared_items == other.shared_items) {
    merged = one;
    merged.truth = upstream::choose(condition, one.truth, other.truth);
  }
  merged.may_disable = one.may_disable || other.may_disable || one.type == Type::Disabler ||
                       other.type == Type::Disabler;
  return merged;
}

Value operate(std::string_view sign, const Value& left, const Value& right) {
  if (sign == "==") return Value::boolean(equal(left, right));
  if (sign == "!=") return Value::boolean(!equal(left, right));
  if (sign == ">" && left.type == Type::Object && left.text == "length" && right.shown() == "0")
    return Value::boolean(left.truth);
  if (sign == "in") return Value::boolean(holds(right, left));
  if (sign == "not in") return Value::boolean(!holds(right, left));
  if (left.type == Type::Int && right.type == Type::Int)
    return calculate(sign, left.number, right.number);
  if (sign == "[") return item_at(left, right, {});
  if (sign == "+" && (left.type == Type::Array || left.type == Type::Dict))
    return add_to_collection(left, right);
  if (left.type != Type::String || right.type != Type::String) return {};
  if (sign == "+") return Value::string(left.text + right.text);
  if (sign != "/") return {};
  if (right.text.starts_with('/') || left.text.empty()) return right;
  return Value::string(left.text + (left.text.ends_with('/') ? "" : "/") + right.text);
}

Value call_plain_method(const Value& object, std::string_view method, const Arguments& arguments) {
  if (method == "contains" || method == "has_key") {
    // Unlike the operator `in`, the method `contains` also searches nested arrays.
    std::vector<Value> flat;
    object.flatten(flat);
    const bool is_deep = object.type == Type::Array && arguments[0].type != Type::Array;
    return Value::boolean(
        holds(is_deep ? Value::of_items(Type::Array, flat) : object, arguments[0]));
  }
  if (object.type == Type::String) return call_string_method(object.text, method, arguments);
  if (method == "get") return item_at(object, arguments[0], arguments[1]);
  if (method == "length" && object.type == Type::Array) {
    return has_sure_items(object)
               ? Value::integer(std::ssize(object.items()))
               : Value{.type = Type::Object, .truth = object.truth, .text = "length"};
  }
  if (method == "keys" && object.type == Type::Dict) {
    std::vector<Value> keys;
    for (std::size_t i = 0; i < object.items().size(); i += 2) keys.push_back(object.items()[i]);
    std::ranges::sort(keys, {}, &Value::text);
    return Value::of_items(Type::Array, std::move(keys));
  }
  if (method == "to_int" && object.type == Type::Bool && object.truth.value)
    return Value::integer(*object.truth.value ? 1 : 0);
  if (method != "to_string" || !object.shown() || !arguments.keywords.empty()) return {};
  if (arguments.positional.empty()) return Value::string(*object.shown());
  return choose(object.as_condition(), arguments[0], arguments[1]);
}

Value fill(std::string_view format, const std::function<const Value*(std::string_view)>& value_of) {
  std::string text;
  for (std::size_t at = 0; at < format.size(); ++at) {
    std::size_t end = at + 1;
    while (format[at] == '@' && end < format.size() && is_word_char(format[end])) ++end;
    const bool is_placeholder = end > at + 1 && format.substr(end, 1) == "@";
    const Value* value = is_placeholder ? value_of(format.substr(at + 1, end - at - 1)) : nullptr;
    if (value == nullptr) {
      text += format[at];
    } else if (value->shown() && text.size() < kMostWeight * kBytesPerWeight) {
      text += *value->shown();
      at = end;
    } else {
      return {};
    }
  }
  return Value::string(std::move(text));
}

}  // namespace spacklint::upstream::meson
