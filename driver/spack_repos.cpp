#include "driver/spack_repos.h"

#include <cstdlib>
#include <filesystem>

#include "fetchcheck/sources/hasher.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/repo/layout.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

constexpr std::string_view kBuiltinUrl = "https://github.com/spack/spack-packages.git";

std::string variable(const std::string& name, const std::string& otherwise = "") {
  const char* value = std::getenv(name.c_str());
  return value != nullptr && *value != 0 ? value : otherwise;
}

std::string home_path(const std::string& name) {
  return variable(name, variable("HOME", "/nonexistent") + "/.spack");
}

/// The root folder of the user's Spack, from `SPACK_ROOT` or `PATH`. Empty if there is no Spack.
std::string spack_root() {
  if (const std::string stated = variable("SPACK_ROOT"); !stated.empty())
    return absolute_path(stated);
  const std::string folders = variable("PATH");
  for (const std::string_view folder : split(folders, ':')) {
    std::error_code missing;
    const std::string program = std::filesystem::canonical(join_path(folder, "spack"), missing);
    if (!missing && folder.starts_with('/')) return parent_path(parent_path(program));
  }
  return "";
}

/// The folder into which Spack clones `url`. Its name is the last seven digits of the URL's SHA-1
/// in base 32.
std::string clone_of(std::string_view url) {
  constexpr std::string_view kDigits = "abcdefghijklmnopqrstuvwxyz234567";
  const std::string digest = fetch::hex_digest("sha1", url);
  std::uint64_t bits = std::stoull(digest.substr(digest.size() - 9), nullptr, 16);
  std::string name;
  for (int i = 0; i < 7; ++i, bits >>= 5U) name.insert(0, 1, kDigits[bits & 31U]);
  return absolute_path(home_path("SPACK_USER_CACHE_PATH") + "/package_repos/" + name);
}

/// Expands the variables and `~` in a configured path, and makes it absolute. Returns nothing if a
/// variable is not set.
std::optional<std::string> host_path(const yaml::Node& scalar) {
  static const Regex kVariable(R"(\$(\w+)|\$\{(\w+)\}|^~(?=/))");
  std::string path(scalar.text.value);
  const std::vector<Regex::Groups> found = kVariable.search_all(scalar.text.value);
  for (auto match = found.rbegin(); match != found.rend(); ++match) {
    const std::string_view written = (*match)[0];
    std::string name(written.substr(1));
    std::erase_if(name, [](char c) { return !is_word_char(c); });
    const std::string own = to_lower(name);
    const std::string value = own.empty()                ? variable("HOME")
                              : own == "spack"           ? spack_root()
                              : own == "user_cache_path" ? home_path("SPACK_USER_CACHE_PATH")
                              : own == "user"            ? variable("USER")
                                                         : variable(name);
    if (value.empty()) return std::nullopt;
    path.replace(written.data() - scalar.text.value.data(), written.size(), value);
  }
  if (!path.starts_with('/')) path = join_path(parent_path(scalar.place.file->path()), path);
  return absolute_path(path);
}

class Resolver {
 public:
  Resolver(const FileTree& files, const config::Configuration& configuration, bool uses_host)
      : files_(files), configuration_(configuration), uses_host_(uses_host) {}

  std::vector<std::string> at(const yaml::Node& path) const {
    const std::optional<std::string> root = path_of(path);
    if (root && is_repository(files_, *root)) return {*root};
    return {};
  }

  /// The root folders for the `repos` entry called `name`. The keys of a git repository's entry may
  /// come from different scopes.
  std::vector<std::string> named(std::string_view name) const {
    const auto part = [&](std::string_view key) -> const yaml::Node* {
      const auto values = configuration_.values({"repos", name, key});
      return values.empty() ? nullptr : values.front().node;
    };
    const yaml::Node& entry = *configuration_.values({"repos", name}).front().node;
    if (entry.is_string()) return at(entry);
    std::optional<std::string> clone;
    if (const yaml::Node* destination = part("destination")) {
      clone = path_of(*destination);
    } else if (const yaml::Node* url = part("git");
               uses_host_ && (url != nullptr || name == "builtin")) {
      clone = clone_of(url != nullptr ? url->text.value : kBuiltinUrl);
    }
    if (!clone) return {};
    const yaml::Node* paths = part("paths");
    if (paths == nullptr) return indexed_repositories(files_, *clone);
    std::vector<std::string> roots;
    for (const yaml::Node* path : paths->items) {
      std::string root = absolute_path(join_path(*clone, path->text.value));
      if (is_repository(files_, root)) roots.push_back(std::move(root));
    }
    return roots;
  }

