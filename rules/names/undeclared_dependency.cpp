#include "lint/methods/guards.h"
#include "lint/python/nodes.h"
#include "lint/repo/dependency_closure.h"
#include "rules/rule.h"
#include "rules/support/names.h"
#include "rules/support/variants.h"

namespace spacklint::rules::undeclared_dependency {
namespace {

constexpr std::string_view kNoSuchPackage = "there is no such package";

bool may_find(LinkSubject& subject, std::string_view owner, std::string_view name,
              bool (DependencyClosure::*search)(const Outline&, std::string_view)) {
  const Outline* recipe = owner.empty() ? nullptr : subject.view.outline_of(owner);
  if (recipe == nullptr || recipe->is_virtual) return true;
  const auto finds = [&](const Outline* root) { return (subject.closure().*search)(*root, name); };
  // A package that can only be an external gets its dependencies from the configuration, so it may
  // have any.
  return finds(recipe) || recipe->is_external_only() ||
         (recipe == &subject.recipe && std::ranges::any_of(subject.importers(), finds));
}

std::string help_for(LinkSubject& subject, std::string_view owner, std::string_view name) {
  const Outline& recipe = *subject.view.outline_of(owner);
  if (auto suggestion = suggest(name, recipe.dependency_names())) return did_you_mean(suggestion);
  if (!subject.view.is_known_package(name)) return std::string(kNoSuchPackage);
  return subject.closure().may_be_anywhere(recipe, name)
             ? "add a depends_on, since a spec does not see what its build and test dependencies "
               "need"
             : "add a depends_on, or remove this";
}

/// Whether `test` asks about a variant that an unconditional `conflicts` rules out. Recipes do that
/// for a feature whose dependency has no package yet.
bool tests_retired_variant(const Recipe& recipe, const SpecUse& test) {
  return test.receiver.is_own() &&
         std::ranges::any_of(recipe.conflicts, [&](const ConflictDirective* conflict) {
           const Spec* spec = conflict->spec.spec();
           if (!conflict->when.always() || spec == nullptr || spec->variants.size() != 1 ||
               spec->variants[0].span.size() != conflict->spec.text->value.size()) {
             return false;
           }
           const std::string& name = spec->variants[0].name;
           return test.spec() != nullptr ? test.spec()->variant(name) != nullptr
                                         : test.variant != nullptr && test.variant->value == name;
         });
}

/// Whether `test` asks for a variant that the package lacks, which `unknown-variant` reports.
bool tests_unknown_variant(const LinkSubject& subject, const SpecUse& test) {
  return test.receiver.is_own() && test.spec() != nullptr &&
         std::ranges::any_of(test.spec()->variants, [&](const VariantConstraint& variant) {
           return !variant.propagates && !is_reserved_variant_name(variant.name) &&
                  !some_recipe_may(subject, subject.recipe.name, [&](const Outline& recipe) {
                    return recipe.has_variant(variant.name);
                  });
         });
}

/// Whether `test` asks for one of the package's variants that is off by default, and on which no
/// `depends_on` is conditional. Such a variant is probably for an unfinished feature.
bool tests_unfinished_feature(const Recipe& recipe, const SpecUse& test) {
  const auto is_off = [](const VariantDirective* variant) {
    return variant->default_value != nullptr && variant->default_value->value == "False";
  };
  const auto is_unfinished = [&](const VariantConstraint& variant) {
    const auto names_it = [&](const SpecText& part) {
      return part.spec() != nullptr && part.spec()->variant(variant.name) != nullptr;
    };
    return variant.form == VariantConstraint::Form::Enabled &&
           std::ranges::all_of(recipe.definitions_of(variant.name), is_off) &&
           std::ranges::none_of(recipe.dependencies, [&](const DependencyDirective* line) {
             return std::ranges::any_of(line->when.parts, names_it);
           });
  };
  return test.receiver.is_own() && test.spec() != nullptr &&
         std::ranges::any_of(test.spec()->variants, is_unfinished);
}

void check_lookup(LinkSubject& subject, const SpecUse& use) {
  const std::string_view owner = package_of(subject, use.receiver);
  const std::string_view name = use.text->value;
  const auto tests_for_it = [&](const SpecUse& test) {
    const Spec* spec = test.spec();
    return spec != nullptr && test.receiver == use.receiver &&
           ((spec->name == name && test.kind == SpecUse::Kind::Contains) ||
            std::ranges::any_of(spec->dependencies,
                                [&](const Spec& node) { return node.name == name; }));
  };
  if (use.caught || may_find(subject, owner, name, &DependencyClosure::may_hold) ||
      is_guarded_by(subject.methods(), use, tests_for_it) ||
      is_guarded_by(
          subject.methods(), use,
          [&](const SpecUse& test) { return tests_retired_variant(subject.recipe, test); }) ||
      is_always_guarded(subject.methods(), use.guard, [&](const SpecUse& test) {
        return tests_unknown_variant(subject, test);
      })) {
    return;
  }
  // A name that comes from a table is not reported under a condition that is not understood, since
  // that condition may skip the rows that do not apply.
  if (!use.site.span.contains(use.text->origin.span) && has_opaque_guard(use)) return;
  Finding& finding = subject.report(
      *use.text, use.site,
      fmt::format("{} is never a dependency of {}, so this raises KeyError", name, owner),
      help_for(subject, owner, name));
  // The lookup belongs to an unfinished feature that is off by default and whose dependency has no
  // package yet. Few users turn it on, so the finding is less severe.
  if (finding.help == kNoSuchPackage &&
      is_always_guarded(subject.methods(), use.guard, [&](const SpecUse& test) {
        return tests_unfinished_feature(subject.recipe, test);
      }))
    finding.severity = subject.repository.is_builtin() ? Severity::Warning : Severity::Note;
}

void check_node(LinkSubject& subject, const MentionedNode& at) {
  const Mention& mention = at.mention;
  const Spec& node = at.node;
  const bool is_looked_up = at.parent == nullptr && mention.role == Mention::Role::Contains;
  if (at.package.empty() || (at.parent == nullptr && !is_looked_up)) return;
  const std::string_view owner =
      at.parent == nullptr || at.parent->name.empty() ? mention.receiver : at.parent->name;
  // For a directive's `^x`, it is enough here that x is anywhere in the graph. If it is there but
  // the solver does not see it, `indirect-condition` reports that.
  const auto search = node.direct                    ? &DependencyClosure::may_depend_directly
                      : mention.directive != nullptr ? &DependencyClosure::may_be_anywhere
                                                     : &DependencyClosure::may_hold;
  std::string_view absent;
  if (!may_find(subject, owner, node.name, search)) absent = node.name;
  for (const std::string& provided : node.virtuals) {
    if (absent.empty() && !may_find(subject, owner, provided, search)) absent = provided;
  }
  if (absent.empty() || !subject.view.is_known_package(node.name) ||
      (is_looked_up && lost_sigil(subject, mention))) {
    return;
  }
  const bool lacks_language =
      node.direct && std::ranges::any_of(kLanguages, [&](std::string_view language) {
        return absent == language || contains(subject.index.providers(language), absent);
      });
  Finding& finding = subject.report(
      *mention.text, node.name_span, mention.site,
      fmt::format("{} is never a {}dependency of {}, so this never holds", absent,
                  node.direct ? "direct " : "", owner),
      lacks_language ? "add depends_on(\"c\", type=\"build\"), and the same for \"cxx\" or "
                       "\"fortran\" if they are used"
                     : help_for(subject, owner, absent));
  finding.severity = Severity::Warning;
  finding.cause = fmt::format("{} {}", owner, lacks_language ? "language" : absent);
}

void check(LinkSubject& subject) {
  for (const SpecUse& use : subject.methods().uses) {
    if (use.kind == SpecUse::Kind::Lookup && !use.is_implied) check_lookup(subject, use);
  }
  for (const MentionedNode* at : subject.shared<Mentions>().sought) check_node(subject, *at);
}

}  // namespace

extern const Rule rule = {{.name = "undeclared-dependency",
                           .topic = "names",
                           .summary = "A package that can never be in the graph",
                           .explanation = R"(
If x can never be a dependency, `spec["x"]` raises KeyError, which is an error. `^x` and `%x` then
never hold, which is dead code and a warning. A method sees the package's direct dependencies and
all that those link or run with, but `%` sees only the direct ones. A `^` in a directive is
reported if the package is nowhere in the graph; see also `indirect-condition`. Every version,
variant and provider counts as possible. Packages that can only be externals are passed over, and
so is code under a variant that a `conflicts` switches off, or that is not declared. If x does not
exist, and `spec["x"]` is read only under a variant that is off by default and brings no
dependency, the finding is a note, or in the builtin repository a warning.)",
                           .wrong = R"(
depends_on("zlib")

def configure_args(self):
    return [f"--with-z={self.spec['libz'].prefix}"])",
                           .right = R"(
depends_on("zlib")

def configure_args(self):
    return [f"--with-z={self.spec['zlib'].prefix}"])"},
                          check};

}  // namespace spacklint::rules::undeclared_dependency
