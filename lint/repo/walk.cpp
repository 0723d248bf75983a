#include "lint/repo/walk.h"

#include "lint/base/parallel.h"
#include "lint/base/strings.h"
#include "lint/facts/condition.h"

namespace spacklint {
namespace {

/// A build on Linux in which each variant has its default, but for those that `request` names.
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

/// A DefaultBuild tells two requests apart only by the variants that they name.
bool are_alike(const Spec* one, const Spec* other) {
  const auto variants_of = [](const Spec* spec) {
    return spec != nullptr ? std::span(spec->variants) : std::span<const VariantConstraint>();
  };
  return std::ranges::equal(variants_of(one), variants_of(other), {}, &VariantConstraint::name,
                            &VariantConstraint::name);
}

}  // namespace

std::size_t Walk::add(std::string_view name, const Spec* request, bool descends) {
  if (!options_.takes_defaults) request = nullptr;
  std::vector<std::size_t>& numbers = met_[name];
  for (const std::size_t number : numbers) {
    if (stops_[number].descends == descends && are_alike(stops_[number].request, request))
      return number;
  }
  stops_.push_back({name, request, descends});
  return numbers.emplace_back(stops_.size() - 1);
}

std::vector<std::size_t> Walk::add(const DependencyDirective& line, bool descends) {
  const Spec* spec = line.spec.spec();
  if (spec == nullptr) return {};
  std::vector<std::size_t> numbers = {add(spec->name, spec, descends)};
  for (const std::string& provided : spec->virtuals) met_[provided];
  for (const Spec& below : spec->dependencies) numbers.push_back(add(below.name, &below));
  return numbers;
}

void Walk::open(Stop& stop) {
  if (options_.ends_at && options_.ends_at(stop.name)) return;
  const Outline* own = options_.own;
  const Outline* found = own != nullptr && own->name == stop.name ? own : index_.outline(stop.name);
  if (found == nullptr || found->is_virtual) {
    stop.is_unknown = !index_.is_complete();
    std::vector<std::string_view> providers = index_.providers_by_preference(stop.name);
    if (options_.choose_providers) options_.choose_providers(providers);
    for (const std::string_view provider : providers)
      stop.below.push_back(add(provider, stop.request, stop.descends));
    return;
  }

  const Outline& package = *(stop.package = found);
  stop.is_unknown = !package.knows(kProvides) || (stop.descends && !package.knows(kDependencies));
  for (const std::string_view provided : package.provided_names()) met_[provided];
  const DefaultBuild build(package, stop.request);
  for (const Outline::Edge& edge : package.edges) {
    if (!stop.descends || (edge.types & options_.types) == 0 || edge.name.empty()) continue;
    if (!options_.takes_defaults) {
      stop.below.push_back(add(edge.name));
      continue;
    }
    for (const DependencyDirective* line : edge.lines) {
      if ((line->types & options_.types) != 0 && build.applies(*line) != Truth::No)
        std::ranges::copy(add(*line), std::back_inserter(stop.below));
    }
  }
}

const Walk::Stop* Walk::step() {
  if (open_count_ == stops_.size()) return nullptr;
  Stop& stop = stops_[open_count_];
  open(stop);
  sort_unique(stop.below);
  for (const std::size_t number : stop.below) stops_[number].above.push_back(open_count_);
  ++open_count_;
  return &stop;
}

void Walk::finish(unsigned jobs) {
  while (open_count_ < stops_.size()) {
    const std::size_t end = stops_.size();
    if (jobs > 1) {
      parallel_for(end - open_count_, jobs,
                   [&](std::size_t i) { index_.outline(stops_[open_count_ + i].name); });
    }
    while (open_count_ < end) step();
  }
}

}  // namespace spacklint
