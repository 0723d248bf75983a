#include "lint/solve/externals.h"

#include "lint/base/strings.h"
#include "lint/spec/variant_text.h"

namespace spacklint::solve {
namespace {

/// Evaluates a recipe's conditions against what is known so far of an external's version and
/// variants.
class ExternalBuild final : public Circumstances {
 public:
  ExternalBuild(const Outline& recipe, const ListedExternal& external)
      : Circumstances(recipe), external_(external) {}

 private:
  Truth has_version_in(const VersionList& versions) const override {
    if (external_.spec.versions.has_git_ref()) return Truth::Maybe;
    if (external_.spec.versions.satisfies(versions)) return Truth::Yes;
    return external_.spec.versions.intersects(versions) ? Truth::Maybe : Truth::No;
  }

  Truth has_variant(const VariantConstraint& asked) const override {
    const auto known = external_.values.find(asked.name);
    if (known == external_.values.end() || asked.propagates ||
        asked.form > VariantConstraint::Form::Contains)
      return Truth::Maybe;
    return truth_of(std::ranges::all_of(values_of(asked), [&](std::string_view value) {
      return contains(known->second, canonical_value(value));
    }));
  }

  const ListedExternal& external_;
};

void add_named_values(ListedExternal& external, const Spec& written, const Outline& recipe,
                      bool is_concrete) {
  for (const VariantConstraint& variant : written.variants) {
    const VariantDefinitions definitions = recipe.definitions_of(variant.name);
    const bool takes_one =
        !definitions.empty() && std::ranges::all_of(definitions, [](const auto* each) {
          return each->kind == VariantDirective::Kind::Single;
        });
    if (variant.propagates || variant.form == VariantConstraint::Form::Present ||
        !(is_concrete || takes_one || variant.form != VariantConstraint::Form::Contains))
      continue;
    for (const std::string_view value : values_of(variant))
      external.values[variant.name].push_back(canonical_value(value));
  }
}

/// Fills in the variants that the external's spec leaves out. A variant with several definitions
/// gets no default, because Spack picks the definition by an internal order.
void add_defaults(ListedExternal& external, const Outline& recipe, bool completes_variants) {
  const ExternalBuild build(recipe, external);
  for (const VariantDirective* variant : recipe.variants) {
    const std::string_view name = variant->name->value;
    if (external.spec.variant(name) != nullptr) continue;
    if (!completes_variants) {
      external.values[name];
    } else if (recipe.definitions_of(name).size() == 1) {
      const Truth exists = build.applies(*variant);
      if (exists == Truth::No) external.values[name];
      if (exists == Truth::Yes && !variant->default_values().empty())
        external.values[name] = variant->default_values();
    }
  }
}

std::optional<std::vector<Spec>> dependencies_of(const config::External& external,
                                                 const config::Contents& contents) {
  std::vector<Spec> all = external.spec->spec()->dependencies;
  for (const yaml::Node* entry : (*external.entry)["dependencies"].items) {
    const config::External* other = contents.external_with_id((*entry)["id"].text.value);
    const std::optional<Spec> spec =
        parse_spec(other != nullptr ? other->spec->text : (*entry)["spec"].text.value).spec;
    if (!spec) return std::nullopt;
    all.push_back(*spec);
  }
  const auto is_unclear = [&](const Spec& each) {
    return each.name.empty() || contents.is_toolchain(each.name);
  };
  return std::ranges::any_of(all, is_unclear) ? std::nullopt : std::optional(std::move(all));
}

}  // namespace

std::string_view package_of(const config::External& external) {
  const Spec* spec = external.spec->spec();
  return spec != nullptr && !spec->name.empty() ? spec->name : external.owner->text.value;
}

VersionList version_of(const config::External& external) {
  const Spec& spec = *external.spec->spec();
  const std::string_view text = external.spec->part(spec.version_span);
  const auto version = Version::parse(text.substr(text.starts_with('=') ? 1 : 0));
  return version && !text.empty() && !version->is_git()
             ? VersionList({VersionRange::exactly(*version)})
             : spec.versions;
}

ListedExternal::ListedExternal(const config::External& listed, const Package& package,
                               const config::Contents& contents, Completion completion)
    : source(&listed) {
  const Spec* written = listed.spec->spec();
  if (written == nullptr) return;
  spec.variants = written->variants;
  const bool is_current = contents.is_at_least("1.0");
  // Before 1.0, Spack takes an external's `@1.2` for a range where a recipe has such versions.
  spec.versions = is_current ? version_of(listed) : written->versions;
  if (is_current) dependencies = dependencies_of(listed, contents);
  add_named_values(*this, *written, *package.recipe, completion != Completion::Free);
  if (completion != Completion::Free)
    add_defaults(*this, *package.recipe, completion == Completion::Defaults);
}

Truth ListedExternal::applies(const Directive& directive, const Outline& recipe) const {
  return ExternalBuild(recipe, *this).applies(directive);
}

bool ListedExternal::may_depend_on(const Spec& wanted, const Catalog& catalog) const {
  if (!dependencies) return true;
  return std::ranges::any_of(*dependencies, [&](const Spec& own) {
    if (own.name == wanted.name) return own.versions.intersects(wanted.versions);
    const Package& package = catalog.package(own.name);
    return wanted.name.empty() || package.kind != Package::Kind::Ordinary ||
           contains(package.provides, wanted.name);
  });
}

}  // namespace spacklint::solve
