#include "driver/account.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include <map>
#include "lint/base/strings.h"

#include "lint/report/not_checked.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

constexpr std::string_view kBuiltinCause = "builtin";

/// Returns why the recipe cannot be read or loaded, or "" if the command can work with it.
std::string obstacle_in(const Workspace& workspace, const RecipeRef& target, bool must_load) {
  if (!must_load) return target.repository->files().read(target.path).error;
  const auto& problem = workspace.load(target).problem;
  return problem ? problem->message : "";
}

void account_for_named_recipe(const Workspace& workspace, const Assignment& assignment,
                              const RecipeRef& target, std::vector<Finding>& findings) {
  const std::string obstacle = obstacle_in(workspace, target, assignment.needs_loaded_recipes);
  if (obstacle.empty()) return;
  const auto said = std::ranges::find_if(findings, [&](const Finding& finding) {
    return finding.location.path == target.path && finding.severity > Severity::Note;
  });
  if (said != findings.end()) {
    said->gap = Gap::Failure;
  } else {
    findings.push_back(failed_to_check(target.name, Location::of_path(target.path),
                                       "the recipe was not read: " + obstacle));
  }
}

void account_for_folder(const Discovery& found, const Assignment& assignment,
                        const std::vector<RecipeRef>& targets, std::vector<Finding>& findings) {
  for (const std::string& root : found.unlisted) {
    const auto is_inside = [&](const RecipeRef& target) { return is_within(target.path, root); };
    if (!assignment.concerns(root) || std::ranges::any_of(targets, is_inside)) continue;
    findings.push_back(
        not_checked(std::string(file_name(root)), Location::of_path(join_path(root, "repo.yaml")),
                    fmt::format("this repository was not checked, because {} does not list it",
                                kRepositoryIndex),
                    "name its folder on the command line to check it"));
  }
  for (const std::string& folder : found.empty_submodules) {
    if (!assignment.concerns(folder)) continue;
    findings.push_back(not_checked(std::string(file_name(folder)), Location::of_path(folder),
                                   "this submodule was not searched, as it is not checked out",
                                   "run `git submodule update --init`"));
  }
  for (const std::string& folder : found.unreadable) {
    if (!assignment.concerns(folder)) continue;
    findings.push_back(failed_to_check(std::string(file_name(folder)), Location::of_path(folder),
                                       "this folder was not searched: permission denied",
                                       "make it readable, or add it to `exclude` in the settings"));
  }
}

}  // namespace

bool Assignment::concerns(const std::string& path) const {
  return changed == nullptr ||
         std::ranges::any_of(*changed, [&](const auto& each) { return is_within(each, path); });
}

void account_for_paths(Workspace& workspace, const Assignment& assignment,
                       const std::vector<RecipeRef>& targets, std::vector<Finding>& findings) {
  const PathTest& is_excluded = workspace.plan().skipped;
  for (const std::string& given : assignment.paths) {
    const std::string path = absolute_path(given);
    if (!assignment.concerns(path)) continue;
    const std::string recipe = path.ends_with(".py") ? path : join_path(path, "package.py");
    const RecipeRef* target = target_at(targets, recipe);
    const bool is_recipe = target != nullptr;
    if (is_excluded && is_excluded(path)) {
      findings.push_back(not_checked(is_recipe ? target->name : std::string(file_name(path)),
                                     Location::of_path(path),
                                     "this was not checked, because the settings exclude it"));
    } else if (is_recipe) {
      account_for_named_recipe(workspace, assignment, *target, findings);
    } else if (const Discovery* found = workspace.discover(path)) {
      account_for_folder(*found, assignment, targets, findings);
    }
  }
}

Finding builtin_note(std::string package, std::string path) {
  Finding note = not_checked(std::move(package), Location::of_path(std::move(path)),
                             "uses of packages from Spack's builtin repository were not checked",
                             "pass Spack's builtin repository with --repo DIR");
  note.identity = kBuiltinCause;
  return note;
}

bool is_builtin_note(const Finding& finding) {
  return is_not_checked(finding) && finding.identity == kBuiltinCause;
}

std::vector<Finding> missing_import_notes(const Recipe& recipe) {
  std::vector<Finding> notes;
  for (const std::string& module : recipe.missing_imports) {
    notes.push_back(not_checked(
        recipe.name, Location::of_path(recipe.file->path()),
        fmt::format("what recipes import from {} was not checked, as its repository was not given",
                    module),
        "add that repository with --repo DIR"));
    // The identity is the module's namespace, so that all notes on one namespace are merged.
    const std::size_t inner = std::min(module.find(".packages."), module.find(".build_systems."));
    notes.back().identity =
        module.substr(0, module.starts_with("spack.pkg.") ? module.rfind('.') : inner);
  }
  return notes;
}

void merge_shared_causes(std::vector<Finding>& findings) {
  std::map<std::string, std::set<std::string>> files_by_cause;
  std::erase_if(findings, [&](const Finding& finding) {
    if (!is_not_checked(finding) || finding.identity.empty()) return false;
    const auto [cause, is_new] = files_by_cause.try_emplace(finding.identity);
    cause->second.insert(finding.location.path);
    return !is_new;
  });
  for (Finding& finding : findings) {
    const auto cause = files_by_cause.find(finding.identity);
    if (!is_not_checked(finding) || cause == files_by_cause.end() || cause->second.size() < 2)
      continue;
    finding.message +=
        fmt::format(" (here and in {})", count_of(cause->second.size() - 1, "other file"));
    // A cause in recipes may hold for thousands of them, but other files are few enough to name.
    std::vector<std::string> others;
    for (const std::string& path : cause->second) {
      if (path != finding.location.path && !path.ends_with(".py"))
        others.push_back(relative_path(path));
    }
    if (!others.empty())
      finding.details.emplace_back("also in", fmt::format("{}", fmt::join(others, ", ")));
  }
}

}  // namespace spacklint
