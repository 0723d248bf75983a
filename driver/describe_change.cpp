#include "driver/describe_change.h"

#include <fmt/format.h>

#include <map>

#include "driver/check_graph.h"
#include "lint/base/parallel.h"
#include "lint/repo/fact_store.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// One recipe before and after a change. A pointer is null if that state lacks the recipe.
struct Pair {
  const RecipeRef* before = nullptr;
  const RecipeRef* after = nullptr;
};

std::vector<review::Change> compare(const Workspace& before, const Workspace& after,
                                    const Pair& pair, std::span<const std::string> changed_paths) {
  std::optional<RecipeView> was;
  std::optional<RecipeView> is;
  if (pair.before != nullptr)
    was.emplace(RecipeView{before.load(*pair.before), *pair.before->index});
  if (pair.after != nullptr) is.emplace(RecipeView{after.load(*pair.after), *pair.after->index});
  return review::changes_between(was ? &*was : nullptr, is ? &*is : nullptr, changed_paths);
}

/// Whether the change edits the recipe, a file that it imports, or a file in its folder.
bool is_touched(const Workspace& before, const Workspace& after, const Pair& pair,
                const std::vector<std::string>& changed) {
  if (pair.before == nullptr || pair.after == nullptr) return true;
  const std::string folder = join_path(parent_path(pair.after->path), "");
  const auto first = std::ranges::lower_bound(changed, folder);
  const auto code_of = [](const Workspace& workspace, const RecipeRef& target) {
    return workspace.facts().at(*target.repository, target.path).summary().code;
  };
  return (first != changed.end() && first->starts_with(folder)) ||
         code_of(before, *pair.before) != code_of(after, *pair.after);
}

}  // namespace

std::vector<review::Change> describe_change(const GitChange& change, CheckPlan plan) {
  // Without a cache on disk, a store in memory lets both states share the facts of unchanged
  // recipes.
  if (plan.store.store == nullptr) plan.store = {std::make_shared<Store>("")};
  Checker after(change.after(), plan);
  Checker before(change.before(), after);
  const std::vector<RecipeRef> targets =
      after.workspace().find_targets(plan.paths, after.workspace().plan().skipped);
  const std::vector<RecipeRef> former = before.workspace().find_former_targets(plan.paths);
  // Recipes are paired by name and namespace, so that a package whose folder has moved is still
  // matched.
  std::map<std::pair<std::string, std::string>, Pair> by_name;
  for (const bool is_later : {false, true}) {
    for (const RecipeRef& each : is_later ? targets : former) {
      if ((is_later ? after : before).workspace().files().kind(each.path) == FileKind::Missing ||
          plan.selection.excludes(each.path))
        continue;
      Pair* pair = &by_name[{each.name, each.repository->name_space()}];
      // Several repositories of one checkout may have the same namespace. The path then tells their
      // recipes apart.
      if ((is_later ? pair->after : pair->before) != nullptr)
        pair = &by_name[{each.name, each.path}];
      (is_later ? pair->after : pair->before) = &each;
    }
  }
  std::vector<Pair> pairs;
  pairs.reserve(by_name.size());
  for (const auto& [name, pair] : by_name) pairs.push_back(pair);
  std::vector<std::vector<review::Change>> results(pairs.size());
  parallel_for(pairs.size(), plan.jobs, [&](std::size_t i) {
    if (is_touched(before.workspace(), after.workspace(), pairs[i], change.paths()))
      results[i] = compare(before.workspace(), after.workspace(), pairs[i], change.paths());
  });

  std::vector<review::Change> changes;
  for (std::vector<review::Change>& each : results)
    std::ranges::move(each, std::back_inserter(changes));
  for (const std::string& path : change.paths()) {
    const auto has_it = [&](const RecipeRef& target) {
      return is_within(path, target.repository->root());
    };
    const auto lies_beside = [&](const RecipeRef& target) {
      return is_within(path, parent_path(target.path));
    };
    if (path.ends_with(".py") && file_name(path) != "package.py" &&
        std::ranges::any_of(targets, has_it) && std::ranges::none_of(targets, lies_beside))
      changes.push_back({std::string(file_name(path)),
                         "not-compared",
                         "has changed, and the methods in it were not compared",
                         Location::of_path(path),
                         {},
                         true});
  }
  for (const Finding& finding :
       check_graph_change(after, before, targets, change.paths()).findings) {
    if (finding.severity > Severity::Note)
      changes.push_back({finding.package,
                         "unsolvable",
                         "breaks concretization: " + finding.message,
                         finding.location,
                         {},
                         true});
  }
  after.workspace().save_store();
  return changes;
}

std::vector<review::Change> describe_difference(const FileTree& files, const CheckPlan& plan) {
  Checker checker(files, plan);
  std::vector<RecipeRef> both;
  for (const std::string& path : plan.paths) {
    const std::vector<RecipeRef> found = checker.workspace().find_targets({path});
    if (found.size() != 1)
      throw Error(fmt::format("{} holds {} recipes; name two single ones, or pass --since", path,
                              found.size()));
    both.push_back(found[0]);
  }
  return compare(checker.workspace(), checker.workspace(), {&both.front(), &both.back()}, {});
}

}  // namespace spacklint
