#include "driver/check_change.h"

#include "driver/check_graph.h"
#include "lint/base/strings.h"
#include "lint/repo/affected.h"
#include "lint/report/baseline.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// An earlier state of the files, with those of the further repositories that it had.
Checker open_earlier(const FileTree& files, CheckPlan plan) {
  std::erase_if(plan.lookup_repositories, [&](const std::string& folder) {
    try {
      const Workspace attempt(files, {folder});
      return false;
    } catch (const Error&) {
      return true;
    }
  });
  return {files, std::move(plan)};
}

/// Those of the recipes at `paths` that existed, in a repository that could be used.
std::vector<RecipeRef> former_targets(Workspace& before, const std::set<std::string>& paths) {
  std::vector<RecipeRef> targets;
  for (const std::string& path : paths) {
    try {
      for (RecipeRef& target : before.find_targets({path})) targets.push_back(std::move(target));
    } catch (const Error&) {
      continue;
    }
  }
  return targets;
}

/// Takes the findings that `before` had out of `findings`, which come from `targets`.
void subtract_earlier(std::vector<Finding>& findings, const std::vector<RecipeRef>& targets,
                      Checker& earlier, const GitChange& change) {
  if (findings.empty()) return;
  Workspace& before = earlier.workspace();
  // Only a package that has findings, or that code may have moved out of, needs a second look.
  std::set<std::string> with_findings;
  for (const Finding& finding : findings) with_findings.insert(finding.package);
  std::set<std::string> paths;
  std::set<std::string> renamed;
  for (const RecipeRef& target : targets) {
    if (with_findings.contains(target.name)) paths.insert(target.path);
    if (before.files().kind(target.path) == FileKind::Missing) renamed.insert(target.name);
  }
  for (const std::string& path : change.paths()) {
    if (file_name(path) == "package.py") paths.insert(path);
  }
  const std::vector<RecipeRef> former = former_targets(before, paths);
  for (const RecipeRef& target : former) {
    if (change.after().kind(target.path) == FileKind::Missing) renamed.insert(target.name);
  }
  subtract_findings(findings, earlier.check(former).findings, renamed);
}

}  // namespace

CheckResult check_change(Checker& after, const std::vector<RecipeRef>& targets,
                         const GitChange& change) {
  // Earlier states read the cache, but do not write it: it holds one result a recipe.
  Checker before = open_earlier(change.before(), after.plan());
  const std::vector<RecipeRef> affected =
      affected_targets(targets, after.workspace(), before.workspace(), change.paths());
  CheckResult result = after.check(affected);
  subtract_earlier(result.findings, affected, before, change);
  CheckResult graph = check_graph_change(after, before, targets, change.paths());
  if (change.merged() != nullptr) {
    Checker merged = open_earlier(*change.merged(), after.plan());
    subtract_earlier(result.findings, affected, merged, change);
    if (!graph.findings.empty()) {
      subtract_findings(graph.findings,
                        check_graph_change(merged, before, targets, change.paths()).findings);
    }
  }
  add_graph_result(result, std::move(graph));
  return result;
}

}  // namespace spacklint
