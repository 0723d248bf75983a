#include "lint/facts/condition.h"

#include "lint/methods/guards.h"
#include "lint/spec/variant_text.h"

namespace spacklint {

Truth Circumstances::meets(const Spec& spec) const {
  if (!spec.name.empty() && spec.name != package_->name) return Truth::Maybe;
  Truth all = Truth::Yes;
  if (spec.versions.is_constrained())
    all = spec.versions.has_git_ref() ? Truth::Maybe : has_version_in(spec.versions);
  for (const VariantConstraint& variant : spec.variants) all = both(all, has_variant(variant));
  for (const Setting& setting : spec.settings) all = both(all, has_setting(setting));
  for (const Spec& below : spec.dependencies) all = both(all, has_dependency(below));
  return all;
}

Truth Circumstances::meets(const SpecText& text) const {
  return text.spec() != nullptr ? meets(*text.spec()) : Truth::Maybe;
}

Truth Circumstances::meets(const When& when) const {
  Truth all = when.partly_unknown ? Truth::Maybe : Truth::Yes;
  for (const SpecText& part : when.parts) all = both(all, meets(part));
  return all;
}

Truth Circumstances::applies(const Directive& directive) const {
  if ((directive.hosts & hosts()) == 0) return Truth::No;
  const bool is_declared = directive.certain && (hosts() & ~directive.hosts) == 0;
  return both(meets(directive.when), is_declared ? Truth::Yes : Truth::Maybe);
}

Truth Circumstances::has_setting(const Setting& setting) const {
  if (setting.kind != Setting::Kind::Platform) return Truth::Maybe;
  HostSet matching = 0;
  for (std::size_t i = 0; i < kHosts.size(); ++i) {
    if (setting.value == "*" || kHosts[i].platform == setting.value) matching |= 1U << i;
  }
  if ((hosts() & ~matching) == 0) return Truth::Yes;
  return hosts() != kEveryHost && (hosts() & matching) == 0 ? Truth::No : Truth::Maybe;
}

Truth Circumstances::meets(const SpecUse& test) const {
  const Spec* condition = test.receiver.is_own() ? condition_of(test, *package_) : nullptr;
  return condition != nullptr ? meets(*condition) : Truth::Maybe;
}

Truth Circumstances::meets(const python::Guard* guard, const MethodUses& methods) const {
  using Kind = python::Guard::Kind;
  if (guard == nullptr) return Truth::Yes;
  std::unordered_map<const python::Guard*, Truth> known;
  return fold_guard(*guard, known, [&](const python::Guard& part) {
    if (part.kind == Kind::Test) return meets(methods.uses[part.test]);
    if (part.kind == Kind::Not) return opposite(known.at(part.left));
    if (part.kind == Kind::And) return both(known.at(part.left), known.at(part.right));
    return part.kind == Kind::Or ? either(known.at(part.left), known.at(part.right)) : Truth::Maybe;
  });
}

const Spec* condition_of(const SpecUse& test, const Outline& package) {
  using Kind = SpecUse::Kind;
  if (test.receiver.kind == Receiver::Kind::Unknown) return nullptr;
  if (test.parsed != nullptr) return test.spec();
  if (!test.receiver.is_own() || test.variant == nullptr) return nullptr;
  const std::string_view name = test.variant->value;
  const VariantDefinitions definitions = package.definitions_of(name);
  if (definitions.empty()) return nullptr;
  const auto parsed = [](const std::string& text) {
    const std::optional<Spec>& spec = intern_spec(text, SpecSyntax::Current).spec;
    return spec ? &*spec : nullptr;
  };
  // Spack's helper methods do not fail if a conditional variant is absent, so their test becomes
  // the empty spec, which always holds.
  if (test.kind == Kind::HasVariant)
    return parsed(test.is_by_helper ? "" : std::string(name) + "=*");

  // A test of `.value` equals a spec only if the variant is of the matching kind: boolean,
  // single-valued or multi-valued.
  VariantDirective::Kind kind = VariantDirective::Kind::Unknown;
  if (test.kind == Kind::ValueAsTest) kind = VariantDirective::Kind::Boolean;
  if (test.kind == Kind::ValueEquals) kind = VariantDirective::Kind::Single;
  if (test.kind == Kind::ValueContains) kind = VariantDirective::Kind::Multi;
  const std::string_view value = test.text != nullptr ? test.text->value : "True";
  const bool fits = kind != VariantDirective::Kind::Unknown && value != "*" &&
                    !contains(value, ",") &&
                    std::ranges::all_of(definitions, [&](const VariantDirective* each) {
                      return each->kind == kind && each->allows(value);
                    });
  return fits ? parsed(variant_text(name, value)) : nullptr;
}

bool surely_satisfies(const SpecText& given, const SpecText& asked) {
  if (given.spec() == nullptr || asked.spec() == nullptr) return false;
  if (given.text->value == asked.text->value) return true;
  // Give up where `Spec::satisfies` could wrongly say yes: it lets an anonymous spec match any
  // package, and it ignores namespaces and the attributes of edges.
  bool is_beyond_it = !asked.spec()->name.empty() && given.spec()->name.empty();
  given.spec()->for_each_node([&](const Spec& node) { is_beyond_it |= node.conditional_edge; });
  asked.spec()->for_each_node([&](const Spec& node) {
    is_beyond_it |= node.typed_edge || node.has_namespace || !node.virtuals.empty();
  });
  if (is_beyond_it) return false;
  // For Spack, one range of targets satisfies another if they merely overlap, so `satisfies` is not
  // trusted for a range of targets.
  bool has_range = false;
  given.spec()->for_each_node([&](const Spec& node) {
    const Setting* target = node.setting(Setting::Kind::Target);
    has_range =
        has_range || (target != nullptr && target->value.find_first_of(":,") != std::string::npos &&
                      !contains(asked.text->value, "target=" + target->value));
  });
  return given.spec()->satisfies(*asked.spec()) &&
         !(has_range && contains(asked.text->value, "target="));
}

bool applies_wherever(const Directive& wider, const Directive& narrower) {
  if (!wider.certain || wider.when.partly_unknown || (narrower.hosts & ~wider.hosts) != 0)
    return false;
  return std::ranges::all_of(wider.when.parts, [&](const SpecText& asked) {
    return std::ranges::any_of(
        narrower.when.parts, [&](const SpecText& given) { return surely_satisfies(given, asked); });
  });
}

bool implies(const DependencyDirective& one, const DependencyDirective& other) {
  return !other.has_patches && !one.is_extension && !other.is_extension && !one.implied &&
         !other.implied && (other.types & ~one.types) == 0 &&
         surely_satisfies(one.spec, other.spec) && applies_wherever(one, other);
}

bool implies(const ConflictDirective& one, const ConflictDirective& other) {
  return other.message == nullptr && surely_satisfies(other.spec, one.spec) &&
         applies_wherever(one, other);
}

VersionList versions_where(const When& when) {
  VersionList versions;
  for (const SpecText& part : when.parts) {
    const Spec* spec = part.spec();
    if (spec != nullptr && spec->versions.is_constrained() && !spec->versions.has_git_ref())
      versions = versions.intersection(spec->versions);
  }
  return versions;
}

bool asks_beside_versions(const Spec& spec) {
  return !spec.variants.empty() || !spec.settings.empty() || !spec.dependencies.empty();
}

bool asks_beside_versions(const When& when) {
  return std::ranges::any_of(when.parts, [](const SpecText& part) {
    return part.spec() != nullptr && asks_beside_versions(*part.spec());
  });
}

}  // namespace spacklint
