#include "driver/check_graph.h"

#include <algorithm>
#include <map>

#include <set>
#include "lint/audit/audit.h"
#include "lint/base/fault_report.h"
#include "lint/base/strings.h"

#include "lint/report/not_checked.h"
#include "lint/report/suppressions.h"
#include "lint/source/path.h"
#include "rules/graph_subject.h"
#include "rules/rule.h"

namespace spacklint {
namespace {

bool solves_graph(const Selection& selection) {
  return std::ranges::any_of(check_rules(), [&](const Rule* rule) {
    return rule->takes<GraphSubject>() && selection.enabled.contains(rule->info.name);
  });
}

/// The names of the targets to solve for, by their index, in the order of the targets.
std::vector<std::pair<const Index*, std::vector<std::string>>> names_by_index(
    const std::vector<RecipeRef>& targets, const Selection& selection) {
  std::vector<std::pair<const Index*, std::vector<std::string>>> groups;
  if (!solves_graph(selection)) return groups;
  for (const RecipeRef& target : targets) {
    if (selection.excludes(target.path) || target.repository->is_lone()) continue;
    if (groups.empty() || groups.back().first != target.index) groups.push_back({target.index, {}});
    groups.back().second.push_back(target.name);
  }
  return groups;
}

std::vector<Finding> word_faults(const Index& index, const Selection& selection,
                                 const PackageFacts& recipe,
                                 std::vector<const audit::Fault*> faults) {
  const std::string& path = recipe.file->path();
  if (selection.excludes(path)) return {};
  GraphSubject subject(recipe, index, std::move(faults));
  for (const Rule* rule : check_rules()) {
    if (rule->takes<GraphSubject>() && selection.runs(rule->info.name, path))
      rule->run_as<GraphSubject>(subject);
  }
  std::vector<Finding> findings = subject.take_findings();
  Suppressions(python::parse(*recipe.file).tree.get()).filter(findings);
  return findings;
}

/// Whether the graph's `finding` adds nothing: it breaks no dependents, and another rule reports an
/// error on the same line.
bool is_repeat(const Finding& finding, const std::vector<Finding>& others) {
  const auto is_here = [&](const Location& place) {
    return place.path == finding.location.path && place.begin.line <= finding.location.end.line &&
           place.end.line >= finding.location.begin.line;
  };
  return contains(finding.details, std::pair<std::string, std::string>("dependents", "0")) &&
         std::ranges::any_of(others, [&](const Finding& other) {
           return other.severity == Severity::Error && is_here(other.location);
         });
}

void add_audit(const audit::Audit& audit, const Index& index, const Selection& selection,
               CheckResult& result) {
  std::map<const PackageFacts*, std::vector<const audit::Fault*>> by_recipe;
  for (const audit::Fault& fault : audit.faults) by_recipe[fault.recipe].push_back(&fault);
  for (auto& [recipe, faults] : by_recipe) {
    std::ranges::move(word_faults(index, selection, *recipe, std::move(faults)),
                      std::back_inserter(result.findings));
  }
  finalize(result.findings);
  result.coverage.add({.claims = audit.claims, .undecided_claims = audit.undecided});
}

/// The packages of the indexes whose own `package.py` is among `changed`.
std::vector<std::string> touched_packages(std::initializer_list<const Index*> indexes,
                                          const std::vector<std::string>& changed) {
  std::vector<std::string> names;
  for (const Index* index : indexes) {
    for (const Repository* repository : index->repositories()) {
      for (const std::string& path : changed) {
        const std::string folder(file_name(parent_path(path)));
        if (repository->recipe_in(folder) == path)
          names.push_back(repository->package_name(folder));
      }
    }
  }
  return names;
}

/// The index that held the packages `names` of the repository `own` before the change, even if the
/// change has moved their folder or given it a `repo.yaml`. Null if the packages are all new.
const Index* former_index(Workspace& before, const FileTree& after, const Repository& own,
                          const std::vector<std::string>& names,
                          const std::vector<std::string>& changed) {
  if (const Index* index = before.index_like(own)) return index;
  std::vector<std::string> paths;
  paths.reserve(names.size());
  for (const std::string& name : names) paths.push_back(own.recipe_path(name));
  // Folder names are compared with `_` and `-` as equal, since a move to another package API
  // respells them.
  const auto spelling = [](const std::string& path) {
    return replace_all(file_name(parent_path(path)), "_", "-");
  };
  std::set<std::string> folders;
  for (const std::string& path : paths) folders.insert(spelling(path));
  std::ranges::copy_if(changed, std::back_inserter(paths), [&](const std::string& path) {
    return file_name(path) == "package.py" && folders.contains(spelling(path)) &&
           after.kind(path) == FileKind::Missing;
  });
  // A site may have moved several folders with the same packages. The old folder whose path ends
  // most like the new one is tried first.
  const std::string& root = own.packages_directory();
  const auto shared_ending = [&](const std::string& path) {
    const std::string folder = parent_path(parent_path(path));
    return std::mismatch(root.rbegin(), root.rend(), folder.rbegin(), folder.rend()).first -
           root.rbegin();
  };
  std::ranges::stable_sort(paths, std::greater(), shared_ending);
  for (const std::string& path : paths) {
    if (before.files().kind(path) != FileKind::File) continue;
    for (const RecipeRef& former : before.find_former_targets({path})) {
      if (!former.repository->is_lone()) return former.index;
    }
  }
  return nullptr;
}

}  // namespace

std::vector<Finding> unsolved_notes(const std::vector<RecipeRef>& targets,
                                    const Selection& selection) {
  std::vector<Finding> notes;
  if (!solves_graph(selection)) return notes;
  for (const RecipeRef& target : targets) {
    if (!target.repository->is_lone() || selection.excludes(target.path)) continue;
    notes.push_back(not_checked(
        target.name, Location::of_path(target.path),
        fmt::format("the graph of {} was not solved, because its recipe is in no repository",
                    target.name)));
  }
  return notes;
}

CheckResult check_graph(Checker& checker, const std::vector<RecipeRef>& targets) {
  const CheckPlan& plan = checker.plan();
  CheckResult result;
  for (const auto& [index, names] : names_by_index(targets, plan.selection)) {
    const Activity activity("solving the graph of", index->repositories().front()->root());
    const solve::Catalog catalog(*index, checker.workspace().target_of(*index),
                                 checker.plan().store);
    add_audit(audit::audit_packages(catalog, names, plan.jobs), *index, plan.selection, result);
  }
  return result;
}

CheckResult check_graph_change(Checker& after, Checker& before,
                               const std::vector<RecipeRef>& targets,
                               const std::vector<std::string>& changed) {
  const CheckPlan& plan = after.plan();
  CheckResult result;
  for (const auto& [of_targets, names] : names_by_index(targets, plan.selection)) {
    const Repository& own = *of_targets->repositories().front();
    const Activity activity("solving the graph for a change to", own.root());
    const Index* index = after.workspace().index_like(own);
    if (index == nullptr) continue;
    const solve::Catalog catalog(*index, after.workspace().target_of(*index), after.plan().store);
    const Index* earlier =
        former_index(before.workspace(), after.workspace().files(), own, names, changed);
    if (earlier == nullptr) {
      add_audit(audit::audit_packages(catalog, names, plan.jobs), *index, plan.selection, result);
      continue;
    }
    const solve::Catalog former(*earlier, before.workspace().target_of(*earlier),
                                before.plan().store);
    add_audit(audit::audit_change(former, catalog, names,
                                  touched_packages({index, earlier}, changed), plan.jobs),
              *index, plan.selection, result);
  }
  return result;
}

void add_graph_result(CheckResult& result, CheckResult graph) {
  std::erase_if(graph.findings,
                [&](const Finding& each) { return is_repeat(each, result.findings); });
  std::ranges::move(graph.findings, std::back_inserter(result.findings));
  sort_by_place(result.findings);
  result.coverage.add(graph.coverage);
}

}  // namespace spacklint
