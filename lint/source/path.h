#pragma once

#include <string>
#include <string_view>

/// Functions on paths as normalised strings. None of them accesses a file.
namespace spacklint {

/// Makes `path` absolute, starting from the working directory, without `.`, `..` or a trailing
/// slash.
std::string absolute_path(std::string_view path);
/// `path` as seen from the working directory.
std::string relative_path(std::string_view path);
/// `path` relative to `folder`, or to the working directory if `folder` is empty.
std::string relative_path(std::string_view path, std::string_view folder);

std::string join_path(std::string_view directory, std::string_view name);
/// The path `<packages>/<folder>/package.py`.
std::string recipe_below(std::string_view packages, std::string_view folder);
std::string parent_path(std::string_view path);
std::string_view file_name(std::string_view path);

/// `path` with its special characters percent-encoded, for use in a URI.
std::string percent_encoded(std::string_view path);

/// Whether `path` is `directory` or lies below it.
bool is_within(std::string_view path, std::string_view directory);

}  // namespace spacklint
