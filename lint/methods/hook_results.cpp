#include "lint/methods/hook_results.h"

#include <fmt/format.h>

#include <algorithm>

#include "lint/base/strings.h"
#include "lint/methods/method_world.h"
#include "lint/python/api_types.h"
#include "lint/python/containers.h"

namespace spacklint {
namespace {

using python::Interpreter;
using python::Value;
using Cause = python::Mistake::Cause;
using Family = python::ApiType::Family;

bool returns_arguments(std::string_view hook) {
  return hook.ends_with("_args") || hook.ends_with("_targets") || hook.ends_with("_entries") ||
         is_one_of(hook, {"install_options", "global_options", "configure_vars"});
}

/// The `NAME` of `NAME=value` or `NAME:TYPE=value`; empty if the text does not begin so.
std::string_view assigned_name(std::string_view text) {
  const std::size_t end = text.find('=');
  const std::string_view name = text.substr(0, std::min(end, text.find(':')));
  return end != std::string_view::npos && std::ranges::all_of(name, is_word_char) ? name : "";
}

void check_cmake_argument(Interpreter& in, const Text& argument, const Value& previous) {
  const std::string_view text = argument.value;
  const auto notice = [&](std::string message, std::string help, Place mended = {}) {
    in.world().noticed(
        in, {Cause::Option,
             argument.locate(Span::of(0, 1)).file == argument.origin.file ? argument.origin
                                                                          : argument.locate(),
             std::move(message),
             std::move(help),
             {},
             "",
             mended,
             fmt::format("-D{}", mended ? mended.text() : "")});
  };
  const bool follows_switch =
      previous.outline() != nullptr && previous.outline()->value.size() == 2;
  if (const std::string_view name = assigned_name(text); !name.empty() && !follows_switch)
    return notice(fmt::format("CMake takes {}=... for a path", name), "put -D before it",
                  argument.literal(Span::of(0, 1)));
  if (text.starts_with("-D-D")) return notice("this option has its -D twice", "");
  const std::string_view variable = text.starts_with("-D") ? assigned_name(text.substr(2)) : "";
  const std::size_t second = text.find(" -D");
  const bool holds_options =
      std::ranges::any_of(std::array{"FLAG", "DEF", "OPT", "ARG"},
                          [&](const char* word) { return contains(to_upper(variable), word); });
  if (!variable.empty() && !holds_options && second != std::string_view::npos &&
      !assigned_name(text.substr(second + 3)).empty()) {
    notice(fmt::format("CMake takes the second -D for part of the value of {}", variable),
           "make each option an item of the list");
  }
}

void check_arguments(Interpreter& in, std::string_view hook, const python::Sequence& list,
                     Place place) {
  MethodWorld& world = MethodWorld::of(in);
  in.step(list.values.size() / 8);
  Value previous;
  for (const Value& item : list.values) {
    if (python::is_never_string(item) ||
        (item.object() != nullptr && item.object()->is_function())) {
      const Place listed = world.where_listed(item);
      world.noticed(in, {Cause::Result, listed ? listed : place,
                         fmt::format("{} must give strings, but this item is {}", hook,
                                     python::noun_for(item)),
                         python::family_of(item) == Family::List ? "use extend(), or +" : ""});
    } else if (hook == "cmake_args" && item.outline() != nullptr) {
      check_cmake_argument(in, *item.outline(), previous);
    }
    previous = item;
  }
}

}  // namespace

void check_hook_result(Interpreter& in, const Value& result, Place place) {
  MethodWorld& world = MethodWorld::of(in);
  const std::string_view hook = world.entry().name;
  const Family family = python::family_of(result);
  const auto* sequence = result.as<python::Sequence>();
  const auto refuse = [&](std::string_view wanted, std::string given) {
    const bool falls_off = place.span == world.entry().place.span;
    world.noticed(
        in, {falls_off ? Cause::NoResult : Cause::Result, place,
             falls_off ? fmt::format("{} must return {}, but ends without a return", hook, wanted)
                       : fmt::format("{} must return {}, but this is {}", hook, wanted, given)});
  };
  if (returns_arguments(hook)) {
    if (family == Family::None || family == Family::String || family == Family::Number)
      refuse("a list of strings", python::noun_for(result));
    if (sequence != nullptr) check_arguments(in, hook, *sequence, place);
  } else if (hook == "flag_handler") {
    constexpr std::size_t kParts = 3;
    constexpr std::string_view kWanted = "a tuple of three";
    if (sequence != nullptr && !sequence->open && sequence->values.size() != kParts) {
      refuse(kWanted, fmt::format("{} of {}", python::noun_for(result), sequence->values.size()));
    } else if (sequence == nullptr && family != Family::Other && family != Family::Tuple) {
      refuse(kWanted, python::noun_for(result));
    }
  } else if ((hook == "libs" || hook == "headers") && family == Family::String) {
    refuse(hook == "libs" ? "a LibraryList" : "a HeaderList", python::noun_for(result));
  }
}

}  // namespace spacklint
