#include "installed/install_tree.h"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "fetchcheck/sources/unpack.h"
#include "lint/base/regex.h"
#include "lint/report/not_checked.h"
#include "lint/source/file_tree.h"
#include "lint/source/path.h"

namespace spacklint::installed {
namespace {

namespace fs = std::filesystem;

bool has_file(const std::string& path) { return DiskTree().kind(path) == FileKind::File; }

void search(const std::string& folder, std::vector<std::string>& prefixes,
            std::vector<Finding>& account) {
  static const Regex kHashed("-[a-z2-7]{32}$");
  if (is_prefix(folder)) return prefixes.push_back(folder);
  const std::string name(file_name(folder));
  if (kHashed.search(name) || has_file(folder + "/.spack/install_manifest.json")) {
    return account.push_back(not_checked(
        name, Location::of_path(folder),
        "this folder was not checked, because it has no .spack/spec.json that can be read",
        "Spack leaves such a folder while it installs, and after a build that failed"));
  }
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::error_code ignored;
    const std::string path = entry->path();
    if (file_name(path).starts_with('.') || !entry->is_directory(ignored)) continue;
    // A symbolic link is followed only if its target is itself a prefix, so that the search cannot
    // loop.
    if (!entry->is_symlink(ignored)) {
      search(path, prefixes, account);
    } else if (is_prefix(path)) {
      prefixes.push_back(fs::canonical(path));
    }
  }
  if (error) {
    account.push_back(failed_to_check(name, Location::of_path(folder),
                                      "this folder was not searched: " + error.message()));
  }
}

}  // namespace

bool is_prefix(const std::string& folder) {
  return has_file(folder + "/.spack/spec.json") || has_file(folder + "/.spack/spec.yaml");
}

std::vector<std::string> find_prefixes(const std::vector<std::string>& folders,
                                       std::vector<Finding>& account) {
  std::vector<std::string> prefixes;
  for (const std::string& given : folders) {
    constexpr std::string_view kAdvice =
        "give an install tree, or a package's prefix as `spack location -i SPEC` prints it, and "
        "not a view";
    std::error_code error;
    const std::string folder = fs::canonical(given, error);
    if (error || !fs::is_directory(folder, error))
      throw Error(fmt::format("{} is not a folder; {}", given, kAdvice));
    const std::size_t before = prefixes.size();
    search(folder, prefixes, account);
    if (prefixes.size() == before) {
      throw Error(fmt::format(
          "{} holds no installed package, as no folder there has a .spack/spec.json; {}", given,
          kAdvice));
    }
  }
  sort_unique(prefixes);
  return prefixes;
}

ConcreteGraph read_installed_spec(const std::string& prefix) {
  const std::string path = prefix + "/.spack/spec.json";
  if (!has_file(path)) throw Error("it has only a spec.yaml, as Spack wrote before 0.17");
  try {
    return ConcreteGraph::of_spec_file(read_regular_file(path, limits::kConcreteSpecBytes));
  } catch (const Error& error) {
    throw Error(fmt::format("its .spack/spec.json cannot be read: {}", error.what()));
  }
}

std::string kept_recipe(const std::string& prefix, const ConcreteNode& package) {
  const std::string folder = replace_all(package.name, "-", "_");
  const std::string space = replace_all(package.name_space, ".", "/");
  // Package API 2 puts an underscore before a folder name that is not a valid Python module name.
  for (const std::string& place :
       {fmt::format("spack_repo/{}/packages/{}", space, folder),
        fmt::format("spack_repo/{}/packages/_{}", space, folder),
        fmt::format("{}/packages/{}", package.name_space, package.name)}) {
    std::string path = absolute_path(fmt::format("{}/.spack/repos/{}/package.py", prefix, place));
    if (is_within(path, prefix) && has_file(path)) return path;
  }
  return {};
}

std::string kept_cmake_cache(const std::string& prefix) {
  const std::string kept = prefix + "/.spack/archived-files";
  for (const DirectoryEntry& folder : DiskTree().list(kept)) {
    if (std::string path = fmt::format("{}/{}/CMakeCache.txt", kept, folder.name); has_file(path))
      return path;
  }
  return {};
}

std::pair<std::string, std::string> read_build_output(const std::string& prefix) {
  const std::string plain = prefix + "/.spack/spack-build-out.txt";
  const std::string packed = plain + ".gz";
  if (has_file(packed)) {
    // Check for gzip's first byte here, because libarchive passes an uncompressed file through
    // without an error.
    if (std::ifstream(packed).get() != '\x1F') throw Error("it is not compressed with gzip");
    return {fetch::unpack_file(packed, limits::kBuildLogBytes), packed};
  }
  if (has_file(plain)) return {read_regular_file(plain, limits::kBuildLogBytes), plain};
  throw Error("Spack has left none in .spack");
}

}  // namespace spacklint::installed
