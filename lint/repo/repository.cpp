#include "lint/repo/repository.h"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <charconv>

#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "lint/source/source_file.h"

namespace spacklint {
namespace {

/// Folders of API v2 are Python modules, so these names get an underscore in front.
bool needs_underscore(std::string_view folder) {
  static const auto keywords = split_words(
      "and as assert async await break class continue def del elif else except finally for from "
      "global if import in is lambda nonlocal not or pass raise return try while with yield");
  return (!folder.empty() && is_digit(folder[0])) || contains(keywords, folder);
}

/// Reads "v2.4"; anything else has the major version 0.
api::PackageApi package_api_named(std::string_view text) {
  api::PackageApi version{0, 0};
  if (text.size() < 4 || text[0] != 'v' || !is_digit(text[1]) || text[2] != '.') return version;
  std::from_chars(text.data() + 3, text.data() + text.size(), version.minor);
  version.major = text[1] - '0';
  return version;
}

}  // namespace

Repository::Repository(const FileTree& files, std::string root, std::string packages_directory)
    : files_(files), root_(std::move(root)), packages_directory_(std::move(packages_directory)) {}

Repository::Repository(const FileTree& files, std::string root)
    : files_(files), root_(std::move(root)) {
  const std::string path = join_path(root_, "repo.yaml");
  const auto unusable = [&](std::string_view cause) {
    return Error(fmt::format("cannot use {}: {}", relative_path(path), cause));
  };
  std::string api;
  std::string subdirectory;
  try {
    const std::string text = files.read(path, root_);
    if (find_invalid_utf8(text) != std::string::npos)
      throw ReadError("it is not UTF-8; save it as UTF-8");
    const YAML::Node document = YAML::Load(text);
    const YAML::Node repo = document.IsMap() ? document["repo"] : YAML::Node();
    if (!repo || !repo.IsMap() || !repo["namespace"]) {
      throw ReadError("it needs a `repo:` section with a `namespace:`");
    }
    name_space_ = repo["namespace"].as<std::string>();
    api = repo["api"].as<std::string>("v1.0");
    subdirectory = repo["subdirectory"].as<std::string>("packages");
  } catch (const ReadError& error) {
    throw unusable(error.what());
  } catch (const YAML::Exception& error) {
    throw unusable(fmt::format("line {}: {}", error.mark.line + 1, error.msg));
  }
  api_ = package_api_named(api);
  if (api_.major != 1 && api_.major != 2) {
    throw unusable(fmt::format(
        "its package API is '{}', and this spacklint reads v1.x and v2.x; correct `api:`, or get a "
        "newer spacklint",
        api));
  }
  packages_directory_ = absolute_path(join_path(root_, subdirectory));
  if (!is_within(packages_directory_, root_))
    throw unusable("its `subdirectory:` leads out of the repository");
}

bool Repository::has_folder(std::string_view name) const {
  return files_.kind(join_path(root_, name)) == FileKind::Directory;
}

std::string Repository::package_name(std::string_view folder) const {
  if (api() == 1) return std::string(folder);
  return replace_all(folder.substr(std::min(folder.find_first_not_of('_'), folder.size())), "_",
                     "-");
}

std::string Repository::folder_name(std::string_view package) const {
  if (api() != 2) return std::string(package);
  const std::string folder = replace_all(package, "-", "_");
  return needs_underscore(folder) ? "_" + folder : folder;
}

std::string Repository::recipe_path(std::string_view package) const {
  return join_path(packages_directory_, folder_name(package)) + "/package.py";
}

bool Repository::has_package(std::string_view package) const {
  return packages_.get(package, [&] {
    const std::string folder = folder_name(package);
    if (package_name(folder) != package || files_.kind(recipe_path(package)) == FileKind::Missing)
      return false;
    // Other packages may come and go without changing this answer.
    const Tracing untraced(nullptr);
    return std::binary_search(folders().begin(), folders().end(), folder);
  });
}

const std::vector<std::string>& Repository::folders() const {
  return folders_.get("", [this] {
    std::vector<std::string> names;
    if (is_stand_in()) return names;
    for (DirectoryEntry& entry : files_.list(packages_directory_)) {
      if (entry.kind == FileKind::Directory && !entry.name.starts_with('.') &&
          entry.name != "__pycache__") {
        names.push_back(std::move(entry.name));
      }
    }
    return names;
  });
}

}  // namespace spacklint
