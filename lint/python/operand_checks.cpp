#include "lint/python/operand_checks.h"

#include <fmt/format.h>

#include <array>

#include <fmt/ranges.h>
#include "lint/api/table.h"
#include "lint/base/strings.h"
#include "lint/python/api_types.h"
#include "lint/python/interpreter.h"

namespace spacklint::python {
namespace {

using Family = ApiType::Family;

bool refuse(Interpreter& in, Place place, std::string message, std::string help = "") {
  in.raise({Raise::Cause::Type, "TypeError", place, std::move(message), std::move(help)});
  return false;
}

bool is_function(const Value& value) {
  return value.object() != nullptr && value.object()->is_function();
}

/// Whether it is known which operators `value` supports. That is not so for an object that may
/// overload them.
bool has_known_operators(const Value& value) {
  return type_of(value) != nullptr ? family_of(value) != Family::Files : is_function(value);
}

bool adds_up(Family left, Family right) {
  return left == right && left != Family::Other && left != Family::None && left != Family::Version;
}

std::string help_for_sum(Family left, Family right) {
  if (left == Family::List || right == Family::List) return "";
  return left == Family::String || right == Family::String ? "use an f-string, or str()" : "";
}

}  // namespace

bool check_binary(Interpreter& in, std::string_view symbol, const Value& left, const Value& right,
                  Place place) {
  if (!has_known_operators(left) || !has_known_operators(right)) return true;
  const Family a = family_of(left);
  const Family b = family_of(right);
  if (symbol == "+") {
    return adds_up(a, b) ||
           refuse(in, place,
                  fmt::format("{} cannot be added to {}", noun_for(right), noun_for(left)),
                  help_for_sum(a, b));
  }
  const auto is_among = [&](Family family) { return a == family || b == family; };
  if ((symbol == "%" && a == Family::String) || (symbol == "*" && is_among(Family::Number)))
    return true;
  if (a != Family::String && !is_among(Family::None) && !is_among(Family::Version) &&
      !(a == Family::Number && b == Family::String)) {
    return true;
  }
  return refuse(
      in, place,
      fmt::format("{} is not defined for {} and {}", symbol, noun_for(left), noun_for(right)),
      symbol == "/" && a == Family::String ? "use join_path()" : "");
}

bool check_comparison(Interpreter& in, Comparison comparison, const Value& left, const Value& right,
                      Place place) {
  const Family a = family_of(left);
  const Family b = family_of(right);
  if (!place || a == b || a == Family::Other || b == Family::Other) return true;
  const bool has_version = a == Family::Version || b == Family::Version;
  const std::string_view help = has_version ? "use spec.satisfies(\"@...\"), or Version(...)" : "";
  if (comparison != Comparison::Equal && comparison != Comparison::NotEqual) {
    // Python 2, which Spack supported before 0.20, can order any two values. Spack's versions could
    // never be ordered against other types.
    if (!has_version && in.world().target().failing(api::before("0.20")) == 0) return true;
    return refuse(in, place,
                  fmt::format("{} and {} cannot be ordered", noun_for(left), noun_for(right)),
                  std::string(help));
  }
  if (has_version && a != Family::None && b != Family::None) {
    in.world().noticed(in, {Mistake::Cause::NeverEqual, place,
                            fmt::format("a Version never equals {}",
                                        noun_for(a == Family::Version ? right : left)),
                            std::string(help)});
  }
  return true;
}

bool check_membership(Interpreter& in, const Value& element, const Value& holder, Place place) {
  const Family family = family_of(holder);
  if (family == Family::String && is_never_string(element)) {
    return refuse(in, place, fmt::format("{} cannot be looked for in a string", noun_for(element)),
                  "wrap it in str()");
  }
  if (family == Family::Version && family_of(element) == Family::String) {
    return refuse(in, place, "a string cannot be looked for in a Version",
                  "use spec.satisfies(\"@...\"), or str()");
  }
  if (family != Family::None && family != Family::Number && !is_function(holder)) return true;
  return refuse(in, place, fmt::format("nothing can be looked for in {}", noun_for(holder)));
}

bool check_subscript(Interpreter& in, const Value& holder, const Value& key, Place place) {
  const Family family = family_of(holder);
  if (family == Family::Other || family == Family::None || family == Family::Number)
    return check_protocol(in, holder, Protocol::ReadItem, place);
  return family_of(key) != Family::String ||
         refuse(in, place, fmt::format("{} cannot be indexed with a string", noun_for(holder)));
}

bool check_protocol(Interpreter& in, const Value& value, Protocol protocol, Place place) {
  struct Demand {
    std::string_view method;
    std::string_view refusal;
  };
  static constexpr std::array<Demand, 4> kDemands = {{{"__call__", "cannot be called"},
                                                      {"__iter__", "cannot be iterated over"},
                                                      {"__getitem__", "cannot be indexed"},
                                                      {"__setitem__", "takes no item assignment"}}};
  const Demand& demand = kDemands.at(static_cast<std::size_t>(protocol));
  const auto lacks_it = [&](const Value& one) {
    const ApiType* type = type_of(one);
    return type != nullptr ? (type->is_closed || protocol == Protocol::Call) &&
                                 api::releases_with_member(type->name, demand.method) == 0
                           : is_function(one) && protocol != Protocol::Call;
  };
  if (lacks_it(value))
    return refuse(in, place, fmt::format("{} {}", noun_for(value), demand.refusal));
  const std::span<const Alternative> several = value.alternatives();
  if (several.empty() || !std::ranges::all_of(several, lacks_it, &Alternative::value)) return true;
  std::vector<std::string> nouns;
  for (const Alternative& each : several) {
    if (std::string noun = noun_for(each.value); !contains(nouns, noun))
      nouns.push_back(std::move(noun));
  }
  return refuse(in, place,
                fmt::format("this is {}, which {}", fmt::join(nouns, " or "), demand.refusal));
}

bool check_context_manager(Interpreter& in, const Value& value, Place place) {
  // The evaluator models a generator under `@contextmanager` as a list, so only strings, numbers
  // and functions are certainly not context managers.
  const Family family = family_of(value);
  return (family != Family::String && family != Family::Number && !is_function(value)) ||
         refuse(in, place, fmt::format("{} cannot be the subject of `with`", noun_for(value)));
}

void check_extension(Interpreter& in, const Value& more, Place place) {
  // A string of one character extends a list just as `append` would, and an empty string is a way
  // to add nothing. Neither is a mistake.
  if (family_of(more) != Family::String ||
      (more.text() != nullptr && more.text()->value.size() < 2))
    return;
  in.world().noticed(in,
                     {Mistake::Cause::SplitString, place,
                      "this adds a string to the list one character at a time", "use append()"});
}

}  // namespace spacklint::python
