#include "lint/recipe/module.h"
#include "lint/source/path.h"
#include "rules/rule.h"

namespace spacklint::rules::missing_patch_file {
namespace {

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  // A recipe outside a repository may have been copied without its patches.
  if (subject.repository.is_stand_in()) return;
  const FileTree& files = subject.files();
  for (const PatchDirective* patch : recipe.patches) {
    const std::string_view name = patch->location->value;
    if (!recipe.owns(*patch) || patch->is_remote() || name.starts_with('/') || !patch->certain)
      continue;
    const auto is_it = [&](const DirectoryEntry& entry) { return entry.name == name; };
    if (std::ranges::any_of(subject.listing(), is_it)) continue;
    // Spack also looks in the folders of the base classes.
    const python::Class& cls = recipe.evaluated->any();
    const bool exists =
        cls.has_unknown_base || std::ranges::any_of(cls.order, [&](const python::Class* above) {
          const SourceFile& file = above->scope.tree->file();
          return !is_standard_file(file) &&
                 files.kind(absolute_path(join_path(parent_path(file.path()), name))) !=
                     FileKind::Missing;
        });
    if (exists) continue;
    Suggester suggester(name);
    for (const DirectoryEntry& entry : subject.listing()) suggester.consider(entry.name);
    subject.report(*patch->location, patch->site,
                   fmt::format("there is no file '{}' beside the recipe", name),
                   did_you_mean(suggester.best()));
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "missing-patch-file",
     .topic = "declarations",
     .summary = "A patch whose file is not there",
     .explanation = R"(Spack fails to load the recipe. Often the file was not added to git.)",
     .wrong = R"(patch("fix-biuld.patch"))",
     .right = R"(patch("fix-build.patch"))"},
    check};

}  // namespace spacklint::rules::missing_patch_file
