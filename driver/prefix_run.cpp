#include "driver/prefix_run.h"

#include "installed/install_tree.h"
#include "lint/base/parallel.h"
#include "lint/repo/loader.h"
#include "lint/report/not_checked.h"
#include "lint/source/path.h"
#include "rules/prefix_subject.h"

namespace spacklint {
namespace {

struct Installed {
  std::string prefix;
  /// The installed concrete spec. Empty if it cannot be read, or if the package is skipped.
  std::optional<ConcreteGraph> graph{};
  /// The installed package's recipe, if one of the run's repositories has it.
  std::optional<RecipeRef> recipe{};
  std::vector<Finding> findings{};
};

/// Finds the recipe that has both the name and the namespace of the installed package. A recipe of
/// that name in another namespace does not count.
std::optional<RecipeRef> recipe_at_hand(const ConcreteNode& package, const Index& index,
                                        Workspace& workspace) {
  for (const Repository* repository : index.repositories()) {
    if (repository->name_space() == package.name_space && repository->has_package(package.name))
      return workspace.target_for(repository->recipe_path(package.name));
  }
  return std::nullopt;
}

std::vector<Finding> judge(const Installed& each, const Workspace& workspace, const Index& index,
                           const installed::LibrarySearch& search, const Rules& rules) {
  const Activity activity("checking", each.prefix);
  const auto judge_with = [&](const Recipe* recipe, const Index& packages) {
    return judge_installation({each.prefix, {*each.graph, recipe, packages}, search}, rules);
  };
  if (each.recipe) return judge_with(&workspace.load(*each.recipe), *each.recipe->index);
  const std::string copy = installed::kept_recipe(each.prefix, each.graph->nodes.front());
  if (copy.empty()) return judge_with(nullptr, index);
  const DiskTree disk;
  const Repository stand_in(disk, parent_path(copy), parent_path(parent_path(copy)));
  const auto draft = workspace.loader().draft(stand_in, copy);
  return judge_with(&draft.recipe, index);
}

}  // namespace

std::vector<Finding> judge_installation(const installed::Installation& installation,
                                        const Rules& rules) {
  std::vector<Finding> findings = apply_rules(rules, PrefixSubject(installation));
  findings.insert(findings.end(), installation.notes.begin(), installation.notes.end());
  return findings;
}

Finding unread_prefix(const std::string& prefix, const Error& error) {
  return failed_to_check(std::string(file_name(prefix)), Location::of_path(prefix),
                         fmt::format("this prefix was not checked, because {}", error.what()));
}

void merge_installations(std::vector<Finding>& findings) {
  // The most severe findings come first, so that merging never keeps a note in place of an error.
  std::ranges::stable_sort(findings, std::greater(), &Finding::severity);
  std::map<std::string, std::size_t> counts;
  std::erase_if(findings, [&](const Finding& finding) {
    return !is_not_checked(finding) && ++counts[identity_key(finding)] > 1;
  });
  for (Finding& finding : findings) {
    if (const std::size_t count = counts[identity_key(finding)]; count > 1)
      finding.details.emplace_back("installations", std::to_string(count));
  }
}

RunResult PrefixRun::examine(Checker& checker) {
  Workspace& workspace = checker.workspace();
  const CheckPlan& plan = request_.plan;
  // The named folders are install prefixes and hold no recipes. The paths are cleared, so that they
  // get no notes on unchecked recipes.
  RunResult result{.assignment = assignment(false)};
  result.assignment.paths.clear();
  std::vector<Installed> all;
  for (std::string& prefix : installed::find_prefixes(folders_, result.not_checked))
    all.push_back({std::move(prefix)});
  const auto for_each = [&](const std::function<void(Installed&)>& work) {
    parallel_for(all.size(), workspace.jobs(), [&](std::size_t i) {
      try {
        work(all[i]);
      } catch (const Error& error) {
        all[i].graph.reset();
        all[i].findings = {unread_prefix(all[i].prefix, error)};
      }
    });
  };
  for_each([](Installed& each) { each.graph = installed::read_installed_spec(each.prefix); });

  const Index& index = workspace.index_around(plan.paths, {});
  untouched = 0;
  std::map<std::pair<std::string, std::string>, std::optional<RecipeRef>> recipes;
  for (Installed& each : all) {
    if (!each.graph) continue;
    const ConcreteNode& package = each.graph->nodes.front();
    const auto [known, is_new] = recipes.try_emplace({package.name_space, package.name});
    if (is_new) known->second = recipe_at_hand(package, index, workspace);
    each.recipe = known->second;
    if (request_.change != nullptr &&
        !(each.recipe && result.assignment.concerns(parent_path(each.recipe->path)))) {
      ++untouched;
      each.graph.reset();
    } else if (each.recipe && plan.selection.excludes(each.recipe->path)) {
      each.findings = {
          not_checked(each.recipe->name, Location::of_path(each.prefix),
                      "this prefix was not checked, because the settings exclude its recipe")};
      each.graph.reset();
    }
  }
  const installed::LibrarySearch search;
  const Rules rules = rules_to_run();
  progress_.expect(all.size());
  for_each([&](Installed& each) {
    if (each.graph) each.findings = judge(each, workspace, index, search, rules);
    progress_.advance();
    progress_.show();
  });
  progress_.clear();

  std::vector<Finding> findings;
  for (Installed& each : all) {
    std::ranges::move(each.findings, std::back_inserter(findings));
    if (!each.graph) continue;
    result.packages.push_back(each.graph->nodes.front().name);
    const bool has_fix =
        std::any_of(findings.end() - std::ssize(each.findings), findings.end(),
                    [](const Finding& finding) { return finding.fix.has_value(); });
    if (has_fix && each.recipe && contains(plan.paths, each.recipe->repository->root()))
      result.targets.push_back(*each.recipe);
  }
  judged = result.packages.size();
  sort_unique(result.packages);
  std::ranges::sort(result.targets, {}, &RecipeRef::path);
  merge_installations(findings);
  screen(workspace, std::move(findings), result);
  return result;
}

}  // namespace spacklint
