#include "lint/facts/default_build.h"

#include <set>
#include <tuple>

#include "lint/facts/condition.h"

namespace spacklint {
namespace {

/// A build on Linux in which each variant has its default, except that those which `request` names
/// may have any value.
class DefaultBuild final : public Circumstances {
 public:
  DefaultBuild(const Outline& package, const Spec* request)
      : Circumstances(package), request_(request) {}

 private:
  HostSet hosts() const override { return kLinuxHosts; }

  Truth has_variant(const VariantConstraint& asked) const override {
    if (request_ != nullptr && request_->variant(asked.name) != nullptr) return Truth::Maybe;
    const auto may_hold = [&](const VariantDirective* definition) {
      const std::vector<std::string_view> defaults = definition->default_values();
      return defaults.empty() || std::ranges::all_of(values_of(asked), [&](std::string_view value) {
               return contains(defaults, value);
             });
    };
    const VariantDefinitions definitions = package_->definitions_of(asked.name);
    return definitions.empty() || std::ranges::any_of(definitions, may_hold) ? Truth::Maybe
                                                                             : Truth::No;
  }

  const Spec* request_;
};

}  // namespace

std::string request_key(const Spec* request) {
  std::string key;
  for (std::size_t i = 0; request != nullptr && i < request->variants.size(); ++i)
    key.append(request->variants[i].name).push_back(' ');
  return key;
}

std::vector<const DependencyDirective*> default_dependencies(const Outline& package,
                                                             const Spec* request) {
  const DefaultBuild build(package, request);
  std::vector<const DependencyDirective*> found;
  std::set<std::tuple<std::string_view, std::uint8_t, std::string>> listed;
  for (const DependencyDirective* line : package.dependencies) {
    const Spec* spec = line->spec.spec();
    if (spec == nullptr || spec->name.empty() || build.applies(*line) == Truth::No) continue;
    const bool is_plain = spec->dependencies.empty() && spec->virtuals.empty();
    if (!is_plain || listed.emplace(spec->name, line->types, request_key(spec)).second)
      found.push_back(line);
  }
  return found;
}

}  // namespace spacklint
