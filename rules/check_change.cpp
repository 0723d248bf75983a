#include "rules/check_change.h"

#include "lint/base/strings.h"
#include "lint/repo/affected.h"
#include "lint/report/baseline.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

bool holds_repository(const FileTree& files, const std::string& folder) {
  try {
    Workspace(files, {folder});
    return true;
  } catch (const Error&) {
    return false;
  }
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

}  // namespace

CheckResult check_change(const Workspace& after, std::vector<Target> targets,
                         const Selection& selection, const GitChange& change,
                         std::vector<std::string> lookup_repositories) {
  std::erase_if(lookup_repositories, [&](const std::string& folder) {
    return !holds_repository(change.before(), folder);
  });
  Workspace before(change.before(), lookup_repositories, after.jobs());
  targets = affected_targets(std::move(targets), after, before, change.paths());
  CheckResult result = check_targets(after, targets, selection);
  if (result.findings.empty()) return result;

  // Only a package that has findings, or that code may have moved out of, needs a second look.
  std::set<std::string> with_findings;
  for (const Finding& finding : result.findings) with_findings.insert(finding.package);
  std::set<std::string> paths;
  std::set<std::string> renamed;
  for (const Target& target : targets) {
    if (with_findings.contains(target.name)) paths.insert(target.path);
    if (change.before().kind(target.path) == FileKind::Missing) renamed.insert(target.name);
  }
  for (const std::string& path : change.paths()) {
    if (file_name(path) == "package.py") paths.insert(path);
  }
  const std::vector<Target> former = former_targets(before, paths);
  for (const Target& target : former) {
    if (after.files().kind(target.path) == FileKind::Missing) renamed.insert(target.name);
  }
  subtract_findings(result.findings, check_targets(before, former, selection).findings, renamed);
  return result;
}

}  // namespace spacklint
