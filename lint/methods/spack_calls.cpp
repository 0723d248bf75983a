#include "lint/methods/spack_calls.h"

#include <fmt/format.h>

#include <algorithm>

#include "lint/base/strings.h"
#include "lint/methods/symbolic_spec.h"
#include "lint/python/builtins.h"
#include "lint/python/call_check.h"
#include "lint/python/regex_check.h"
#include "lint/python/typed_members.h"

namespace spacklint {
namespace {

using python::Call;
using python::CallArgument;
using python::Interpreter;
using python::Value;
using Family = python::ApiType::Family;

void notice(Interpreter& in, Place place, std::string message, std::string help = "") {
  in.world().noticed(
      in, {python::Mistake::Cause::Argument, place, std::move(message), std::move(help)});
}

/// Reports a keyword that an older form of the function silently accepts through `**kwargs`, if it
/// is a misspelling of a parameter in the `newest` form.
void check_swallowed_keyword(Interpreter& in, const api::Entry& function,
                             std::span<const api::Parameter> newest, const CallArgument& argument) {
  Suggester suggester(argument.name);
  for (const api::Parameter& parameter : newest) {
    if (parameter.name == argument.name ||
        parameter.passing == api::Parameter::Passing::RestByKeyword)
      return;
    suggester.consider(parameter.name);
  }
  if (const auto meant = suggester.best(); meant && meant->confident)
    notice(in, argument.keyword,
           fmt::format("{}() does not read the keyword '{}'", function.name, argument.name),
           did_you_mean(meant));
}

/// Checks the arguments against the annotations of the function's newest form, which also say what
/// its older forms needed.
void check_annotations(Interpreter& in, const api::Entry& function, const Value& self,
                       const Call& call) {
  const auto& annotated =
      api::parameters_of(api::entries(function.owner, function.name).back().parameters);
  const auto& parameters = api::parameters_of(function.parameters);
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const CallArgument& argument = call.arguments[i];
    const api::Parameter* taker = python::parameter_for(parameters, call, i);
    if (taker == nullptr || (call.incomplete && taker->passing != api::Parameter::Passing::Rest))
      continue;
    const auto newest = std::ranges::find(annotated, taker->name, &api::Parameter::name);
    const std::string_view type = newest != annotated.end() ? newest->type : "";
    if (taker->passing == api::Parameter::Passing::RestByKeyword)
      check_swallowed_keyword(in, function, annotated, argument);
    const bool is_path =
        type.empty() && !taker->has_default &&
        (is_one_of(taker->name, {"dir", "path", "root", "src", "dest", "dst"}) ||
         (taker->name == "paths" && taker->passing == api::Parameter::Passing::Rest));
    if (type == "str" || is_path) {
      python::require_string(
          in, function.name == "__call__" ? python::noun_for(self) : function.name, argument);
    } else if (type == "bool" && argument.name.empty() &&
               python::family_of(argument.value) == Family::String) {
      notice(in, argument.place,
             fmt::format("{}() takes this string for its switch '{}'", function.name, taker->name));
    }
  }
}

void check_environment_change(Interpreter& in, std::string_view method, const Call& call) {
  const CallArgument* value = call.positional_count() > 1 ? call.find(1) : nullptr;
  if (value == nullptr || call.incomplete) return;
  if (const CallArgument* third = call.positional_count() > 2 ? call.find(2) : nullptr;
      third != nullptr && method.ends_with("_path")) {
    const python::ApiType* type = third->value.typed();
    const Text* text = third->value.outline();
    if ((type != nullptr && type->name == "Prefix") ||
        (text != nullptr && text->value.size() > 1 && contains(text->value, "/")))
      notice(in, third->place, fmt::format("env.{}() takes this path for its separator", method),
             "call it once for each path");
  }
  const Family family = python::family_of(value->value);
  if (method == "set_path") {
    if (family == Family::String)
      notice(in, value->place, "set_path() takes each character of a string for a path",
             "put it in a list");
    return;
  }
  const bool has_useful_text =
      family == Family::Number || family == Family::Version || family == Family::Other;
  if (!python::is_never_string(value->value) ||
      (has_useful_text && in.world().target().failing(api::kBefore1) == 0)) {
    return;
  }
  notice(in, value->place,
         fmt::format("env.{}() needs a string, but is given {}", method,
                     python::noun_for(value->value)),
         has_useful_text           ? "wrap it in str(): Spack 1.x warns that this will be an error"
         : family == Family::Files ? "use its .ld_flags, .directories or .joined()"
                                   : "");
}

void check_substitution(Interpreter& in, const Call& call) {
  const CallArgument* pattern = call.find(0, "regex");
  const CallArgument* replacement = call.find(1, "repl");
  if (pattern == nullptr || replacement == nullptr) return;
  if (python::is_never_string(replacement->value))
    python::require_string(in, "filter_file", *replacement);
  const Value is_literal = call.get(call.arguments.size(), "string", Value::boolean(false));
  if (is_literal.as_bool().value_or(true) || !python::check_pattern(in, *pattern)) return;
  if (pattern->value.text() == nullptr || replacement->value.outline() == nullptr) return;
  const std::size_t groups = python::scan_pattern(pattern->value.text()->value).groups;
  const std::string_view text = replacement->value.outline()->value;
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    if (text[at] != '\\' || !is_digit(text[++at]) ||
        static_cast<std::size_t>(text[at] - '0') <= groups)
      continue;
    in.raise({python::Raise::Cause::Pattern, "IndexError", replacement->place,
              fmt::format("the pattern has no group {}", text[at])});
    return;
  }
}

