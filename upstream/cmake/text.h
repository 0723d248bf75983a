#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lint/facts/condition.h"

/// Every CMake value is a string. Here a string may have holes: each `kHole` character stands for
/// some unknown text.
namespace spacklint::upstream::cmake {

inline constexpr char kHole = '\0';
inline const std::string kUnknown(1, kHole);

/// The folder in which the sources are taken to lie.
inline constexpr std::string_view kSourceRoot = "/spack-src";
/// The folder in which the build is taken to lie.
inline constexpr std::string_view kBuildRoot = "/spack-build";

inline bool is_known(std::string_view text) { return text.find(kHole) == std::string_view::npos; }
/// Whether the unknown parts of `outline` can be filled in so that it equals `name`, ignoring case.
bool may_be(std::string_view outline, std::string_view name);
Truth are_equal(std::string_view one, std::string_view other);
/// Merges two possible values into a text that covers both. If they differ, it has their common
/// leading list items and then an unknown part.
std::string either_text(std::string_view one, std::string_view other);
/// Whether `if` takes a variable with this value for true.
Truth is_on(std::string_view value);
std::optional<long> integer_in(std::string_view text);

/// Splits a CMake list into its items, including empty ones. An empty string has no items.
std::vector<std::string> items_of(std::string_view list);

/// Resolves `path` against the absolute `folder`, and removes `.` and `..`.
std::string absolute_path(std::string_view folder, std::string_view path);
/// Makes an absolute path relative to the root of the sources. Returns nothing if it lies outside
/// them.
std::optional<std::string> in_sources(std::string_view path);
/// Whether the text names a place in the sources or the build.
bool names_own_folder(std::string_view text);

}  // namespace spacklint::upstream::cmake
