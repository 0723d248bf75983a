#include "lint/source/path.h"
#include "rules/rule.h"

namespace spacklint::rules::unused_patch_file {
namespace {

bool may_apply(const Recipe& recipe, const std::string& name) {
  // A method may apply the patch file itself, either by its name or by searching the recipe's
  // folder.
  const auto in_code = [&](std::string_view part) {
    return std::ranges::any_of(recipe.syntax->nodes(), [&](const python::Node& node) {
      const bool is_text = node.kind == python::Kind::String ||
                           node.kind == python::Kind::Characters || node.kind == python::Kind::Name;
      return is_text && contains(recipe.syntax->text(node), part);
    });
  };
  return std::ranges::any_of(
             recipe.patches,
             [&](const auto* patch) { return file_name(patch->location->value) == name; }) ||
         !recipe.knows(kPatches) || in_code(name) || in_code("package_dir") || in_code("__file__");
}

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  if (subject.repository.is_stand_in()) return;
  for (const DirectoryEntry& entry : subject.listing()) {
    const std::string& name = entry.name;
    if ((!name.ends_with(".patch") && !name.ends_with(".diff")) || may_apply(recipe, name) ||
        std::ranges::any_of(subject.importers(),
                            [&](const Recipe* other) { return may_apply(*other, name); })) {
      continue;
    }
    Finding& finding = subject.report_file(join_path(parent_path(recipe.file->path()), name),
                                           fmt::format("the recipe never applies {}", name),
                                           "add a patch() for it, or remove the file");
    finding.cause = recipe.name;
    finding.is_left_over = true;
    // Only a comment can still name the file.
    if (!subject.repository.is_builtin() && contains(recipe.file->text(), name))
      finding.severity = Severity::Note;
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "unused-patch-file",
                                   .topic = "declarations",
                                   .severity = Severity::Warning,
                                   .summary = "A patch file that the recipe never applies",
                                   .explanation = R"(
A `.patch` or `.diff` file lies beside the recipe, and neither the recipe nor a subclass names
the file. At a site it counts as a [leftover](repositories.md#leftovers). It is always a note there if a
comment names the file, since a `patch()` that is commented out is kept on purpose.)"},
                          .check = check};

}  // namespace spacklint::rules::unused_patch_file
