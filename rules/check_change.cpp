#include "rules/check_change.h"

#include "lint/base/strings.h"
#include "lint/repo/affected.h"
#include "lint/report/baseline.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// An earlier state of the files, with those of the further repositories that it had.
Workspace open_earlier(const FileTree& files, std::vector<std::string> lookup_repositories,
                       unsigned jobs) {
  std::erase_if(lookup_repositories, [&](const std::string& folder) {
    try {
      const Workspace attempt(files, {folder});
      return false;
    } catch (const Error&) {
      return true;
    }
  });
  return {files, lookup_repositories, jobs};
}

/// Those of the recipes at `paths` that existed, in a repository that could be used.
std::vector<Target> former_targets(Workspace& before, const std::set<std::string>& paths) {
  std::vector<Target> targets;
  for (const std::string& path : paths) {
    try {
      for (Target& target : before.find_targets({path})) targets.push_back(std::move(target));
    } catch (const Error&) {
      continue;
    }
  }
  return targets;
}

/// Takes the findings that `before` had out of `findings`, which come from `targets`.
void subtract_earlier(std::vector<Finding>& findings, const std::vector<Target>& targets,
                      Workspace& before, const GitChange& change, const Selection& selection) {
  if (findings.empty()) return;
  // Only a package that has findings, or that code may have moved out of, needs a second look.
  std::set<std::string> with_findings;
  for (const Finding& finding : findings) with_findings.insert(finding.package);
  std::set<std::string> paths;
  std::set<std::string> renamed;
  for (const Target& target : targets) {
    if (with_findings.contains(target.name)) paths.insert(target.path);
    if (before.files().kind(target.path) == FileKind::Missing) renamed.insert(target.name);
  }
  for (const std::string& path : change.paths()) {
    if (file_name(path) == "package.py") paths.insert(path);
  }
  const std::vector<Target> former = former_targets(before, paths);
  for (const Target& target : former) {
    if (change.after().kind(target.path) == FileKind::Missing) renamed.insert(target.name);
  }
  subtract_findings(findings, check_targets(before, former, selection).findings, renamed);
}

}  // namespace

CheckResult check_change(const Workspace& after, std::vector<Target> targets,
                         const Selection& selection, const GitChange& change,
                         const std::vector<std::string>& lookup_repositories) {
  Workspace before = open_earlier(change.before(), lookup_repositories, after.jobs());
  targets = affected_targets(std::move(targets), after, before, change.paths());
  CheckResult result = check_targets(after, targets, selection);
  subtract_earlier(result.findings, targets, before, change, selection);
  if (change.merged() != nullptr) {
    Workspace merged = open_earlier(*change.merged(), lookup_repositories, after.jobs());
    subtract_earlier(result.findings, targets, merged, change, selection);
  }
  return result;
}

}  // namespace spacklint
