#include "driver/shared_modules.h"

#include <filesystem>
#include <map>
#include <set>

#include "driver/run_rules.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/repo/layout.h"
#include "lint/repo/loader.h"
#include "lint/report/baseline.h"
#include "lint/report/not_checked.h"
#include "lint/source/path.h"
#include "rules/rule.h"

namespace spacklint {
namespace {

bool is_module(const DirectoryEntry& entry) {
  return entry.kind == FileKind::File && entry.name.ends_with(".py") && entry.name != "package.py";
}

std::string_view stem_of(std::string_view path) {
  const std::string_view name = file_name(path);
  return name.substr(0, name.rfind('.'));
}

/// Adds the Python modules below `folder` that are outside the repository's packages.
void add_modules(const FileTree& files, const Repository& repository, const std::string& folder,
                 std::vector<std::string>& modules) {
  const bool is_nested = folder != repository.root() && is_repository(files, folder);
  if (folder == repository.packages_directory() || is_nested) return;
  for (const DirectoryEntry& entry : files.list(folder)) {
    if (entry.name.starts_with('.')) continue;
    std::string path = join_path(folder, entry.name);
    if (entry.kind == FileKind::Directory) {
      // Links to folders are followed only from the root, so that none can lead round in a circle.
      if (!entry.is_link || folder == repository.root())
        add_modules(files, repository, path, modules);
    } else if (is_module(entry)) {
      modules.push_back(std::move(path));
    }
  }
}

std::vector<std::string> modules_of(const FileTree& files, const Repository& repository) {
  std::vector<std::string> modules;
  // The root of a repository of API 1 is often that of a whole project, with scripts of all kinds.
  const std::string& root = repository.root();
  add_modules(files, repository, repository.api() == 2 ? root : join_path(root, "build_systems"),
              modules);
  return modules;
}

/// The modules in the recipe's folder that it imports. The others there are scripts or test data.
std::vector<std::string> helpers_of(const RecipeRef& target) {
  static const Regex kImport(R"((?m)^\s*(?:from|import)\s.*)");
  const RepositoryFiles& files = target.repository->files();
  const std::string folder = parent_path(target.path);
  std::vector<std::string> helpers;
  for (const DirectoryEntry& entry : files.tree().list(folder)) {
    if (!is_module(entry)) continue;
    const std::string text = files.read(target.path).text;
    if (std::ranges::any_of(kImport.search_all(text), [&](const Regex::Groups& line) {
          return count_word(line[0], stem_of(entry.name)) > 0;
        }))
      helpers.push_back(join_path(folder, entry.name));
  }
  return helpers;
}

/// The repositories that the run is about. One that holds only base classes has no target.
std::vector<const Repository*> repositories_of(Workspace& workspace,
                                               const std::vector<std::string>& paths,
                                               const std::vector<RecipeRef>& targets) {
  std::vector<std::string> roots;
  for (const std::string& given : paths) {
    const std::string path = absolute_path(given);
    roots.push_back(enclosing_repository(workspace.files(), path));
    if (const Discovery* found = workspace.discover(path))
      roots.insert(roots.end(), found->repositories.begin(), found->repositories.end());
  }
  std::vector<const Repository*> repositories;
  for (const std::string& root : roots) {
    if (!root.empty()) repositories.push_back(&workspace.loader().repository(root));
  }
  for (const RecipeRef& target : targets) {
    if (!target.repository->is_lone() && !contains(repositories, target.repository))
      repositories.push_back(target.repository);
  }
  sort_unique(repositories);
  return repositories;
}

/// The rules that can judge a class whose subclasses supply its versions, variants and
/// dependencies.
RuleSet rules_on_base_classes() {
  RuleSet rules;
  for (const Rule* rule : check_rules()) {
    if (is_one_of(rule->info.topic, {"loading", "python", "types", "methods"}) ||
        is_one_of(
            rule->info.name,
            {"syntax-error", "invalid-suppression", "undefined-name", "misspelled-name",
             "invalid-directive", "unknown-keyword", "invalid-variant-default", "invalid-spec",
             "missing-sigil", "empty-version-range", "unknown-package", "unmatched-version",
             "unknown-variant", "unknown-variant-value", "variant-on-virtual"}))
      rules |= only_rule(rule->info.name);
  }
  // A mixin need not be a whole package.
  return rules & ~only_rule("invalid-class");
}

/// Adds the module's findings to `result`. Returns whether it has a package class to judge.
bool check_module(Checker& checker, const RecipeRef& module, CheckResult& result) {
  static const RuleSet kRules = rules_on_base_classes();
  const Selection& selection = checker.plan().selection;
  const RuleSet rules = rules_in(module.path, rules_on_recipes(selection), selection) & kRules;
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

/// The module's path from its repository's namespace on, which is the name of no package.
std::string name_of(const std::string& path, const Repository& repository) {
  const std::string inside = relative_path(path, repository.root());
  return repository.is_stand_in() ? inside : join_path(repository.name_space(), inside);
}

Finding note_on(const std::string& path, bool has_classes) {
  return not_checked(
      relative_path(path), Location::of_path(path),
      has_classes
          ? "the classes of this file were checked only for faults that do not depend on a subclass"
          : "the code of this file was checked only for what it does to recipes");
}

}  // namespace

std::vector<RecipeRef> find_shared_modules(Checker& checker, const std::vector<std::string>& paths,
                                           const std::vector<RecipeRef>& targets) {
  Workspace& workspace = checker.workspace();
  std::map<std::string, const Repository*> holders;
  const auto add = [&](const std::vector<std::string>& found, const Repository* repository) {
    for (const std::string& path : found) {
      const auto covers_it = [&](const std::string& given) {
        return is_within(path, absolute_path(given));
      };
      if (std::ranges::any_of(paths, covers_it) && !checker.plan().selection.excludes(path) &&
          !checker.plan().division.cedes(path))
        holders[path] = repository;
    }
  };
  for (const Repository* repository : repositories_of(workspace, paths, targets))
    add(modules_of(workspace.files(), *repository), repository);
  for (const RecipeRef& target : targets) {
    if (!target.repository->is_builtin()) add(helpers_of(target), target.repository);
  }
  // A file that a recipe is a link to has been checked in full.
  for (const RecipeRef& target : targets) {
    std::error_code missing;
    if (!holders.empty() && !target.repository->is_builtin())
      holders.erase(std::filesystem::canonical(target.path, missing));
  }
  std::vector<RecipeRef> modules;
  modules.reserve(holders.size());
  for (const auto& [path, repository] : holders) {
    modules.push_back(
        {name_of(path, *repository), path, repository, &workspace.index_of(*repository)});
  }
  return modules;
}

bool gets_a_verdict(const RecipeRef& module) {
  return !module.repository->is_builtin() && file_name(module.path) != "__init__.py";
}

std::vector<RecipeRef> counterparts_in(Checker& other, const std::vector<RecipeRef>& modules) {
  std::vector<RecipeRef> found;
  for (const RecipeRef& module : modules) {
    const Index* index = other.workspace().index_like(*module.repository);
    if (index != nullptr && other.workspace().files().kind(module.path) == FileKind::File)
      found.push_back({module.name, module.path, index->repositories().front(), index});
  }
  return found;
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

CheckResult check_changed_modules(Checker& after, const std::vector<RecipeRef>& modules,
                                  const GitChange& change) {
  CheckResult result = check_modules(after, modules);
  result.not_checked.clear();
  std::set<std::string> renamed;
  for (const RecipeRef& module : modules) {
    if (!contains(change.paths(), module.path)) continue;
    result.not_checked.push_back(note_on(module.path, contains(result.modules, module.name)));
    if (change.before().kind(module.path) == FileKind::Missing) renamed.insert(module.name);
  }
  if (result.findings.empty()) return result;
  Checker before(change.before(), after);
  std::vector<RecipeRef> former = counterparts_in(before, modules);
  // A module that the change deletes may be one that it has moved.
  for (const std::string& path : change.paths()) {
    const auto beside = std::ranges::find_if(modules, [&](const RecipeRef& module) {
      return is_within(path, module.repository->root());
    });
    if (!path.ends_with(".py") || file_name(path) == "package.py" || beside == modules.end() ||
        change.after().kind(path) != FileKind::Missing)
      continue;
    const RecipeRef deleted{name_of(path, *beside->repository), path, beside->repository};
    renamed.insert(deleted.name);
    std::ranges::move(counterparts_in(before, {deleted}), std::back_inserter(former));
  }
  subtract_findings(result.findings, check_modules(before, former).findings, renamed);
  return result;
}

}  // namespace spacklint
