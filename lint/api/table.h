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
  StaticMethod,  ///< Also used for class methods.
  Property,
  Attribute,
};

/// One form of a name in Spack's API: its kind, signature and type in some releases. The forms of
/// one name have no release in common.
struct Entry {
  /// What the name belongs to: a dotted module name, a class's short name in the newest release, or
  /// a pseudo-owner such as `kBuildGlobals`.
  std::string_view owner;
  std::string_view name;
  Kind kind = Kind::Attribute;
  Releases releases = 0;
  /// A callable's parameters without `self`, such as
  /// "src,dest:str,symlinks=,*args:str,key=,**kwargs". It is "..." if they are unknown.
  std::string_view parameters;
  /// The type of the result or of the attribute, such as "str", "list[str]" or "Executable?", where
  /// `?` means that it may be None. It is empty if unknown. For a class or a module, it is the name
  /// to use as an `owner`.
  std::string_view type;
  /// The value of an attribute such as `phases`, `build_system` or `package_methods`, as words
  /// separated by spaces.
  std::string_view value;
};

// Pseudo-owners, which are neither a module nor a class. The first two have the names that a
// `from ... import *` gives.
inline constexpr std::string_view kPackageStar = "spack.package:*";
inline constexpr std::string_view kSpackStar = "spack:*";
/// The owner of the names that Spack imports implicitly into a recipe of package API 1.
inline constexpr std::string_view kImplicitImport = "recipe:implicit";
/// The globals that Spack sets in a recipe's module for a build.
inline constexpr std::string_view kBuildGlobals = "recipe:build";
/// The globals that builtin packages set in the modules of their dependents.
inline constexpr std::string_view kDependencyGlobals = "recipe:dependencies";
/// The top-level modules of Python's standard library.
inline constexpr std::string_view kStandardModules = "python:modules";

// The names of special rows, which describe their owner.
/// The row whose `value` lists a class's base classes.
inline constexpr std::string_view kBases = "__bases__";
/// The row that has the releases in which importing its module warns that the module will be
/// removed.
inline constexpr std::string_view kDeprecated = "__deprecated__";
/// The row that has the releases in which its module has names that the table does not list.
inline constexpr std::string_view kUnlisted = "__getattr__";

/// The releases that have the module or class `owner`.
Releases releases_with(std::string_view owner);

/// The releases in which `owner` itself has `name`.
Releases releases_with(std::string_view owner, std::string_view name);

/// All entries of `owner`, without inherited ones, sorted by name and then with the oldest form
/// first.
std::span<const Entry> entries(std::string_view owner);

/// The forms of `name` in `owner` itself, oldest first.
std::span<const Entry> entries(std::string_view owner, std::string_view name);

/// The form that `name` has in `owner` itself, in the newest of the releases `among` that has the
/// name.
std::optional<Entry> find(std::string_view owner, std::string_view name, Releases among);

/// The releases in which the class `cls` has or inherits `name`.
Releases releases_with_member(std::string_view cls, std::string_view name);

/// The form of the member `name` of the class `cls` or its bases, in the newest of the releases
/// `among` that has the member.
std::optional<Entry> find_member(std::string_view cls, std::string_view name, Releases among);

/// Every owner, sorted.
const std::vector<std::string_view>& owners();

/// Whether Spack's directives set a class attribute of this name, such as `versions`, on every
/// package.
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

/// Parses a text in the format of `Entry::parameters`. The text must live as long as the program,
/// because the result is cached and points into it. Unknown parameters are returned as
/// `*args, **kwargs`.
const std::vector<Parameter>& parameters_of(std::string_view parameters);

}  // namespace spacklint::api
