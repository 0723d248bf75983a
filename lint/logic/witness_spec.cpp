#include "lint/logic/witness_spec.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "lint/base/strings.h"

namespace spacklint {
namespace {

/// The merged constraints of several specs on one package, without duplicates.
struct Demands {
  std::string_view versions;
  std::map<std::string_view, std::set<std::string_view>> values;
  std::map<std::string, Demands> dependencies;

  void add(const Spec& spec, std::string_view text) {
    if (spec.versions.is_constrained())
      versions = text.substr(spec.version_span.begin, spec.version_span.size());
    for (const VariantConstraint& variant : spec.variants) {
      if (variant.is_boolean())
        values[variant.name] = {variant.form == VariantConstraint::Form::Enabled ? "True"
                                                                                 : "False"};
      for (const std::string& value : variant.values) values[variant.name].insert(value);
    }
    for (const Setting& setting : spec.settings) values[setting.key] = {setting.value};
    for (const Spec& below : spec.dependencies) {
      const std::string provided =
          below.virtuals.empty() ? "" : fmt::format("{}=", fmt::join(below.virtuals, ","));
      dependencies[(below.direct ? "%" : "^") + provided + below.name].add(below, text);
    }
  }

  std::string to_string() const {
    std::string spec = versions.empty() ? "" : fmt::format("@{}", versions);
    for (const auto& [name, chosen] : values)
      spec += " " + variant_text(name, fmt::format("{}", fmt::join(chosen, ",")));
    for (const auto& [name, below] : dependencies) spec += " " + name + below.to_string();
    return spec;
  }
};

}  // namespace

std::string witness_spec(const VersionDirective* version, std::span<const SpecText> conditions) {
  Demands demands;
  for (const SpecText& condition : conditions) {
    if (condition.spec() != nullptr) demands.add(*condition.spec(), condition.text->value);
  }
  const std::string exact = version != nullptr ? "=" + version->version.text() : "";
  if (version != nullptr) demands.versions = exact;
  return std::string(trim(demands.to_string()));
}

}  // namespace spacklint
