#pragma once

#include <string>
#include <string_view>

/// Paths as normalised strings. None of this looks at a file.
namespace spacklint {

/// `path` from the working directory, without `.`, `..` or a last slash.
std::string absolute_path(std::string_view path);
/// `path` as seen from the working directory.
std::string relative_path(std::string_view path);
/// The same from `folder`, unless that is empty.
std::string relative_path(std::string_view path, std::string_view folder);

std::string join_path(std::string_view directory, std::string_view name);
/// The `package.py` of a `folder` of `packages`.
std::string recipe_below(std::string_view packages, std::string_view folder);
std::string parent_path(std::string_view path);
std::string_view file_name(std::string_view path);

/// As it stands in a URI.
std::string percent_encoded(std::string_view path);

/// Whether `path` is `directory` or lies below it.
bool is_within(std::string_view path, std::string_view directory);

}  // namespace spacklint
