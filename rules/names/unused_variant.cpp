#include "lint/python/nodes.h"
#include "lint/recipe/externals.h"
#include "lint/recipe/module.h"
#include "rules/rule.h"
#include "rules/support/spec_mentions.h"

namespace spacklint::rules::unused_variant {
namespace {

std::string folded(std::string_view text) { return replace_all(to_lower(text), "-", "_"); }

/// Whether some code runs over the variants, or builds their names in a way that is not followed.
bool may_use_any_variant(Subject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  return std::ranges::any_of(tree.nodes(), [&](const python::Node& node) {
    if (node.kind == python::Kind::Attribute && tree.text(node[1]) == "variants") {
      const std::string_view rest = tree.file().text().substr(node.span.end);
      return !rest.starts_with("[\"") && !rest.starts_with("['");
    }
    return false;
  });
}

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  for (const VariantDirective* variant : recipe.variants) {
    const std::string_view name = variant->name->value;
    if (!recipe.owns(*variant) || !variant->call.span.contains(variant->name->origin.span) ||
        !variant->name->literal() || name == "build_system") {
      continue;
    }
    const auto names_it = [&](const python::SyntaxTree* tree) {
      return std::ranges::any_of(tree->nodes(), [&](const python::Node& node) {
        const bool is_text =
            node.kind == python::Kind::String || node.kind == python::Kind::Characters;
        return is_text && !(tree == recipe.syntax && variant->call.span.contains(node.span)) &&
               !tree->text(node).starts_with("\"\"\"") &&
               count_word(folded(tree->text(node)), folded(name)) > 0;
      });
    };
    const bool is_used =
        std::ranges::any_of(subject.shared<Mentions>().nodes,
                            [&](const MentionedNode& at) {
                              return at.package == recipe.name && at.node.variant(name) != nullptr;
                            }) ||
        std::ranges::any_of(subject.methods().uses,
                            [&](const SpecUse& use) {
                              return use.variant != nullptr && use.variant->value == name;
                            }) ||
        std::ranges::any_of(recipe.evaluated->any().order,
                            [&](const python::Class* cls) { return names_it(cls->scope.tree); });
    if (is_used || recipe.unknown != 0 || may_use_any_variant(subject) ||
        is_external_only(recipe) || !subject.index.importers(recipe).empty()) {
      continue;
    }
    subject.report(*variant->name, variant->site,
                   fmt::format("nothing in the recipe uses the variant '{}'", name));
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "unused-variant",
     .topic = "names",
     .severity = Severity::Warning,
     .on_by_default = false,
     .summary = "A variant that changes nothing",
     .explanation = R"(
No condition, method or string of the recipe or its base classes names it, so choosing it only changes
the hash. It is off by default because such a variant may be there for dependents to read.)",
     .wrong = R"(variant("docs", default=False, description="Build the manual"))",
     .right = R"(
variant("docs", default=False, description="Build the manual")
depends_on("python", type="build", when="+docs"))"},
    check};

}  // namespace spacklint::rules::unused_variant
