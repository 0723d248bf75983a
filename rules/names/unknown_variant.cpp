#include <set>

#include "lint/methods/guards.h"
#include "lint/solve/defects.h"
#include "rules/rule.h"
#include "rules/support/compiler_order.h"
#include "rules/support/variants.h"

namespace spacklint::rules::unknown_variant {
namespace {

struct Reference {
  std::string_view package;
  const Text& text;
  Span span;
  Place site;
  const SpecUse* use = nullptr;
  /// The spec's node that names the variant. It is null if the name is not in a spec, as in
  /// `spec.variants["name"]`.
  const MentionedNode* at = nullptr;
  /// The constraint that names the variant. It is null if the name is not in a spec.
  const VariantConstraint* constraint = nullptr;

  std::string_view name() const { return text.value.substr(span.begin, span.size()); }
};

bool expects_absence(LinkSubject& subject, const Reference& reference) {
  const SpecUse* use = reference.use;
  if (use == nullptr) return false;
  if (use->caught && use->kind == SpecUse::Kind::Variant) return true;
  return is_guarded_by(subject.methods(), *use, [&](const SpecUse& test) {
    return test.kind == SpecUse::Kind::HasVariant && test.variant->value == reference.name();
  });
}

/// Adds to the message that the variant applies to the wrong package because it follows a `%`, if
/// that is so. The identity stays the plain message, so that baselines still match.
void name_percent(const LinkSubject& subject, const Reference& reference, const Outline& owner,
                  Finding& finding) {
  if (reference.at == nullptr || reference.at->parent == nullptr) return;
  const std::string_view parent = reference.at->parent->name.empty()
                                      ? reference.at->mention.receiver
                                      : reference.at->parent->name;
  const Outline* dependent = parent.empty() ? nullptr : subject.view.outline_of(parent);
  if (dependent == nullptr || !dependent->has_variant(reference.name())) return;
  const std::string cause = solve::blame_on_percent(reference.at->node, &owner, dependent);
  if (cause.empty()) return;
  finding.identity = finding.message;
  finding.message += cause;
  finding.help.clear();
}

bool fits(const Reference& reference, const Outline& owner, const Suggestion& suggestion) {
  if (reference.constraint == nullptr) return !reference.use->names_an_option;
  const auto values = reference.constraint->is_boolean() ? std::vector<std::string>{"True"}
                                                         : reference.constraint->values;
  return reference.at->node.variant(suggestion.text) == nullptr &&
         std::ranges::any_of(
             owner.definitions_of(suggestion.text), [&](const VariantDirective* variant) {
               return !std::ranges::any_of(
                   values, [&](const auto& value) { return !takes_value(*variant, value); });
             });
}

std::string other_help(const LinkSubject& subject, const Reference& reference,
                       const Outline& owner) {
  const std::string_view name = reference.name();
  if (reference.at != nullptr && reference.at->parent != nullptr &&
      reference.at->mention.receiver == subject.recipe.name && subject.recipe.has_variant(name)) {
    return fmt::format(
        "what follows '{0}' is about {1}; to mean {2}'s own variant, put it before the '{0}'",
        reference.at->node.direct ? '%' : '^', owner.name, subject.recipe.name);
  }
  for (const VariantDirective* variant : owner.variants) {
    if (!variant->open && variant->allows(name))
      return fmt::format("did you mean '{}={}'?", variant->name->value, name);
  }
  if (contains(owner.dependency_names(), name))
    return fmt::format("{0} is a dependency; did you mean '^{0}'?", name);
  return "";
}

/// The pairs of a package and a missing variant that have been reported already.
using Reported = std::set<std::pair<std::string_view, std::string_view>>;

/// A method that tests a spec for a missing variant raises nothing, and the test is most often left
/// over from a variant that was removed. So the first such test is a warning and the others are
/// notes. Typos and all other uses are errors.
Severity severity_of(const Reference& reference, bool is_slip, Reported& reported) {
  const bool is_first = reported.emplace(reference.package, reference.name()).second;
  if (is_slip || reference.use == nullptr || reference.use->parsed == nullptr)
    return Severity::Error;
  return is_first ? Severity::Warning : Severity::Note;
}

/// Whether the test is for `~name`, or is negated. The lack of the variant then changes what runs.
bool asks_for_absence(const Recipe& recipe, const Reference& reference) {
  const auto negates_it = [&](const python::Node& node) {
    return node.span.contains(reference.site.span);
  };
  return reference.constraint->form == VariantConstraint::Form::Disabled ||
         count_word(reference.site.text(), "not") > 0 ||
         std::ranges::any_of(recipe.syntax->nodes_of(python::Kind::Not), negates_it);
}

void check_reference(LinkSubject& subject, const Reference& reference, Reported& reported) {
  const std::string_view name = reference.name();
  if (is_reserved_variant_name(name) ||
      some_recipe_may(subject, reference.package,
                      [&](const Outline& recipe) { return recipe.has_variant(name); }) ||
      expects_absence(subject, reference)) {
    return;
  }
  const Outline* owner = subject.view.outline_of(reference.package);
  if (owner == nullptr || owner->is_virtual) {
    subject.report(reference.text, reference.span, reference.site,
                   fmt::format("no provider of {} has a variant '{}'", reference.package, name));
    return;
  }
  auto candidates = owner->variant_names();
  if (reference.constraint != nullptr && !reference.constraint->is_boolean())
    candidates.insert(candidates.end(), {"platform", "target"});
  const auto suggestion = suggest(name, candidates);
  // A base class may provide for variants that no subclass has yet.
  if (subject.recipe.is_base_class && owner == &subject.recipe &&
      !(suggestion && suggestion->confident))
    return;
  std::string help =
      suggestion && suggestion->confident ? "" : other_help(subject, reference, *owner);
  Finding& finding = subject.report(reference.text, reference.span, reference.site,
                                    fmt::format("{} has no variant '{}'", owner->name, name),
                                    help.empty() ? did_you_mean(suggestion) : help);
  finding.cause = fmt::format("{} {}", owner->name, name);
  const bool is_misplaced = reference.at != nullptr && reference.at->parent != nullptr &&
                            subject.recipe.has_variant(name);
  finding.severity =
      severity_of(reference, is_misplaced || (suggestion && suggestion->confident), reported);
  finding.is_left_over = finding.severity == Severity::Warning && finding.help.empty() &&
                         !asks_for_absence(subject.recipe, reference);
  if (suggestion && suggestion->confident && fits(reference, *owner, *suggestion)) {
    subject.offer_fix(finding, Applicability::Unsafe, reference.text, reference.span,
                      reference.site, suggestion->text);
  } else if (reference.at != nullptr && reference.at->node.direct) {
    for (const AfterCompiler& after : find_after_compilers(reference.at->mention)) {
      if (after.rest.contains(reference.span) && after.node->name.empty() &&
          subject.recipe.has_variant(name)) {
        offer_new_order(subject, finding, Applicability::Unsafe, reference.at->mention, after);
      }
    }
  }
  name_percent(subject, reference, *owner, finding);
}

void check(LinkSubject& subject) {
  Reported reported;
  for (const MentionedNode* each : subject.shared<Mentions>().with_variants) {
    const MentionedNode& at = *each;
    const Mention& mention = at.mention;
    for (const VariantConstraint& variant : at.node.variants) {
      const bool is_on_virtual = mention.role == Mention::Role::Dependency &&
                                 at.parent == nullptr && subject.index.is_virtual(at.package);
      if (variant.propagates || is_on_virtual || follows_compiler(subject, at, variant)) continue;
      check_reference(
          subject,
          {at.package, *mention.text, variant.name_span, mention.site, mention.use, &at, &variant},
          reported);
    }
  }
  for (const SpecUse& use : subject.methods().uses) {
    if (use.kind != SpecUse::Kind::Variant) continue;
    check_reference(subject,
                    {package_of(subject, use.receiver), *use.variant,
                     Span::of(0, use.variant->value.size()), use.site, &use},
                    reported);
  }
}

}  // namespace

extern const Rule rule = {{.name = "unknown-variant",
                           .topic = "names",
                           .summary = "A variant that its package does not declare",
                           .explanation = R"(
Both `+name` and `~name` are silently false for an undeclared variant, so the code under them never
runs; `spec.variants["name"]` and `define_from_variant` raise. The variant is looked for in the
package that the spec is about, with its base classes and subclasses, or in every provider of a
virtual. A method's test for the variant is only dead code, so unless the name is a near miss, the
first such test is a warning and the others are notes. At a site, a test for `+name`, if that name is
like no other, is a [leftover](repositories.md#leftovers). The unsafe fix corrects a near miss that has
no rival, or moves the package's own variant before a `%compiler`.)",
                           .wrong = R"(
variant("parameter_checking", default=False, description="Check arguments")

def configure_args(self):
    return ["--check"] if "+paramter_checking" in self.spec else [])",
                           .right = R"(
variant("parameter_checking", default=False, description="Check arguments")

def configure_args(self):
    return ["--check"] if "+parameter_checking" in self.spec else [])"},
                          check};

}  // namespace spacklint::rules::unknown_variant
