#include "driver/shared_modules.h"

#include <fmt/format.h>

#include <filesystem>
#include <map>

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
  return entry.kind == FileKind::File && !entry.is_link && entry.name.ends_with(".py") &&
         entry.name != "package.py";
}

std::string_view stem_of(std::string_view path) {
  const std::string_view name = file_name(path);
  return name.substr(0, name.rfind('.'));
}

/// Adds the Python modules below `folder` that are outside the repository's packages.
void add_modules(const FileTree& files, const Repository& repository, const std::string& folder,
                 std::vector<std::string>& modules) {
  if (folder == repository.packages_directory()) return;
  for (const DirectoryEntry& entry : files.list(folder)) {
    if (entry.is_link || entry.name.starts_with('.')) continue;
    std::string path = join_path(folder, entry.name);
    if (entry.kind == FileKind::Directory) {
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

bool is_assigned(const Assignment& assignment, const std::string& path) {
  if (assignment.changed != nullptr) return contains(*assignment.changed, path);
  // Many repositories have an empty `__init__.py`, so only an edit of one is worth a note.
  return file_name(path) != "__init__.py" &&
         std::ranges::any_of(assignment.paths, [&](const auto& given) {
           return is_within(path, absolute_path(given));
         });
}

/// The repositories that the run is about. One that holds only base classes has no target.
std::vector<const Repository*> repositories_of(Workspace& workspace, const Assignment& assignment,
                                               const std::vector<RecipeRef>& targets) {
  std::vector<std::string> roots;
  for (const std::string& given : assignment.paths) {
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
    if (is_one_of(rule->info.topic, {"python", "types", "methods"}) ||
        is_one_of(rule->info.name,
                  {"syntax-error", "newer-syntax", "undefined-name", "invalid-spec",
                   "misspelled-name", "missing-sigil", "unknown-variant"}))
      rules |= only_rule(rule->info.name);
  }
  return rules;
}

struct ModuleResult {
  std::vector<Finding> findings;
  bool has_classes = false;
};

ModuleResult check_module(Checker& checker, const RecipeRef& module) {
  static const RuleSet kRules = rules_on_base_classes();
  const Selection& selection = checker.plan().selection;
  const RuleSet rules = rules_in(module.path, rules_on_recipes(selection), selection) & kRules;
  const Loader::Draft draft = checker.workspace().loader().draft(*module.repository, module.path);
  ModuleResult result{.has_classes = !draft.recipe.problem};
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
  // A module that does not parse may be a script for another Python, unless it imports Spack.
  if (draft.module->problem() && is_like_recipe(module.path, draft.file->text()))
    run(nullptr, rules & only_rule("syntax-error"));
  for (const EvaluatedClass* cls : draft.module->classes()) run(cls, rules);
  finalize(result.findings);
  return result;
}

}  // namespace

std::vector<RecipeRef> find_shared_modules(Checker& checker, const Assignment& assignment,
                                           const std::vector<RecipeRef>& targets) {
  Workspace& workspace = checker.workspace();
  std::map<std::string, const Repository*> holders;
  const auto add = [&](const std::vector<std::string>& paths, const Repository* repository) {
    for (const std::string& path : paths) {
      if (is_assigned(assignment, path) && !checker.plan().selection.excludes(path) &&
          !checker.plan().division.cedes(path))
        holders[path] = repository;
    }
  };
  for (const Repository* repository : repositories_of(workspace, assignment, targets)) {
    if (!repository->is_builtin() || assignment.changed != nullptr)
      add(modules_of(workspace.files(), *repository), repository);
  }
  for (const RecipeRef& target : targets) {
    if (!target.repository->is_builtin()) add(helpers_of(target), target.repository);
  }
  // A file that a recipe is a link to has been checked in full.
  for (const RecipeRef& target : targets) {
    std::error_code missing;
    if (!holders.empty()) holders.erase(std::filesystem::canonical(target.path, missing));
  }
  std::vector<RecipeRef> modules;
  modules.reserve(holders.size());
  for (const auto& [path, repository] : holders) {
    // The name has a dot, so that it is no package's.
    modules.push_back(
        {std::string(file_name(path)), path, repository, &workspace.index_of(*repository)});
  }
  return modules;
}

CheckResult check_shared_modules(Checker& checker, const std::vector<RecipeRef>& modules,
                                 const GitChange* change) {
  CheckResult result;
  std::optional<Checker> before;
  for (const RecipeRef& module : modules) {
    // Spack's own tests cover the build systems of the builtin repository.
    ModuleResult found =
        module.repository->is_builtin() ? ModuleResult() : check_module(checker, module);
    if (change != nullptr && !found.findings.empty() &&
        change->before().kind(module.path) == FileKind::File) {
      if (!before) before.emplace(change->before(), checker);
      if (const Index* index = before->workspace().index_like(*module.repository)) {
        const RecipeRef was{module.name, module.path, index->repositories().front(), index};
        subtract_findings(found.findings, check_module(*before, was).findings);
      }
    }
    result.coverage.modules += found.has_classes ? 1 : 0;
    std::ranges::move(found.findings, std::back_inserter(result.findings));
    result.not_checked.push_back(not_checked(
        relative_path(module.path), Location::of_path(module.path),
        found.has_classes ? "the classes of this file were checked only for faults that do not "
                            "depend on a subclass"
                          : "the code of this file was checked only for what it does to recipes",
        "--extend-select graph finds more of its faults"));
  }
  return result;
}

}  // namespace spacklint
