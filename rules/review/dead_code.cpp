#include "lint/edit/editor.h"
#include "lint/facts/condition.h"
#include "lint/methods/guards.h"
#include "lint/methods/standard_classes.h"
#include "rules/rule.h"
#include "rules/support/names.h"

namespace spacklint::rules::dead_code {
namespace {

/// Whether the spec string matters only when the package is built, and not for one that is already
/// installed.
bool serves_builds(const Recipe& recipe, const Mention& mention) {
  if (mention.use != nullptr) {
    const MethodEntry& entry = *mention.use->entry;
    return (entry.caller == MethodEntry::Caller::Builder && !contains(entry.name, "dependent")) ||
           is_one_of(entry.name, {"patch", "flag_handler"});
  }
  // A `conflicts` that names only versions is not dead code, since it keeps those versions from
  // being added again.
  return !contains(recipe.provides, mention.directive) &&
         !contains(recipe.others, mention.directive) &&
         (mention.role == Mention::Role::Condition ||
          (mention.role == Mention::Role::Conflict && asks_beside_versions(*mention.spec())));
}

/// The `with when(...)` statement that `heading` stands in; null if there is none.
const python::Node* block_headed_by(const python::SyntaxTree& tree, Place heading) {
  for (const python::Node& block : tree.nodes_of(python::Kind::With)) {
    if (block.size() == 2 && block[0].span.contains(heading.span)) return &block;
  }
  return nullptr;
}

void report(Subject& subject, const MentionedNode& at) {
  const Recipe& recipe = subject.recipe;
  const Mention& mention = at.mention;
  const bool is_patch = contains(recipe.patches, mention.directive);
  Finding& finding = subject.report(
      *mention.text, at.node.version_span, mention.site,
      fmt::format("no declared version is in @{}, so this never {}",
                  mention.part(at.node.version_span), mention.use != nullptr ? "holds" : "applies"),
      is_patch ? "remove it, and the patch's file if nothing else applies that" : "remove it");
  if (mention.directive == nullptr) return;
  subject.offer_edits(finding, Applicability::Unsafe, [&](RecipeEditor& editor) {
    if (const python::Node* block = block_headed_by(*recipe.syntax, mention.text->origin)) {
      // The block is removed only if it holds nothing but expressions, such as directives. Other
      // statements, such as assignments, take effect whatever the block's condition.
      const auto is_plain = [](const python::Node& line) {
        return line.kind == python::Kind::Expression;
      };
      if (std::ranges::all_of(block->back().children(), is_plain)) editor.remove(*block);
    } else if (mention.directive->call.span.contains(mention.text->origin.span) &&
               (!contains(recipe.variants, mention.directive) ||
                std::ranges::count(mention.directive->when.parts, mention.text, &SpecText::text) >
                    0) &&
               (!is_patch ||
                static_cast<const PatchDirective*>(mention.directive)->dependency.empty())) {
      editor.remove(*mention.directive);
    }
  });
}

void check_builders(Subject& subject) {
  const auto is_from_spack = [](const python::Class* cls) { return is_standard(*cls); };
  for (const OwnClass& own : subject.own_classes()) {
    const python::Class& cls = *own.cls;
    // An empty builder is reported only if the package derives from Spack's classes alone.
    // Otherwise it may be there to hide the builder of a recipe that this one inherits from.
    if (own.is_builder && cls.node.back().size() == 1 &&
        cls.node.back()[0].kind == python::Kind::Pass && cls.bases.size() == 1 &&
        is_standard(*cls.bases[0]) && cls.bases[0]->name() == cls.name() &&
        std::ranges::all_of(subject.recipe.evaluated->any().bases, is_from_spack) &&
        subject.importers().empty())
      subject.report(subject.recipe.syntax->place(cls.node[0]),
                     "this builder adds nothing to the one that Spack would use", "remove it");
  }
}

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  check_builders(subject);
  if (may_have_any_version(recipe) || recipe.expects_other_versions()) return;
  const auto is_dead = [&](const Spec* spec) {
    return spec != nullptr && !recipe.has_version_in(spec->versions);
  };
  for (const MentionedNode& at : subject.shared<Mentions>().nodes) {
    if (!spells_own_versions(subject, at) || !is_dead(&at.node) ||
        !is_about_dropped_releases(recipe, at) || !serves_builds(recipe, at.mention))
      continue;
    // Code under a condition that is itself dead is not reported, since that condition has its own
    // finding.
    const Mention& mention = at.mention;
    const bool is_under_another =
        mention.use != nullptr
            ? is_always_guarded(subject.methods(), mention.use->guard,
                                [&](const SpecUse& test) {
                                  return test.receiver.is_own() && is_dead(test.spec());
                                })
            : std::ranges::any_of(mention.directive->when.parts, [&](const SpecText& part) {
                return is_dead(part.spec()) && part.text != mention.text &&
                       (mention.role != Mention::Role::Condition ||
                        part.text->origin.span < mention.text->origin.span);
              });
    if (!is_under_another && subject.importers().empty()) report(subject, at);
  }
}

}  // namespace

extern const Rule rule = {{.name = "dead-code",
                           .topic = kReviewTopic,
                           .severity = Severity::Note,
                           .on_by_default = false,
                           .summary = "Code that no declared version reaches, or that does nothing",
                           .explanation = R"x(
Code is reported if its condition names only versions that the recipe no longer has. A change that
removes a version gets this note on each line that was there for that version alone, and the unsafe
fix removes the directive or its `with when` block. A patch has no fix, since its file has to go as
well. Code that an external may still need is not reported: `provides`, and the methods that Spack
calls on an installed package. A builder class that holds only `pass` is reported too. Source:
Spack's review guide, "Updating dependencies".)x",
                           .wrong = R"x(depends_on("zlib", when="@:0.9"))x",
                           .right = R"x(depends_on("zlib", when="@:1.0"))x"},
                          check};

}  // namespace spacklint::rules::dead_code
