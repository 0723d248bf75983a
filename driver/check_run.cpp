#include "driver/check_run.h"

#include <filesystem>
#include <utility>

#include "driver/account.h"
#include "driver/check_change.h"
#include "driver/check_config.h"
#include "driver/check_graph.h"
#include "driver/check_modules.h"
#include "driver/settings.h"
#include "driver/site_causes.h"
#include "driver/site_severities.h"
#include "lint/base/strings.h"
#include "lint/repo/target.h"
#include "lint/report/not_checked.h"
#include "lint/report/repeats.h"
#include "lint/source/path.h"
#include "rules/rule.h"

namespace spacklint {
namespace {

/// Returns a `not-checked` note for each repository whose package API calls for one. Throws Error
/// for a repository that the stated Spack cannot use.
std::vector<Finding> repository_notes(const std::vector<RecipeRef>& targets,
                                      const Assignment& assignment, api::Releases stated) {
  std::vector<Finding> notes;
  const Repository* last = nullptr;
  for (const RecipeRef& target : targets) {
    const Repository& repository = *target.repository;
    if (std::exchange(last, &repository) == &repository) continue;
    std::string notice = notice_on(repository, stated);
    if (notice.empty() || !assignment.concerns(repository.root())) continue;
    notes.push_back(not_checked(repository.name_space(),
                                Location::of_path(join_path(repository.root(), "repo.yaml")),
                                std::move(notice)));
    notes.back().identity = repository.name_space() + " api";
  }
  return notes;
}

/// Returns a `not-checked` note for each recipe or environment that a change edits in a hidden
/// folder. The search for files does not enter hidden folders, since tools keep thousands of files
/// there.
std::vector<Finding> hidden_edits(Checker& checker, const Assignment& assignment,
                                  const std::vector<RecipeRef>& targets,
                                  const config::FoundConfiguration& found) {
  const FileTree& files = checker.workspace().files();
  std::vector<Finding> notes;
  for (const std::string& path : *assignment.changed) {
    const auto hides_it = [&](const std::string& given) {
      const std::string top = absolute_path(given);
      return is_within(path, top) && contains(path.substr(top.size()), "/.");
    };
    if (!is_one_of(file_name(path), {"package.py", "spack.yaml"}) ||
        std::ranges::none_of(assignment.paths, hides_it) || files.kind(path) != FileKind::File ||
        checker.plan().selection.excludes(path) || checker.plan().division.cedes(path) ||
        std::ranges::binary_search(targets, path, {}, &RecipeRef::path) ||
        found.has_candidate_within(path) ||
        std::ranges::count(found.passed_over, path, &config::FoundConfiguration::PassedOver::path) >
            0)
      continue;
    notes.push_back(not_checked(relative_path(path), Location::of_path(path),
                                "this file was not checked, as it is in a hidden folder",
                                "name that folder on the command line"));
  }
  return notes;
}

/// Returns a `not-checked` note for each settings file in which the change alters what recipes are
/// checked against. The states before and after the change are both checked under the new settings,
/// so the comparison does not show what the change of settings breaks.
std::vector<Finding> edited_settings(const GitChange& change, const Division& division) {
  std::vector<Finding> notes;
  for (const std::string& path : change.paths()) {
    if (contains(kSettingsNames, file_name(path)) && !division.cedes(path) &&
        differ_in_context(change.before(), change.after(), parent_path(path)))
      notes.push_back(not_checked(relative_path(path), Location::of_path(path),
                                  "what the change of `repos`, `scopes` or `spack-version` breaks "
                                  "by itself was not checked",
                                  "run `spacklint check` on all files"));
  }
  return notes;
}

/// Returns a `not-checked` note for each `package.py` in a subfolder of a site's package, where
/// copying a folder onto its namesake leaves one.
std::vector<Finding> nested_recipes(const FileTree& files, const Assignment& assignment,
                                    const std::vector<RecipeRef>& targets) {
  std::vector<Finding> notes;
  for (const RecipeRef& target : targets) {
    if (target.repository->is_builtin() || target.repository->is_stand_in()) continue;
    const std::string folder = parent_path(target.path);
    for (const DirectoryEntry& entry : files.list(folder)) {
      const std::string path = join_path(join_path(folder, entry.name), "package.py");
      if (entry.kind != FileKind::Directory || entry.is_link ||
          files.kind(path) != FileKind::File || !assignment.concerns(path))
        continue;
      notes.push_back(not_checked(
          target.name, Location::of_path(path),
          "this file was not checked, as Spack loads no recipe from a subfolder of a package",
          "move it up, or delete it"));
    }
  }
  return notes;
}

bool looks_up_packages(const Selection& selection) {
  return std::ranges::any_of(check_rules(), [&](const Rule* rule) {
    return (rule->reads_other_packages() || rule->info.topic == kConfigTopic) &&
           selection.enabled.contains(rule->info.name);
  });
}

/// If the checkout has another tool's repository called `builtin`, the user will wonder why the
/// builtin repository is said to be missing. This adds a note at its `repo.yaml` that says why. The
/// note is put first, so that it is the one shown of all the notes on the missing repository.
void explain_namesake(Workspace& workspace, const Assignment& assignment,
                      std::vector<Finding>& account) {
  if (std::ranges::none_of(account, is_builtin_note)) return;
  for (const std::string& given : assignment.paths) {
    const Discovery* found = workspace.discover(absolute_path(given));
    if (found == nullptr || found->namesakes.empty()) continue;
    Finding note = builtin_note("builtin", join_path(found->namesakes.front(), "repo.yaml"));
    note.message.insert(0, "this repository has no recipes and is another tool's, so ");
    account.insert(account.begin(), std::move(note));
    return;
  }
}

/// Adds to `result.not_checked` the notes that checking the single recipes and configurations does
/// not give, such as those on files that were passed over.
void complete_account(Checker& checker, const Assignment& assignment,
                      const std::vector<RecipeRef>& targets,
                      const config::FoundConfiguration& found, CheckResult& result) {
  const Selection& selection = checker.plan().selection;
  std::vector<Finding>& account = result.not_checked;
  for (Finding& note : unsolved_notes(targets, selection)) {
    if (assignment.concerns(note.location.path)) account.push_back(std::move(note));
  }
  for (const auto& [path, reason, is_failure] : found.passed_over) {
    if (!assignment.concerns(path)) continue;
    account.push_back((is_failure ? failed_to_check : not_checked)(
        relative_path(path), Location::of_path(path),
        fmt::format("this file was not checked: {}", reason), ""));
    // A hook may name hundreds of another tool's files.
    if (!is_failure) account.back().identity = reason;
  }
  if (assignment.changed != nullptr) {
    std::ranges::move(hidden_edits(checker, assignment, targets, found),
                      std::back_inserter(account));
  }
  std::ranges::move(nested_recipes(checker.workspace().files(), assignment, targets),
                    std::back_inserter(account));

  if (!looks_up_packages(selection)) std::erase_if(account, is_builtin_note);
  explain_namesake(checker.workspace(), assignment, account);
}

/// Finds the configuration files to check, without those that belong to a part of the run with
/// other settings.
config::FoundConfiguration own_configuration(Checker& checker) {
  const Division& division = checker.plan().division;
  config::FoundConfiguration found = find_configuration(checker);
  std::erase_if(found.origins, [&](const auto& each) { return division.cedes(each.paths[0]); });
  std::erase_if(found.passed_over, [&](const auto& each) {
    const auto is_its_root = [&](const Repository* repository) {
      return each.path == join_path(repository->root(), "repo.yaml");
    };
    // A repository that was given for look-ups is not meant to be checked.
    return division.cedes(each.path) ||
           std::ranges::any_of(checker.workspace().lookup_repositories(), is_its_root);
  });
  return found;
}

/// A recipe or a configuration file that is also reached through a symbolic link is checked under
/// both paths. This drops the link's findings that the real file has too, as fixes can be written
/// only there.
void drop_linked_repeats(const FileTree& files, RunResult& result) {
  const auto is_configuration = [&](const std::string& path) {
    return contains(result.configuration_files,
                    relative_path(path, config::boundary_for(files, path)));
  };
  // Maps the path of a symbolic link to the path of its target, if the target is checked too.
  std::map<std::string, std::string> originals;
  for (const Finding& finding : result.findings) {
    const std::string& path = finding.location.path;
    const RecipeRef* target = target_at(result.targets, path);
    if (target != nullptr ? target->repository->is_builtin() : !path.ends_with(".yaml")) continue;
    std::error_code missing;
    std::string real = std::filesystem::canonical(path, missing);
    if (missing || real == path || finding.rule == "unreadable-file") continue;
    if (target != nullptr ? target_at(result.targets, real) != nullptr : is_configuration(real))
      originals[path] = std::move(real);
  }
  if (originals.empty()) return;
  const auto key = [](const std::string& path, const Finding& each) {
    return fmt::format("{} {} {} {}", path, each.location.bytes.begin, each.rule, each.message);
  };
  std::set<std::string> found;
  for (const Finding& each : result.findings) found.insert(key(each.location.path, each));
  std::erase_if(result.findings, [&](const Finding& each) {
    const auto original = originals.find(each.location.path);
    // While fixes are only in memory, the link still gives the unfixed text. So if the two texts
    // differ, the link's findings are out of date and are dropped too.
    try {
      return original != originals.end() &&
             (found.contains(key(original->second, each)) ||
              files.read(original->first, "/") != files.read(original->second, "/"));
    } catch (const ReadError&) {
      return false;
    }
  });
}

}  // namespace

void CheckRun::name_causes(Checker& checker, RunResult& result) const {
  drop_linked_repeats(checker.workspace().files(), result);
  soften_for_sites(checker.workspace(), checker.plan(), result.targets, result.findings,
                   request_.change != nullptr);
  SiteCauses causes(checker.workspace(), checker.plan(), request_.change);
  if (request_.is_upgrade) {
    std::ranges::move(causes.notes_on_missing_repositories(result.targets),
                      std::back_inserter(result.not_checked));
    return;
  }
  const std::vector<RecipeRef>& modules = result.shared_modules;
  const auto recheck = [&](Checker& other, const std::vector<std::string>& paths) {
    std::vector<RecipeRef> targets;
    for (const std::string& path : paths) {
      if (path.ends_with(".py") && target_at(modules, path) == nullptr)
        targets.push_back(other.workspace().target_for(path));
    }
    CheckResult found = other.check(targets);
    found.add(check_modules(other, counterparts_in(other, modules)));
    if (targets.size() < paths.size())
      found.add(check_configuration(other, own_configuration(other).origins));
    return std::move(found.findings);
  };
  std::vector<RecipeRef> with_modules;
  if (!modules.empty())
    std::ranges::merge(result.targets, modules, std::back_inserter(with_modules), {},
                       &RecipeRef::path, &RecipeRef::path);
  SiteCauses::Folded folded =
      causes.fold(result.findings, modules.empty() ? result.targets : with_modules, recheck);
  result.consequences = std::move(folded.consequences);
  // Drop each note whose message the finding for a cause repeats, so that the user reads it once.
  std::erase_if(result.not_checked, [&](const Finding& note) {
    return std::ranges::any_of(folded.causes, [&](const Finding& cause) {
      return cause.message.starts_with(note.message);
    });
  });
  std::ranges::move(folded.causes, std::back_inserter(result.not_checked));
  // A reviewer needs a finding on each line of a change, and each builtin recipe has maintainers of
  // its own.
  if (!request_.folds_repeats || request_.change != nullptr) return;
  const auto is_a_sites = [&](const Finding& finding) {
    const RecipeRef* target = target_of(finding, result.targets);
    return target == nullptr || !target->repository->is_builtin();
  };
  std::ranges::move(fold_repeats(result.findings, is_a_sites),
                    std::back_inserter(result.consequences));
}

RunResult CheckRun::examine(Checker& checker) {
  const CheckPlan& plan = request_.plan;
  const config::FoundConfiguration found = own_configuration(checker);
  RunResult result{.assignment = assignment(false)};
  // Drop the folders that were added only for their settings file, if the checked tree lacks them.
  // Such a folder may be untracked, or deleted since the revision that the settings come from.
  std::vector<std::string> paths = plan.paths;
  std::erase_if(paths, [&](const std::string& path) {
    return contains(plan.division.unnamed, path) &&
           checker.workspace().files().kind(path) == FileKind::Missing;
  });
  std::vector<RecipeRef>& targets = result.targets =
      checker.workspace().find_targets(paths, [&](const std::string& path) {
        if (plan.selection.excludes(path) || found.has_candidate_within(path) ||
            plan.division.may_be_empty(path) ||
            std::ranges::any_of(find_shared_modules(checker, {path}, {}), gets_a_verdict))
          return true;
        for (const auto& each : found.passed_over) {
          if (is_within(each.path, path))
            throw Error(fmt::format("nothing to check in {}; {} was passed over: {}",
                                    relative_path(path), relative_path(each.path), each.reason));
        }
        return false;
      });
  std::erase_if(targets, [&](const RecipeRef& each) { return plan.division.cedes(each.path); });
  std::vector<Finding> notes = repository_notes(targets, result.assignment, plan.spack_version);
  const std::vector<RecipeRef>& modules = result.shared_modules =
      find_shared_modules(checker, plan.paths, targets);
  if (request_.change != nullptr) {
    result.add(check_change(checker, targets, modules, found.origins, *request_.change));
    std::ranges::move(edited_settings(*request_.change, plan.division), std::back_inserter(notes));
  } else {
    result.add(checker.check(targets));
    result.add(check_configuration(checker, found.origins));
    add_graph_result(result, check_graph(checker, targets));
    result.add(check_modules(checker, modules));
  }
  complete_account(checker, result.assignment, targets, found, result);
  std::ranges::move(notes, std::back_inserter(result.not_checked));
  return result;
}

}  // namespace spacklint
