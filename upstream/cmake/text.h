#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lint/facts/condition.h"

/// CMake has only strings. Here they may have holes, each of which stands for any text.
namespace spacklint::upstream::cmake {

inline constexpr char kHole = '\0';
inline const std::string kUnknown(1, kHole);

/// The folders in which the sources and the build are taken to lie.
inline constexpr std::string_view kSourceRoot = "/spack-src";
inline constexpr std::string_view kBuildRoot = "/spack-build";

inline bool is_known(std::string_view text) { return text.find(kHole) == std::string_view::npos; }
/// Whether its holes can be filled so that it is `name`, in either case.
bool may_be(std::string_view outline, std::string_view name);
Truth are_equal(std::string_view one, std::string_view other);
/// A text that stands for both.
std::string either_text(std::string_view one, std::string_view other);
/// Whether `if` takes a variable with this value for true.
Truth is_on(std::string_view value);
std::optional<long> integer_in(std::string_view text);

/// The items of a list, with the empty ones. An empty list has none.
std::vector<std::string> items_of(std::string_view list);

/// `path` from the absolute `folder`, without `.` and `..`.
std::string absolute_path(std::string_view folder, std::string_view path);
/// Where an absolute path leads in the source tree; nothing if it leads elsewhere.
std::optional<std::string> in_sources(std::string_view path);
/// Whether the text names a place in the sources or the build.
bool names_own_folder(std::string_view text);

}  // namespace spacklint::upstream::cmake
