#include "lint/config/discovery.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include <optional>
#include "lint/base/strings.h"
#include "lint/base/suggest.h"
#include "lint/config/schema.h"
#include "lint/config/validation.h"
#include "lint/source/path.h"

namespace spacklint::config {
namespace {

using Likeness = ConfigFile::Likeness;

/// Adds the environments and repositories in a hidden folder to `found`, as CI keeps some in
/// folders such as `.gitlab-ci`. The search is shallow, since other hidden folders hold thousands
/// of files.
void search_hidden(const FileTree& files, const std::string& folder, const PathTest& skipped,
                   std::vector<std::string>& found, int levels = 4) {
  // Spack keeps copies of environments and recipes in `.spack` and `.spack-env`.
  if (file_name(folder) == ".git" || file_name(folder).starts_with(".spack")) return;
  const std::vector<DirectoryEntry> entries = files.list(folder);
  // A checkout of its own is another project's.
  if (std::ranges::count(entries, ".git", &DirectoryEntry::name) > 0) return;
  for (const DirectoryEntry& entry : entries) {
    std::string path = join_path(folder, entry.name);
    if (entry.is_link || skipped(path)) continue;
    if (entry.kind == FileKind::Directory) {
      if (levels > 1 && entry.name != "packages")
        search_hidden(files, path, skipped, found, levels - 1);
    } else if (entry.name == "spack.yaml" ||
               (entry.name == "repo.yaml" && is_repository(files, folder))) {
      found.push_back(std::move(path));
    }
  }
}

/// The files at or below `path` that may be configuration. Those that a search meets in hidden
/// folders are added to `hidden` instead.
std::vector<std::string> candidates_at(const FileTree& files, const std::string& path,
                                       const std::string& boundary, const PathTest& skipped,
                                       std::vector<std::string>& hidden) {
  if (files.kind(path) != FileKind::Directory) {
    if (path.ends_with(".yaml") || path.ends_with(".yml")) return {path};
    if (!path.ends_with(".py") && section_of_named(files, path, boundary) == kEnvironment)
      return {path};
    return {};
  }
  const std::string root = enclosing_repository(files, path);
  if (!root.empty() && is_within(path, join_path(root, "packages"))) return {};
  Discovery found(files, path, skipped);
  for (const std::string& folder : found.hidden_folders)
    search_hidden(files, folder, skipped, hidden);
  return std::move(found.yaml_files);
}

/// Whether a file with none of Spack's usual names holds an environment or sections of Spack's
/// configuration.
bool is_spacks_by_content(const FileTree& files, const std::string& path,
                          const std::string& boundary) try {
  // This search spares the parsing of most files of other tools.
  static const Regex kSection(
      fmt::format(R"((?m)^\W*(?:{}|{})['"]?:)", kEnvironment, fmt::join(section_names(), "|")));
  if (!kSection.search(files.read(path, boundary))) return false;
  const ConfigFile file(files, path, boundary, section_of_named(files, path, boundary));
  const Likeness likeness = file.likeness();
  if (likeness == Likeness::Foreign) return false;
  if (file.document.problem()) return true;
  if (file.section == kEnvironment) {
    // A job of a CI pipeline may be called `spack` too.
    return std::ranges::any_of(file.sections().entries, [](const yaml::Node::Entry& entry) {
      return entry.name() == "specs" || contains(section_names(), entry.name());
    });
  }
  return likeness == Likeness::Sure ||
         std::ranges::none_of(validate(file.document.root(), file.section, {}),
                              &Violation::is_refused);
} catch (const ReadError&) {
  return false;
}

bool is_misspelt_section(const std::string& path) {
  const std::string_view name = file_name(path);
  return std::ranges::any_of(section_names(), [&](std::string_view section) {
    return edit_distance(name, fmt::format("{}.yaml", section)) == 1;
  });
}

/// The files in the folder that make up a configuration scope of Spack's. It is empty unless at
/// least one of them is certainly Spack's.
std::vector<std::string> scope_files(const FileTree& files, const std::string& folder,
                                     const std::string& boundary,
                                     const std::set<std::string>& named) {
  std::vector<std::string> paths;
  bool is_sure = false;
  for (const DirectoryEntry& entry : files.list(folder)) {
    const std::string_view section = section_by_name(entry.name);
    if (!contains(section_names(), section)) continue;
    const std::string path = join_path(folder, entry.name);
    const ConfigFile file(files, path, boundary, section);
    const Likeness likeness = file.likeness();
    if (likeness < Likeness::Possible) continue;
    paths.push_back(path);
    is_sure = is_sure || likeness == Likeness::Sure || (named.contains(path) && file.suits_spack());
  }
  std::stable_partition(paths.begin(), paths.end(),
                        [](const auto& path) { return section_by_name(path) != "include"; });
  return is_sure ? paths : std::vector<std::string>();
}

bool stands_alone(const FileTree& files, const std::string& path, const std::string& boundary) {
  const std::string_view section = section_of_named(files, path, boundary);
  if (section == kRepositorySection) return is_repository(files, parent_path(path));
  // `Possible` is enough here: such a file does not have one of Spack's usual names, so the
  // user must have named it.
  return ConfigFile(files, path, boundary, section).likeness() >= Likeness::Possible;
}

/// Explains why a file is not checked. Returns nothing if the user did not name the file and it is
/// plainly another tool's.
std::optional<FoundConfiguration::PassedOver> why_passed_over(const FileTree& files,
                                                              const std::string& path,
                                                              const std::string& boundary,
                                                              bool is_named) {
  const std::string_view section = section_of_named(files, path, boundary);
  const ConfigFile file(files, path, boundary, section);
  const Likeness likeness = section == kRepositorySection ? Likeness::Foreign : file.likeness();
  if (likeness == Likeness::Template)
    return {{path, "it is a template, and does not parse as YAML until it is filled in"}};
  if (likeness != Likeness::Foreign && file.suits_spack())
    return {{path,
             "no file in its folder has a key that is typical of Spack, so it is checked only if "
             "you name it"}};
  if (!is_named) return std::nullopt;
  if (!section_by_name(path).empty())
    return {{path, "it has none of Spack's keys, so it seems to be another tool's"}};
  return {{path, "it is neither an environment nor a file of Spack's configuration", true}};
}

/// Removes from `origins` the files that another origin includes, because they only make sense
/// together with it. Returns those files.
std::set<std::string> drop_included(const FileTree& files, std::vector<Origin>& origins) {
  std::set<std::string> included;
  for (const Origin& origin : origins) {
    // Of two origins that include each other, the first is kept.
    if (included.contains(origin.paths.front())) continue;
    const Configuration configuration = origin.open(files);
    for (const Configuration::Layer& layer : configuration.layers()) {
      if (layer.is_included) included.insert(layer.file->source.path());
    }
  }
  for (Origin& origin : origins)
    std::erase_if(origin.paths, [&](const std::string& path) { return included.contains(path); });
  std::erase_if(origins, [](const Origin& origin) { return origin.paths.empty(); });
  return included;
}

}  // namespace

void require_scopes(const FileTree& files, const std::vector<std::string>& scopes) {
  for (const std::string& scope : scopes) {
    if (!Configuration(files, {}, scope, {scope}).layers().empty()) continue;
    throw Error(fmt::format(
        "the scope {} has no file of Spack's configuration; give a folder with a packages.yaml or "
        "the like",
        relative_path(scope)));
  }
}

std::string boundary_for(const FileTree& files, const std::string& given) {
  if (std::string checkout = enclosing_checkout(given); !checkout.empty()) return checkout;
  if (std::string here = absolute_path("."); here != "/" && is_within(given, here)) return here;
  return files.kind(given) == FileKind::Directory ? given : parent_path(given);
}

FoundConfiguration::FoundConfiguration(const FileTree& files, const std::vector<std::string>& paths,
                                       const PathTest& skipped,
                                       const std::vector<std::string>& scopes) {
  std::set<std::string> named;
  for (const std::string& given : paths) named.insert(absolute_path(given));
  std::set<std::string> seen;
  std::map<std::string, std::string> boundaries;
  // The files that a search found, and that have none of Spack's usual names, with their
  // boundaries.
  std::map<std::string, std::string> otherwise_named;
  std::vector<std::string> hidden;
  for (const std::string& given : paths) {
    std::string start = absolute_path(given);
    // A lockfile is checked with its environment.
    if (file_name(start) == kLockfile) {
      const std::string lockfile = candidates_.emplace_back(start);
      start = join_path(parent_path(start), "spack.yaml");
      if (files.kind(start) == FileKind::Missing) {
        passed_over.push_back({lockfile, "there is no spack.yaml beside it"});
        continue;
      }
    }
    const std::string boundary = boundary_for(files, start);
    for (const std::string& path : candidates_at(files, start, boundary, skipped, hidden)) {
      if (path != start && section_by_name(path).empty()) {
        otherwise_named.emplace(path, boundary);
        continue;
      }
      const bool is_of_scope = contains(section_names(), section_by_name(path));
      if (!describes_repositories(section_by_name(path)) || path == start)
        candidates_.push_back(path);
      if (skipped(path)) continue;
      boundaries.emplace(path, boundary);
      if (!seen.insert(is_of_scope ? parent_path(path) : path).second) continue;
      if (is_of_scope) {
        Origin scope{scope_files(files, parent_path(path), boundary, named), boundary};
        if (!scope.paths.empty()) origins.push_back(std::move(scope));
      } else if (stands_alone(files, path, boundary)) {
        origins.push_back({{path}, boundary});
      }
    }
  }
  for (Origin& origin : origins) {
    if (!describes_repositories(section_by_name(origin.paths.front()))) origin.scopes = scopes;
  }
  std::set<std::string> read = drop_included(files, origins);
  for (const Origin& origin : origins) read.insert(origin.paths.begin(), origin.paths.end());
  for (const auto& [path, boundary] : boundaries) {
    if (read.contains(path)) continue;
    if (auto unread = why_passed_over(files, path, boundary, named.contains(path)))
      passed_over.push_back(std::move(*unread));
  }
  for (const auto& [path, boundary] : otherwise_named) {
    if (read.contains(path) || boundaries.contains(path) ||
        !is_spacks_by_content(files, path, boundary))
      continue;
    if (is_misspelt_section(path)) {
      passed_over.push_back(
          {path, "its name seems to misspell a section's, so Spack does not read it either"});
      continue;
    }
    passed_over.push_back({path,
                           "it looks like Spack's configuration, but a file of this name is "
                           "checked only if you name it or a checked file includes it"});
  }
  sort_unique(hidden);
  for (std::string& path : hidden) {
    if (!read.contains(path))
      passed_over.push_back({std::move(path), "a hidden folder is checked only if you name it"});
  }
}

bool FoundConfiguration::has_candidate_within(const std::string& path) const {
  return std::ranges::any_of(candidates_, [&](const auto& each) { return is_within(each, path); });
}

}  // namespace spacklint::config