Value define_cmake_option(Interpreter& in, const Call& call) {
  const CallArgument* variable = call.find(0, "cmake_var");
  const Text* name = variable != nullptr ? variable->value.outline() : nullptr;
  if (name != nullptr && name->value.starts_with("-D")) {
    notice(in, variable->place,
           "the -D is added by Spack, so this sets a variable whose name starts with -D",
           "leave the -D out");
  } else if (name != nullptr && name->value.find_first_of("= ") != std::string_view::npos) {
    notice(in, variable->place,
           "the name of a CMake variable holds a space or an =", "give the name alone");
  }
  return python::some_string();
}

bool is_called_for_its_result(const api::Entry& function) {
  return is_one_of(function.name,
                   {"define", "define_from_variant", "enable_or_disable", "with_or_without",
                    "satisfies", "find_libraries", "find_headers", "working_dir", "test_part",
                    "keep_modification_time", "set_env"}) ||
         function.name.starts_with("cmake_cache_");
}

}  // namespace

std::optional<Value> check_spack_call(Interpreter& in, const api::Entry& function,
                                      const Value& self, const Call& call) {
  const std::string_view owner = function.owner;
  const std::string_view name = function.name;
  if (owner == "list" && (name == "append" || name == "insert") && !call.arguments.empty())
    in.world().listed(in, call.arguments.back().value, call.arguments.back().place);
  if (owner == "str" && name == "join" && is_flag_list(call.get(0)) && self.text() != nullptr) {
    const Value flags = some_flags(in, call.place);
    if (self.text()->value.empty()) in.world().joined(in, flags, flags, call.place);
    return self.text()->value == " " ? std::optional(flags) : std::nullopt;
  }
  if (name == "cuda_flags") return make_flag_list(in);
  if (is_one_of(name, {"microarchitecture_flags", "optimization_flags"}))
    return some_flags(in, call.place);
  if (is_lower(owner.front()) && !contains(owner, ":")) return std::nullopt;
  if (is_called_for_its_result(function)) in.mark_pure(call.place);
  if (owner == "EnvironmentModifications") {
    if (function.kind == api::Kind::Method) check_environment_change(in, name, call);
    return std::nullopt;
  }
  check_annotations(in, function, self, call);
  if (name == "filter_file" || (owner == "FileFilter" && name == "filter"))
    check_substitution(in, call);
  if (name == "filter_file" && call.positional_count() < 3 && !call.incomplete)
    notice(in, call.place, "filter_file() is given no file, and edits nothing");
  if (name == "define" || name == "define_from_variant") return define_cmake_option(in, call);
  if (name == "__call__" && call.find("output") != nullptr &&
      call.find("output")->value.object() == python::find_builtin("str"))
    return python::some_string();
  // Calling an Executable returns None unless the call captures its output with `output=` or
  // `error=`.
  if (name == "__call__" && owner == "Executable" && !call.incomplete &&
      call.find("output") == nullptr && call.find("error") == nullptr)
    return Value::none();
  const CallArgument* first = call.find(0);
  if (first == nullptr) return std::nullopt;
  if (owner == "Spec" && name == "dependencies" && first->value.text() != nullptr &&
      is_one_of(first->value.text()->value, {"build", "link", "run", "test"}) &&
      in.world().target().failing(api::before("0.18")) != 0) {
    notice(in, first->place, "dependencies() takes this for the name of a package",
           "write deptype=");
  }
  if (owner == "StandardVersion" && python::family_of(first->value) == Family::String) {
    in.raise({python::Raise::Cause::Type, "TypeError", first->place,
              fmt::format("a Version's {}() takes no string", name),
              name == "satisfies" ? "use spec.satisfies(), or ver(...)" : ""});
  }
  return std::nullopt;
}

}  // namespace spacklint
