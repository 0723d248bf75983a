#pragma once

#include <optional>
#include <span>
#include <vector>

#include <set>
#include "lint/api/releases.h"

/// Spack's modules and classes by release, and the parts of Python that recipes use. The data is
/// spack_api.table. An owner's rows are read when it is first asked for; any thread may ask.
namespace spacklint::api {

enum class Kind : std::uint8_t {
  Module,
  Class,
  Function,
  Method,
  StaticMethod,  ///< Class methods too.
  Property,
  Attribute,
};

/// One form of a name. The forms of a name have no release in common.
struct Entry {
  /// A dotted module name, a class's short name in the newest release, or a scope from below.
  std::string_view owner;
  std::string_view name;
  Kind kind = Kind::Attribute;
  Releases releases = 0;
  /// Without `self`: "src,dest:str,symlinks=,*args:str,key=,**kwargs". "..." if unknown.
  std::string_view parameters;
  /// Of the result or the attribute: "str", "list[str]", "Executable?" (or None), "" if unknown.
  /// For a class or a module, its name as an owner.
  std::string_view type;
  /// The words of `phases`, `build_system`, `package_methods` and the like, between spaces.
  std::string_view value;
};

// Owners that are neither a module nor a class.
inline constexpr std::string_view kPackageStar = "spack.package:*";
inline constexpr std::string_view kSpackStar = "spack:*";
/// What Spack imports into a recipe of API 1 before its first line.
inline constexpr std::string_view kImplicitImport = "recipe:implicit";
/// The globals that Spack sets in a recipe's module for a build.
inline constexpr std::string_view kBuildGlobals = "recipe:build";
/// The globals that builtin packages set in the modules of their dependents.
inline constexpr std::string_view kDependencyGlobals = "recipe:dependencies";
/// The top-level modules of Python's standard library.
inline constexpr std::string_view kStandardModules = "python:modules";

// Rows that say something of their owner.
/// A class's bases, as its `value`.
inline constexpr std::string_view kBases = "__bases__";
/// The releases in which importing a module warns that it will be removed.
inline constexpr std::string_view kDeprecated = "__deprecated__";
/// The releases in which a module has names that the table does not list.
inline constexpr std::string_view kUnlisted = "__getattr__";

/// The releases that have the module or class `owner`.
Releases releases_with(std::string_view owner);

/// The releases in which `owner` itself has `name`.
Releases releases_with(std::string_view owner, std::string_view name);

/// All that `owner` itself has, by name, and oldest form first.
std::span<const Entry> entries(std::string_view owner);

/// The forms of `name` in `owner` itself, oldest first.
std::span<const Entry> entries(std::string_view owner, std::string_view name);

/// The form of `name` in `owner` itself, in the newest of `among` that has it.
std::optional<Entry> find(std::string_view owner, std::string_view name, Releases among);

/// The releases in which the class `cls` has or inherits `name`.
Releases releases_with_member(std::string_view cls, std::string_view name);

/// The member `name` of the class `cls` or its bases, in the newest of `among` that has it.
std::optional<Entry> find_member(std::string_view cls, std::string_view name, Releases among);

/// Every owner, sorted.
const std::vector<std::string_view>& owners();

/// Whether the directives fill a member of this name in each package's class.
bool is_set_by_directives(std::string_view name);

/// The members that every package or every builder has, in some release since 0.23.
const std::set<std::string_view>& package_members();

struct Parameter {
  enum class Passing : std::uint8_t { ByPosition, Either, ByKeyword, Rest, RestByKeyword };

  std::string_view name;
  std::string_view type;
  Passing passing = Passing::Either;
  bool has_default = false;
};

/// Takes `Entry::parameters` apart, or another text that lasts as long as the program. Unknown
/// parameters come as `*args, **kwargs`.
const std::vector<Parameter>& parameters_of(std::string_view parameters);

}  // namespace spacklint::api
