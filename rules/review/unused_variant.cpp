#include "lint/python/nodes.h"
#include "lint/recipe/module.h"
#include "rules/rule.h"
#include "rules/support/spec_mentions.h"

namespace spacklint::rules::unused_variant {
namespace {

std::string folded(std::string_view text) { return replace_all(to_lower(text), "-", "_"); }

/// Whether the recipe uses `.variants` other than with a literal name, as in a loop. It may then
/// use any variant.
bool may_use_any_variant(Subject& subject) {
  const python::SyntaxTree& tree = *subject.recipe.syntax;
  const auto is_variants = [&](const python::Node& node) {
    return node.kind == python::Kind::Attribute && tree.text(node[1]) == "variants";
  };
  const auto is_literal_lookup = [&](const python::Node& node) {
    return node.kind == python::Kind::Subscript && is_variants(node[0]) && node.size() == 2 &&
           node[1].kind == python::Kind::String;
  };
  return std::ranges::count_if(tree.nodes(), is_variants) >
         std::ranges::count_if(tree.nodes(), is_literal_lookup);
}

/// Whether a string outside `except` has `name` as a word. Docstrings do not count.
bool some_string_names(const python::SyntaxTree& tree, std::string_view name, Place except) {
  using python::Kind;
  bool is_named = false;
  tree.root().walk([&](const python::Node& node) {
    if (is_named || tree.place(node) == except ||
        (node.kind == Kind::Expression && node[0].kind == Kind::String))
      return false;
    is_named = (node.kind == Kind::String || node.kind == Kind::Characters) &&
               count_word(folded(tree.text(node)), folded(name)) > 0;
    return true;
  });
  return is_named;
}

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  for (const VariantDirective* variant : recipe.variants) {
    const std::string_view name = variant->name->value;
    if (!recipe.owns(*variant) || !variant->call.span.contains(variant->name->origin.span) ||
        !variant->name->literal() || name == "build_system") {
      continue;
    }
    const bool is_used =
        std::ranges::any_of(subject.shared<Mentions>().nodes,
                            [&](const MentionedNode& at) {
                              return at.package == recipe.name && at.node.variant(name) != nullptr;
                            }) ||
        std::ranges::any_of(subject.methods().uses,
                            [&](const SpecUse& use) {
                              return use.variant != nullptr && use.variant->value == name;
                            }) ||
        std::ranges::any_of(recipe.evaluated->any().order, [&](const python::Class* cls) {
          return some_string_names(*cls->scope.tree, name, variant->call);
        });
    if (is_used || recipe.unknown != 0 || may_use_any_variant(subject) ||
        recipe.is_external_only() || !subject.importers().empty()) {
      continue;
    }
    subject.report(*variant->name, variant->site,
                   fmt::format("nothing in the recipe uses the variant '{}'", name),
                   "pass it to the build, or remove it unless a dependent reads it");
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "unused-variant",
     .topic = kReviewTopic,
     .severity = Severity::Note,
     .on_by_default = false,
     .needs_every_line = true,
     .summary = "A variant that changes nothing",
     .explanation = R"(
No condition, method or string of the recipe or its base classes names the variant, so choosing it
only changes the hash. Such a variant may still be there for dependents to read. Source: Spack's
review guide, "Adding or modifying variants".)",
     .wrong = R"(variant("docs", default=False, description="Build the manual"))",
     .right = R"(
variant("docs", default=False, description="Build the manual")
depends_on("python", type="build", when="+docs"))"},
    check};

}  // namespace spacklint::rules::unused_variant
