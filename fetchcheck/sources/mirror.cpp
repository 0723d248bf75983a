#include "fetchcheck/sources/mirror.h"

#include <fmt/format.h>

#include <filesystem>

#include "fetchcheck/net/web_url.h"
#include "lint/base/error.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "lint/spec/url_version.h"

namespace spacklint::fetch {
namespace {

/// Whether text from a recipe is safe as part of a path, which means that it cannot lead out of the
/// mirror.
bool stays_in_mirror(std::string_view text) {
  return !contains(text, "..") && std::all_of(text.begin(), text.end(), [](char c) {
    return is_word_char(c) || c == '.' || c == '-';
  });
}

}  // namespace

std::string mirror_root(const std::string& given) {
  const std::optional<std::string> folder =
      scheme_of(given).empty() ? given : path_of_file_url(given);
  std::error_code ignored;
  if (folder && !std::filesystem::is_directory(*folder, ignored)) {
    throw Error(fmt::format("the mirror {} is not a folder", given));
  }
  if (!folder && !WebUrl::parse(given)) {
    throw Error(fmt::format("the mirror {} is not a folder or an http, https, ftp or file URL",
                            without_credentials(given)));
  }
  std::string root = folder ? file_url(absolute_path(*folder)) : given;
  if (root.ends_with('/')) root.pop_back();
  return root;
}

std::string mirror_suffix(std::string_view url, bool expanded, std::string_view extension) {
  static const Regex kGitHubBall("github.com/.+/(zip|tar)ball/");
  if (extension.empty() && expanded) {
    const auto ball = kGitHubBall.search(url);
    extension = !ball ? split_url(url).extension : (*ball)[1] == "zip" ? "zip" : "tar.gz";
  }
  return extension.empty() || !stays_in_mirror(extension) ? "" : fmt::format(".{}", extension);
}

std::string content_path(std::string_view digest, std::string_view suffix) {
  return fmt::format("_source-cache/archive/{}/{}{}", digest.substr(0, 2), digest, suffix);
}

std::vector<std::string> mirror_paths(const Source& source, bool with_alias) {
  std::vector<std::string> suffixes = {".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".zip", ".tar"};
  if (source.mirror_suffix) suffixes = {*source.mirror_suffix};
  std::vector<std::string> paths;
  paths.reserve(suffixes.size() + 1);
  for (const std::string& suffix : suffixes) paths.push_back(content_path(source.digest(), suffix));
  const std::vector<std::string_view> alias = split(source.mirror_alias, '/');
  if (with_alias && alias.size() == 2 && std::all_of(alias.begin(), alias.end(), stays_in_mirror)) {
    paths.push_back(source.mirror_alias + suffixes[0]);
  }
  return paths;
}

}  // namespace spacklint::fetch
