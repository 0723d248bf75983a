#include "lint/source/path.h"
#include "rules/rule.h"

namespace spacklint::rules::missing_recipe {
namespace {

void check(Subject& subject) {
  const FileTree& files = subject.files();
  if (!subject.recipe.problem || files.kind(subject.recipe.file->path()) != FileKind::Missing)
    return;
  // A folder with only compiled Python files is not reported. Git leaves one behind when it removes
  // a package that Spack had loaded.
  const auto is_left_over = [](const DirectoryEntry& entry) {
    return entry.name == "__pycache__" || entry.name.ends_with(".pyc");
  };
  const auto entries = files.list(parent_path(subject.recipe.file->path()));
  if (std::all_of(entries.begin(), entries.end(), is_left_over)) return;
  Finding& finding =
      subject.report({subject.recipe.file, {}},
                     fmt::format("the folder of {} has no package.py", subject.recipe.name),
                     "add the recipe, or remove the folder");
  const auto may_be_the_recipe = [&](const DirectoryEntry& entry) {
    const std::string name = to_lower(entry.name);
    return !is_left_over(entry) &&
           (entry.kind != FileKind::File || contains(name, ".py") || contains(name, "package"));
  };
  finding.is_left_over = std::ranges::none_of(entries, may_be_the_recipe);
}

}  // namespace

extern const Rule rule = {{.name = "missing-recipe",
                           .topic = kFilesTopic,
                           .summary = "A package folder without a `package.py`",
                           .explanation = R"(
Spack does not see the package. A folder that holds nothing but Python's compiled files is passed over.
At a site, one with no subfolder and nothing that may be a misnamed recipe is a
[leftover](repositories.md#leftovers).)"},
                          check};

}  // namespace spacklint::rules::missing_recipe
