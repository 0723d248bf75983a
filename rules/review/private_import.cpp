#include "lint/api/table.h"
#include "lint/edit/editor.h"
#include "rules/rule.h"

namespace spacklint::rules::private_import {
namespace {

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  const python::SyntaxTree& tree = *recipe.syntax;
  const auto statements = tree.root().children();
  const auto is_the_star = [&](const python::Node& line) {
    return line.kind == python::Kind::ImportFrom && tree.text(line[0]) == "spack.package" &&
           line.back().kind == python::Kind::Wildcard;
  };
  if (!subject.is_current() || std::ranges::none_of(statements, is_the_star)) return;
  for (const python::Node& line : statements) {
    if (line.kind != python::Kind::ImportFrom) continue;
    const std::string_view module = tree.text(line[0]);
    if (module == "spack.package" || !(module.starts_with("spack.") || module.starts_with("llnl.")))
      continue;
    std::vector<std::string_view> given;
    for (const python::Node& item : line.children().subspan(1)) {
      // An import of `tty` is not reported, since the `tty` from `spack.package` has fewer members
      // than the module itself.
      const std::string_view name = tree.text(item);
      if (name != "tty" &&
          (recipe.target.releases & ~api::releases_with(api::kPackageStar, name)) == 0)
        given.push_back(name);
    }
    if (given.empty()) continue;
    Finding& finding = subject.report(
        tree.place(line),
        fmt::format("`from spack.package import *` already gives '{}'", fmt::join(given, "', '")),
        "leave it to the star import");
    subject.offer_edits(finding, Applicability::Safe, [&](RecipeEditor& editor) {
      if (given.size() == line.size() - 1) editor.remove(line);
    });
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "private-import",
     .topic = kReviewTopic,
     .severity = Severity::Note,
     .on_by_default = false,
     .summary = "A name of `spack.package` that is imported from elsewhere in Spack",
     .explanation = R"x(
`from spack.package import *` is the one interface that Spack keeps stable for recipes, and it
already gives this name. The fix removes an import if `spack.package` gives all of its names.
Source: Spack's package API reference, and the settings of ruff in spack-packages.)x"},
    check};

}  // namespace spacklint::rules::private_import
