#include "lint/source/path.h"

#include <fmt/format.h>

#include <filesystem>

#include "lint/base/strings.h"

namespace spacklint {

std::string absolute_path(std::string_view path) {
  const bool is_normal = path.starts_with('/') && !path.ends_with('/') && !contains(path, "/.") &&
                         !contains(path, "//");
  if (is_normal) return std::string(path);
  std::string result = std::filesystem::absolute(path.empty() ? "." : path).lexically_normal();
  if (result.size() > 1 && result.ends_with('/')) result.pop_back();
  return result;
}

std::string relative_path(std::string_view path) {
  return std::filesystem::path(path).lexically_proximate(std::filesystem::current_path());
}

std::string relative_path(std::string_view path, std::string_view folder) {
  if (folder.empty()) return relative_path(path);
  return std::filesystem::path(path).lexically_proximate(folder);
}

std::string join_path(std::string_view directory, std::string_view name) {
  std::string result;
  result.reserve(directory.size() + name.size() + 1);
  result += directory;
  if (!result.ends_with('/')) result += '/';
  return result.append(name);
}

std::string recipe_below(std::string_view packages, std::string_view folder) {
  constexpr std::string_view kRecipe = "/package.py";
  std::string path;
  path.reserve(packages.size() + 1 + folder.size() + kRecipe.size());
  path.append(packages).append(packages.ends_with('/') ? "" : "/").append(folder).append(kRecipe);
  return path;
}

std::string parent_path(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return slash == 0 || slash == std::string_view::npos ? "/" : std::string(path.substr(0, slash));
}

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string percent_encoded(std::string_view path) {
  std::string uri;
  for (const char c : path) {
    const bool is_plain = is_word_char(c) || contains("/.-~", {&c, 1});
    uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

bool is_within(std::string_view path, std::string_view directory) {
  return path.starts_with(directory) &&
         (path.size() == directory.size() || directory == "/" || path[directory.size()] == '/');
}

}  // namespace spacklint
