#include "rules/rule.h"

namespace spacklint::rules::invalid_directive {
namespace {

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  for (const Misuse* misuse : recipe.misuses) {
    if (misuse->kind == Misuse::Kind::Invalid && misuse->place.file == recipe.file)
      subject.report(misuse->place,
                     fmt::format("Spack rejects this {}(): {}", misuse->directive, misuse->detail));
  }
  for (const PatchDirective* patch : recipe.patches) {
    if (recipe.owns(*patch) && patch->is_remote() && patch->argument("sha256") == nullptr &&
        !patch->when.partly_unknown && recipe.dialect != Dialect::Early) {
      subject.report(patch->site, "Spack rejects this patch(): one from a URL needs a sha256");
    }
  }
}

}  // namespace

extern const Rule rule = {{.name = "invalid-directive",
                           .topic = "declarations",
                           .summary = "A directive that Spack rejects",
                           .explanation = R"(
The recipe does not load: an argument is missing or one too many, a dependency type or a policy does
not exist, a version has a character that none may have or stands in `with when`, or a patch from a
URL has no checksum.)",
                           .wrong = R"(depends_on("python", type=("build", "runtime")))",
                           .right = R"(depends_on("python", type=("build", "run")))"},
                          check};

}  // namespace spacklint::rules::invalid_directive
