#include "driver/check_run.h"

#include <utility>

#include "driver/account.h"
#include "driver/check_change.h"
#include "driver/check_config.h"
#include "driver/check_graph.h"
#include "lint/base/strings.h"
#include "lint/repo/target.h"
#include "lint/report/not_checked.h"
#include "lint/source/path.h"
#include "rules/rule.h"

namespace spacklint {
namespace {

/// The notes on whole repositories. Throws Error for one that the stated Spack cannot use.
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

/// The notes on the recipes and environments that a change edits in hidden folders. A search does
/// not enter those, since tools keep thousands of files there.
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
        checker.plan().selection.excludes(path) ||
        std::ranges::binary_search(targets, path, {}, &RecipeRef::path) ||
        found.has_candidate_within(path))
      continue;
    notes.push_back(not_checked(relative_path(path), Location::of_path(path),
                                "this file was not checked, as it is in a hidden folder",
                                "name that folder on the command line"));
  }
  return notes;
}

/// The notes on the files of base classes that a change edits. The rules judge a directive only in
/// the recipe that has it.
std::vector<Finding> edited_base_classes(const FileTree& files, const Assignment& assignment,
                                         const std::vector<RecipeRef>& targets) {
  std::vector<Finding> notes;
  for (const std::string& path : *assignment.changed) {
    const auto is_its_repository = [&](const RecipeRef& target) {
      return !target.repository->is_lone() &&
             is_within(path, join_path(target.repository->root(), "build_systems"));
    };
    if (path.ends_with(".py") && files.kind(path) == FileKind::File &&
        std::ranges::any_of(targets, is_its_repository))
      notes.push_back(not_checked(
          relative_path(path), Location::of_path(path),
          "the directives and methods of this file were checked only for what they do to recipes",
          "--extend-select graph finds a package or a variant here that does not exist"));
  }
  return notes;
}

bool looks_up_packages(const Selection& selection) {
  return std::ranges::any_of(check_rules(), [&](const Rule* rule) {
    return (rule->reads_other_packages() || rule->info.topic == kConfigTopic) &&
           selection.enabled.contains(rule->info.name);
  });
}

/// Completes the result's account with all that is not about a single recipe or configuration.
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
    std::ranges::move(edited_base_classes(checker.workspace().files(), assignment, targets),
                      std::back_inserter(account));
  }

  if (!looks_up_packages(selection)) std::erase_if(account, is_builtin_note);
}

}  // namespace

RunResult CheckRun::examine(Checker& checker) {
  const CheckPlan& plan = request_.plan;
  const config::FoundConfiguration found = find_configuration(checker);
  RunResult result{.assignment = assignment(false)};
  const std::vector<RecipeRef>& targets = result.targets =
      checker.workspace().find_targets(plan.paths, [&](const std::string& path) {
        return plan.selection.excludes(path) || found.has_candidate_within(path);
      });
  std::vector<Finding> notes = repository_notes(targets, result.assignment, plan.spack_version);
  if (request_.change != nullptr) {
    result.add(check_change(checker, targets, found.origins, *request_.change));
  } else {
    result.add(checker.check(targets));
    result.add(check_configuration(checker, found.origins));
    add_graph_result(result, check_graph(checker, targets));
  }
  complete_account(checker, result.assignment, targets, found, result);
  std::ranges::move(notes, std::back_inserter(result.not_checked));
  return result;
}

}  // namespace spacklint
