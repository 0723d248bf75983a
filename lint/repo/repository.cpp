#include "lint/repo/repository.h"

#include <fmt/format.h>

#include <charconv>

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "lint/yaml/document.h"

namespace spacklint {
namespace {

/// Whether a package's folder needs a leading underscore. Under API v2 a folder is a Python module,
/// whose name cannot be a keyword or start with a digit.
bool needs_underscore(std::string_view folder) {
  static const auto keywords = split_words(
      "and as assert async await break class continue def del elif else except finally for from "
      "global if import in is lambda nonlocal not or pass raise return try while with yield");
  return (!folder.empty() && is_digit(folder[0])) || contains(keywords, folder);
}

bool may_be_package(std::string_view folder) {
  return !folder.empty() && !folder.starts_with('.') && folder != "__pycache__" &&
         std::ranges::none_of(folder, [](char c) { return c == '/' || c == '\0'; });
}

/// Parses a package API version such as "v2.4". Any other text gives the major version 0.
api::PackageApi package_api_named(std::string_view text) {
  api::PackageApi version{0, 0};
  if (text.size() < 4 || text[0] != 'v' || !is_digit(text[1]) || text[2] != '.') return version;
  std::from_chars(text.data() + 3, text.data() + text.size(), version.minor);
  version.major = text[1] - '0';
  return version;
}

/// The release that the checkout of Spack around the builtin repository at `root` leads up to,
/// or none. Since 0.17, such a checkout gives its version as, for example, 0.19.0.dev0.
api::Releases release_in_development(const FileTree& files, const std::string& root) try {
  static const Regex kPlace(R"(/var/spack/repos/(?:spack_repo/)?builtin$)");
  static const Regex kVersion(R"((?m)^\w*version\w* = \W+(\d)\W+(\d+)\W+0\W+(?:dev0|alpha))");
  const auto place = kPlace.search(root);
  if (!place) return 0;
  const std::string spack = root.substr(0, root.size() - (*place)[0].size());
  const std::string text = files.read(spack + "/lib/spack/spack/__init__.py", "/");
  const auto found = kVersion.search(text);
  return found ? api::release(fmt::format("{}.{}", (*found)[1], (*found)[2])) : 0;
} catch (const ReadError&) {
  return 0;
}

/// Whether `folder` is a link to the folder that it is in, so that it seems to hold itself.
bool leads_to_its_parent(const FileTree& files, const std::string& folder) {
  return std::ranges::any_of(files.list(folder), [&](const DirectoryEntry& entry) {
    return entry.is_link && entry.name == file_name(folder);
  });
}

}  // namespace

std::string spack_repo_above(std::string_view root) {
  constexpr std::string_view kTop = "/spack_repo/";
  const std::size_t top = root.rfind(kTop);
  return std::string(root.substr(0, top == std::string_view::npos ? 0 : top + kTop.size() - 1));
}

std::string namespace_by_folders(std::string_view root) {
  const std::string top = spack_repo_above(root);
  return top.empty() ? "" : replace_all(root.substr(top.size() + 1), "/", ".");
}

Repository::Repository(const FileTree& files, std::string root, std::string packages_directory)
    : root_(std::move(root)),
      files_(files, root_, {}),
      packages_directory_(std::move(packages_directory)) {}

Repository::Repository(const FileTree& files, std::string root, const StoreAccess& store)
    : root_(std::move(root)), files_(files, root_, store) {
  const std::string path = join_path(root_, "repo.yaml");
  const auto unusable = [&](std::string_view cause) {
    return Error(fmt::format("cannot use {}: {}", relative_path(path), cause));
  };
  std::string text;
  try {
    text = files.read(path, root_);
  } catch (const ReadError& error) {
    throw unusable(error.what());
  }
  const SourceFile file(path, std::move(text));
  const yaml::Document document(file);
  if (const auto& problem = document.problem()) {
    throw unusable(
        fmt::format("line {}: {}", file.position(problem->span.begin).line, problem->message));
  }
  const yaml::Node& repo = document.root()["repo"];
  const auto setting = [&](std::string_view key, std::string_view otherwise) {
    return repo[key] && repo[key].kind != yaml::Node::Kind::Null ? repo[key].text.value : otherwise;
  };
  const std::string_view api = setting("api", "v1.0");
  name_space_ = setting("namespace", api.starts_with("v1") ? "" : namespace_by_folders(root_));
  if (name_space_.empty()) throw unusable("it needs a `repo:` section with a `namespace:`");
  api_ = package_api_named(api);
  if (api_.major != 1 && api_.major != 2) {
    throw unusable(fmt::format(
        "its package API is '{}', and this spacklint reads v1.x and v2.x; correct `api:`, or get a "
        "newer spacklint",
        api));
  }
  packages_directory_ = absolute_path(join_path(root_, setting("subdirectory", "packages")));
  if (!is_within(packages_directory_, root_))
    throw unusable("its `subdirectory:` leads out of the repository");
  // For recipes that lie beside `repo.yaml`, Spack advises making `packages` a link to `.`.
  if (files.kind(join_path(packages_directory_, "repo.yaml")) == FileKind::File &&
      leads_to_its_parent(files, packages_directory_))
    packages_directory_ = root_;
  if (is_builtin()) coming_release_ = release_in_development(files, root_);
}

bool Repository::has_folder(std::string_view name) const {
  return files_.tree().kind(join_path(root_, name)) == FileKind::Directory;
}

std::string Repository::package_name(std::string_view folder) const {
  if (api() == 1) return std::string(folder);
  return replace_all(folder.substr(std::min(folder.find_first_not_of('_'), folder.size())), "_",
                     "-");
}

std::string Repository::folder_name(std::string_view package) const {
  // A stand-in has no `repo.yaml` to give its API, so its folders may use hyphens or underscores.
  const bool is_as_written =
      is_stand_in() ? std::ranges::binary_search(folders(), package) : api() == 1;
  if (is_as_written) return std::string(package);
  const std::string folder = replace_all(package, "-", "_");
  return needs_underscore(folder) ? "_" + folder : folder;
}

std::string Repository::recipe_path(std::string_view package) const {
  return recipe_in(folder_name(package));
}

std::string Repository::recipe_in(std::string_view folder) const {
  return recipe_below(packages_directory_, folder);
}

bool Repository::ignores_case() const {
  return ignores_case_.get("", [this] {
    return files_.tree().kind(join_path(root_, "REPO.YAML")) != FileKind::Missing;
  });
}

bool Repository::has_package(std::string_view package) const {
  return packages_.get(package, [&] {
    const std::string folder = folder_name(package);
    if (is_lone() || !may_be_package(folder) ||
        (!is_stand_in() && package_name(folder) != package) ||
        files_.kind(recipe_in(folder)) == FileKind::Missing)
      return false;

    return !ignores_case() || std::ranges::binary_search(folders(), folder);
  });
}

const std::vector<std::string>& Repository::folders() const {
  return folders_.get("", [this] {
    std::vector<std::string> names;
    if (is_lone()) return names;
    const std::vector<DirectoryEntry>& entries = files_.listing(packages_directory_);
    names.reserve(entries.size());
    for (const DirectoryEntry& entry : entries) {
      if (entry.kind != FileKind::Directory || !may_be_package(entry.name)) continue;
      if (packages_directory_ != root_ || files_.kind(recipe_in(entry.name)) != FileKind::Missing)
        names.push_back(entry.name);
    }
    return names;
  });
}

}  // namespace spacklint