 private:
  std::optional<std::string> path_of(const yaml::Node& scalar) const {
    const std::optional<std::string> plain = configuration_.path_of(scalar);
    return plain || !uses_host_ ? plain : host_path(scalar);
  }

  const FileTree& files_;
  const config::Configuration& configuration_;
  bool uses_host_;
};

/// The files that may have a `repos` section, highest priority first.
std::vector<std::string> users_files() {
  std::vector<std::string> paths;
  if (const std::string active = variable("SPACK_ENV"); !active.empty())
    paths.push_back(active + "/spack.yaml");
  const std::string root = spack_root();
  const bool has_local = std::getenv("SPACK_DISABLE_LOCAL_CONFIG") == nullptr;
  const auto add_scope = [&](bool is_there, const std::string& folder) {
    if (is_there) paths.push_back(folder + "/repos.yaml");
  };
  // Since Spack 1.1, `etc/spack` has priority over the user's scope, and the site scope is
  // `etc/spack/site`.
  const bool is_own_first = DiskTree().kind(root + "/etc/spack/include.yaml") == FileKind::File;
  add_scope(!root.empty() && is_own_first, root + "/etc/spack");
  add_scope(has_local, home_path("SPACK_USER_CONFIG_PATH"));
  add_scope(!root.empty(), root + (is_own_first ? "/etc/spack/site" : "/etc/spack"));
  add_scope(has_local, variable("SPACK_SYSTEM_CONFIG_PATH", "/etc/spack"));
  add_scope(!root.empty(), root + "/etc/spack/defaults");
  add_scope(!root.empty(), root + "/etc/spack/defaults/base");
  for (std::string& path : paths) path = absolute_path(path);
  std::erase_if(paths, [](const auto& path) { return DiskTree().kind(path) != FileKind::File; });
  return paths;
}

}  // namespace

bool NamedRepository::stands_for(const Repository& repository) const {
  // An archive of a git repository unpacks into a folder that ends in its branch, tag or commit.
  static const Regex kRevision(R"(-(?:main|master|develop|v?\d[\d.]*|[0-9a-f]{7,40})$)");
  const auto has_its_name = [&](std::string_view path) {
    const std::string_view folder = file_name(path);
    const auto revision = kRevision.search(folder);
    return folder == name ||
           (revision && folder.substr(0, folder.size() - (*revision)[0].size()) == name);
  };
  const std::string_view root = repository.root();
  if (!roots.empty()) return contains(roots, root);
  const std::string shared = spack_repo_above(root);
  return repository.name_space() == name || has_its_name(root) ||
         (!repository.is_builtin() && !shared.empty() && has_its_name(parent_path(shared)));
}

std::vector<NamedRepository> repositories_named_in(const FileTree& files,
                                                   const config::Configuration& configuration,
                                                   bool uses_host) {
  const Resolver resolver(files, configuration, uses_host);
  const auto local_path = [&](const yaml::Node& node) {
    const auto path = node.is_string() ? configuration.path_of(node) : std::nullopt;
    return std::string(path && is_within(*path, configuration.boundary()) ? node.text.value : "");
  };
  std::vector<NamedRepository> found;
  for (const config::Value& section : configuration.values({"repos"})) {
    for (const yaml::Node* item : section.node->items) {
      const std::string path = absolute_path(item->text.value);
      found.push_back({std::string(file_name(path)), resolver.at(*item), local_path(*item)});
    }
    for (const yaml::Node::Entry& entry : section.node->entries) {
      if (std::ranges::count(found, entry.name(), &NamedRepository::name) == 0)
        found.push_back({std::string(entry.name()), resolver.named(entry.name()),
                         local_path(*configuration.values({"repos", entry.name()}).front().node)});
    }
  }
  return found;
}

std::vector<std::string> repositories_of_users_spack() {
  const DiskTree disk;
  std::vector<std::string> roots;
  const config::Configuration all(disk, users_files(), "/");
  const std::vector<NamedRepository> named = repositories_named_in(disk, all, true);
  for (const NamedRepository& each : named)
    roots.insert(roots.end(), each.roots.begin(), each.roots.end());
  // If no file names the builtin repository, Spack's default clone of it is used, where that
  // exists.
  if (std::ranges::count(named, "builtin", &NamedRepository::name) == 0 &&
      !all.is_sealed({"repos"}))
    std::ranges::move(indexed_repositories(disk, clone_of(kBuiltinUrl)), std::back_inserter(roots));
  return roots;
}

}  // namespace spacklint
