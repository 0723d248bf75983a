#include "driver/check_modules.h"

#include <set>

#include "driver/run_rules.h"
#include "lint/base/strings.h"
#include "lint/repo/layout.h"
#include "lint/repo/loader.h"
#include "lint/report/baseline.h"
#include "lint/report/not_checked.h"
#include "lint/source/path.h"
#include "rules/rule.h"

namespace spacklint {
namespace {

/// Adds the module's findings to `result`. Returns whether it has a package class to judge.
bool check_module(Checker& checker, const RecipeRef& module, CheckResult& result) {
  const Selection& selection = checker.plan().selection;
  const RuleSet rules =
      rules_in(module.path, rules_on_recipes(selection), selection) & rules_on_base_classes();
  const Loader::Draft draft = checker.workspace().loader().draft(*module.repository, module.path);
  const auto run = [&](const EvaluatedClass* cls, const RuleSet& chosen) {
    Recipe recipe = draft.module->recipe_of(cls);
    recipe.name = module.name;
    recipe.is_base_class = true;
    // The rules on variants look at the subclasses' too, so only the other facts are unknown.
    recipe.unknown |= kEveryFact & ~kVariants;
    for (Finding& finding :
         run_rules(module, *module.index, recipe, chosen, selection.known).findings) {
      // A fix is verified by checking one recipe, which would not show what it does to the others.
      finding.fix.reset();
      result.findings.push_back(std::move(finding));
    }
  };
  // A file that does not parse may be a script for another Python, unless it imports Spack or is a
  // recipe's helper.
  if (draft.module->problem() && (is_like_recipe(module.path, draft.file->text()) ||
                                  is_within(module.path, module.repository->packages_directory())))
    run(nullptr, rules & only_rule("syntax-error"));
  for (const EvaluatedClass* cls : draft.module->classes()) run(cls, rules);
  return !draft.recipe.problem;
}

Finding note_on(const std::string& path, bool has_classes) {
  return not_checked(
      relative_path(path), Location::of_path(path),
      has_classes
          ? "the classes of this file were checked only for faults that do not depend on a subclass"
          : "the code of this file was checked only for what it does to recipes");
}

}  // namespace

bool gets_a_verdict(const RecipeRef& module) {
  return !module.repository->is_builtin() && file_name(module.path) != "__init__.py";
}

CheckResult check_modules(Checker& checker, const std::vector<RecipeRef>& modules) {
  CheckResult result;
  for (const RecipeRef& module : modules) {
    if (module.repository->is_builtin()) continue;
    const bool has_classes = check_module(checker, module, result);
    if (has_classes) result.modules.push_back(module.name);
    if (has_classes || gets_a_verdict(module))
      result.not_checked.push_back(note_on(module.path, has_classes));
  }
  finalize(result.findings);
  return result;
}

std::vector<Finding> notes_on_edited(const std::vector<RecipeRef>& modules,
                                     const CheckResult& checked, const GitChange& change) {
  std::vector<Finding> notes;
  for (const RecipeRef& module : modules) {
    if (contains(change.paths(), module.path))
      notes.push_back(note_on(module.path, contains(checked.modules, module.name)));
  }
  return notes;
}

void subtract_earlier_modules(std::vector<Finding>& findings, const std::vector<RecipeRef>& modules,
                              Checker& earlier, const GitChange& change) {
  if (findings.empty()) return;
  std::set<std::string> renamed;
  for (const RecipeRef& module : modules) {
    if (earlier.workspace().files().kind(module.path) == FileKind::Missing)
      renamed.insert(module.name);
  }
  std::vector<RecipeRef> former = modules;
  // A module that the change deletes may be one that it has moved.
  for (const std::string& path : change.paths()) {
    const auto beside = std::ranges::find_if(modules, [&](const RecipeRef& module) {
      return is_within(path, module.repository->root());
    });
    if (!path.ends_with(".py") || file_name(path) == "package.py" || beside == modules.end() ||
        change.after().kind(path) != FileKind::Missing)
      continue;
    former.push_back({module_name(path, *beside->repository), path, beside->repository});
    renamed.insert(former.back().name);
  }
  subtract_findings(findings, check_modules(earlier, counterparts_in(earlier, former)).findings,
                    renamed);
}

}  // namespace spacklint
