#include <fmt/format.h>

#include <filesystem>

#include "lint/base/strings.h"
#include "lint/python/api_types.h"
#include "lint/python/builtins.h"
#include "lint/python/containers.h"
#include "lint/recipe/load/bound_call.h"
#include "lint/recipe/load/spack_objects.h"
#include "lint/spec/compilers.h"
#include "lint/spec/spec_parser.h"

// What Spack's directives, and the functions that go with them, demand of their arguments.
namespace spacklint {
namespace {

using python::CallArgument;
using python::CallArguments;
using python::Value;
using Types = std::initializer_list<std::string_view>;

/// The name of the value's Python type, or "code" for a function or a class, or "values" for
/// disjoint sets. It is empty if the type is not known.
std::string_view kind_of(const Value& value) {
  if (python::family_of(value) == python::ApiType::Family::String) return "str";
  if (value.is_none()) return "None";
  if (const python::ApiType* type = python::type_of(value)) return type->name;
  if (value.object() == nullptr) return "";
  if (value.as<SpecObject>() != nullptr) return "Spec";
  if (value.as<DisjointSets>() != nullptr) return "values";
  const bool is_code = value.object()->is_function() || value.as<python::Native>() != nullptr ||
                       value.as<python::Class>() != nullptr;
  return is_code ? "code" : "";
}

[[gnu::noinline]] void reject_type(const BoundCall& call, const CallArgument& given,
                                   std::string_view demand, api::Releases working) {
  call.reject(given.place, fmt::format("{}, not {}", demand, python::noun_for(given.value)),
              working);
}

/// Reports a fault if the argument certainly has none of the `types`. Returns false if it did so.
[[gnu::always_inline]] inline bool expect(const BoundCall& call, const CallArgument* given,
                                          Types types, std::string_view demand,
                                          api::Releases working = 0) {
  if (given == nullptr) return true;
  const std::string_view kind = given->value.outline() != nullptr ? "str" : kind_of(given->value);
  if (kind.empty() || is_one_of(kind, types)) return true;
  reject_type(call, *given, demand, working);
  return false;
}

/// Returns the elements of a list, a tuple or a set, each with the argument's place. Any other
/// value is returned as the only element.
CallArguments elements_of(const CallArgument& given) {
  const auto* list = given.value.as<python::Sequence>();
  if (list == nullptr) return {given};
  CallArguments elements;
  for (const Value& value : list->values)
    elements.push_back({.value = value, .place = given.place});
  return elements;
}

std::string_view text_of(const CallArgument* given) {
  return given != nullptr && given->value.text() != nullptr ? given->value.text()->value : "";
}

bool is_false(const BoundCall& call, const CallArgument* given) {
  if (given == nullptr) return !call.is_incomplete();
  return !given->value.is_unknown() &&
         !call.interpreter().truth(given->value, given->place).as_bool().value_or(true);
}

bool is_unhashable(const Value& value) {
  return is_one_of(kind_of(value), {"list", "dict", "set"});
}

void expect_spec(const BoundCall& call, const CallArgument* given) {
  expect(call, given, {"str", "Spec", "None"}, "a spec must be one string");
}

void expect_condition(const BoundCall& call, const CallArgument* given) {
  expect(call, given, {"str", "Spec", "None", "bool"}, "a condition must be one string");
}

/// Reports an argument that is not a valid spec. This is for specs that no directive stores, which
/// the rules therefore never see.
void expect_valid_spec(const BoundCall& call, const CallArgument* given) {
  const ParsedSpec& parsed = intern_spec(text_of(given), SpecSyntax::Current);
  if (parsed.spec) return;
  const bool was_valid = intern_spec(text_of(given), SpecSyntax::Legacy).spec.has_value();
  call.reject(given->value.text()->locate(parsed.error->span),
              fmt::format("'{}' is not a valid spec: {}", text_of(given), parsed.error->message),
              was_valid ? api::kBefore1 : 0);
}

void check_version_object(const BoundCall& call, const CallArgument* given) {
  if (given == nullptr) return;
  if (is_one_of(kind_of(given->value), {"float", "StandardVersion"})) {
    expect(call, given, {}, "a version must be a string", api::before("0.20"));
  } else {
    expect(call, given, {"str", "int", "bool"}, "a version must be a string");
  }
  if (given->value.text() != nullptr && !text_of(given).empty() &&
      !Version::is_valid(text_of(given))) {
    call.reject(given->value.text()->locate(),
                fmt::format("'{}' is not a valid version", text_of(given)));
  }
}

void check_dependency_types(const BoundCall& call, const CallArgument& given) {
  constexpr std::string_view kDemand = "a type must be a string or a tuple of strings";
  static const python::Object* const builtin_all = python::find_builtin("all");
  if (text_of(&given) == "all" || given.value.object() == builtin_all ||
      !expect(call, &given, {"str", "tuple", "list", "set"}, kDemand,
              given.value.is_none() ? api::before("0.21") : 0)) {
    return;
  }
  for (const CallArgument& type : elements_of(given)) {
    const std::string_view name = text_of(&type);
    if (given.value.as<python::Sequence>() != nullptr) expect(call, &type, {"str"}, kDemand);
    if (type.value.text() == nullptr || is_one_of(name, {"build", "link", "run", "test"})) continue;
    call.reject(type.value.text()->locate(),
                fmt::format("'{}' is not a dependency type: build, link, run or test", name),
                is_one_of(name, {"alldeps", "nolink"}) ? api::before("0.11") : 0);
  }
}

void check_dependency(const BoundCall& call) {
  const CallArgument* spec = call.given("spec");
  expect(call, spec, {"str", "Spec"}, "a spec must be one string");
  const CallArgument* type = call.given("type");
  if (type != nullptr) check_dependency_types(call, *type);
  if (const CallArgument* patches = call.argument("patches");
      patches != nullptr &&
      expect(call, patches, {"str", "code", "list", "tuple"}, "its patches must be in a list")) {
    for (const CallArgument& patch : elements_of(*patches)) {
      if (patch.value.object() != patches->value.object())
        expect(call, &patch, {"str", "code"}, "a patch must be a file's name or a patch()");
    }
  }
  const bool is_other_type = type == nullptr
                                 ? !call.is_incomplete()
                                 : !type->value.is_unknown() && text_of(type) != "build";
  if (call.signature().name == "depends_on" && is_other_type && is_language(text_of(spec))) {
    call.reject(call.call().place, "a language must have type=\"build\"",
                api::kEveryRelease & ~(api::release("0.22") | api::release("0.23")));
  }
}

void check_variant(const BoundCall& call) {
  const CallArgument* name = call.given("name");
  if (expect(call, name, {"str"}, "its name must be a string") && name != nullptr &&
      name->value.text() != nullptr && (text_of(name).empty() || !is_word_char(text_of(name)[0]))) {
    call.reject(name->place, fmt::format("'{}' is not a valid name for a variant", text_of(name)));
  }
  const CallArgument* values = call.argument("values");
  if (values != nullptr && python::family_of(values->value) == python::ApiType::Family::Number)
    expect(call, values, {}, "its values must be in a tuple");
  if (values != nullptr && values->value.as<DisjointSets>() != nullptr) {
    for (const std::string_view parameter : {"default", "multi", "validator"}) {
      const CallArgument* extra = call.argument(parameter);
      if (extra == nullptr || extra->value.is_unknown()) continue;
      call.reject(extra->keyword ? extra->keyword : extra->place,
                  fmt::format("its values bring their own '{}'", parameter), 0,
                  parameter == "default" ? "use .with_default(...) on the values" : "remove it");
    }
  }
  if (const CallArgument* given = call.argument("default");
      given != nullptr && given->value.as<python::Sequence>() != nullptr &&
      kind_of(given->value) == "tuple") {
    for (const CallArgument& part : elements_of(*given))
      expect(call, &part, {"str"}, "a default in a tuple must be a string", api::kBefore1);
  }
}

void check_patch(const BoundCall& call) {
  const CallArgument* location = call.given("url_or_filename");
  expect(call, location, {"str"}, "it takes the name or the URL of one patch");
  if (const CallArgument* level = call.given("level")) {
    if (level->value.text() != nullptr && level->keyword.file == nullptr) {
      call.reject(level->place, "its second argument is the level, a number", 0,
                  "a condition needs when=");
    } else if (expect(call, level, {"int", "bool"}, "its level must be a whole number") &&
               level->value.as_int().value_or(0) < 0) {
      call.reject(level->place, "its level cannot be negative");
    }
  }
  const std::string_view url = text_of(location);
  if (!contains(url, "://")) return;
  const auto ends_url = [&](std::string_view ending) { return url.ends_with(ending); };
  const Place site = call.interpreter().site();
  if (is_false(call, call.given("sha256"))) {
    call.reject(site, "one from a URL needs a sha256", api::before("0.11"));
  } else if (is_false(call, call.given("archive_sha256")) &&
             std::ranges::any_of(Types{"tar", "TAR", "gz", "bz2", "xz", "Z", "zip", "tbz", "whl"},
                                 ends_url)) {
    call.reject(site, "a compressed one needs an archive_sha256 too", api::before("0.11"));
  }
}

void check_resource(const BoundCall& call) {
  const CallArgument* destination = call.given("destination");
  expect(call, destination, {"str"}, "its destination must be a string");
  const std::string_view path = text_of(destination);
  if (path.starts_with('/') ||
      (contains(path, "..") && *std::filesystem::path(path).lexically_normal().begin() == "..")) {
    call.reject(destination->place, "its destination must be a relative path inside the sources");
  }
  const auto is_given = [&](std::string_view keyword) { return call.given(keyword) != nullptr; };
  if (!call.is_incomplete() &&
      std::ranges::none_of(Types{"url", "git", "svn", "hg", "cvs", "go", "gs", "s3"}, is_given)) {
    call.reject(call.call().place, "it has no url, and no repository");
  }
}

void check_requirement(const BoundCall& call) {
  const CallArgument* policy = call.given("policy");
  if (policy != nullptr && !policy->value.is_unknown() && !kind_of(policy->value).empty() &&
      !is_one_of(text_of(policy), {"one_of", "any_of"})) {
    call.reject(policy->value.text() != nullptr ? policy->value.text()->locate() : policy->place,
                "its policy must be 'one_of' or 'any_of'");
  }
}

void check_maintainers(const BoundCall& call) {
  const bool has_string = std::ranges::any_of(
      call.rest(), [](const CallArgument& name) { return name.value.text() != nullptr; });
  for (const CallArgument& name : call.rest()) {
    // Spack sorts a set of the maintainers, which raises for unhashable values and for a mix of
    // strings with other types.
    if (has_string || is_unhashable(name.value))
      expect(call, &name, {"str"}, "each maintainer must be a string");
  }
}

void check_redistribution(const BoundCall& call) {
  for (const std::string_view parameter : {"source", "binary"}) {
    const CallArgument* given = call.argument(parameter);
    if (given != nullptr && given->value.as_bool().value_or(false))
      call.reject(given->place, "redistribution is on by default, and can only be switched off");
  }
}

void check_splice(const BoundCall& call) {
  expect_spec(call, call.given("target"));
  expect_valid_spec(call, call.given("target"));
  const CallArgument* variants = call.argument("match_variants");
  if (variants != nullptr && variants->value.text() != nullptr && text_of(variants) != "*")
    call.reject(variants->place, "match_variants must be \"*\" or a list");
}

/// Reports values that are in more than one of `sets`. `alone`, if not empty, is a value such as
/// "none" to which Spack gives a set of its own.
void check_disjoint(const BoundCall& call, const std::vector<CallArguments>& sets,
                    std::string_view alone) {
  std::vector<std::string_view> earlier;
  if (!alone.empty()) earlier.push_back(alone);
  for (const auto& set : sets) {
    for (const CallArgument& value : set) {
      if (is_unhashable(value.value)) expect(call, &value, {}, "each value must be a string");
      if (value.value.text() == nullptr) continue;
      const bool is_mixed = text_of(&value) == "none" && set.size() > 1;
      if (is_mixed || contains(earlier, text_of(&value))) {
        call.reject(value.value.text()->locate(),
                    fmt::format(fmt::runtime(is_mixed || text_of(&value) == alone
                                                 ? "'{}' stands for a set of its own"
                                                 : "'{}' is in two sets"),
                                text_of(&value)));
      }
    }
    for (const CallArgument& value : set) {
      if (value.value.text() != nullptr) earlier.push_back(text_of(&value));
    }
  }
}

void check_sets(const BoundCall& call) {
  std::vector<CallArguments> sets;
  for (const CallArgument& set : call.rest()) {
    if (set.value.as<python::Sequence>() != nullptr) sets.push_back(elements_of(set));
    if (is_one_of(kind_of(set.value), {"None", "bool", "int", "float", "code"}))
      expect(call, &set, {}, "each set must be a tuple");
  }
  check_disjoint(call, sets, "");
}

}  // namespace

void check_arguments(const BoundCall& call) {
  const std::string_view name = call.signature().name;
  // The condition of `run_before` or `run_after` is not checked, as Spack reads it only in a build.
  if (!name.starts_with("run_")) expect_condition(call, call.given("when"));
  if (name == "depends_on" || name == "extends") {
    check_dependency(call);
  } else if (name == "version") {
    check_version_object(call, call.given("ver"));
  } else if (name == "variant") {
    check_variant(call);
  } else if (name == "conflicts") {
    expect_spec(call, call.given("conflict_spec"));
  } else if (name == "patch") {
    check_patch(call);
  } else if (name == "maintainers") {
    check_maintainers(call);
  } else if (name == "provides" || name == "requires") {
    for (const CallArgument& spec : call.rest()) expect_spec(call, &spec);
    check_requirement(call);
  } else if (name == "resource") {
    check_resource(call);
  } else if (name == "redistribute") {
    check_redistribution(call);
  } else if (name == "can_splice") {
    check_splice(call);
  } else if (name == "build_system") {
    if (call.rest().empty() && is_false(call, call.given("default")))
      call.reject(call.call().place, "it names no build system");
  } else if (name == "when") {
    expect_condition(call, call.given("condition"));
  } else if (name == "Spec") {
    expect_spec(call, call.given("spec_like"));
    expect_valid_spec(call, call.given("spec_like"));
  } else if (name == "Version") {
    check_version_object(call, call.given("string"));
  } else if (name == "disjoint_sets") {
    check_sets(call);
  } else if (name.ends_with("any_combination_of")) {
    check_disjoint(call, {CallArguments(call.rest())}, name.starts_with("auto") ? "auto" : "none");
  }
}

}  // namespace spacklint
