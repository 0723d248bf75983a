#include "lint/repo/walk.h"

#include "lint/base/parallel.h"
#include "lint/base/strings.h"
#include "lint/facts/default_build.h"

namespace spacklint {
namespace {

/// Whether the two requests name the same variants, so that their `request_key`s would be equal.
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

void Walk::add_to(std::vector<std::size_t>& numbers, const DependencyDirective& line,
                  bool descends) {
  const Spec* spec = line.spec.spec();
  if (spec == nullptr) return;
  numbers.push_back(add(spec->name, spec, descends));
  for (const Spec& below : spec->dependencies) numbers.push_back(add(below.name, &below));
}

std::vector<std::size_t> Walk::add(const DependencyDirective& line, bool descends) {
  std::vector<std::size_t> numbers;
  add_to(numbers, line, descends);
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
  if (!stop.descends) return;
  if (options_.takes_defaults) {
    for (const DependencyDirective* line : index_.default_dependencies(stop.name, stop.request)) {
      if ((line->types & options_.types) != 0) add_to(stop.below, *line, true);
    }
    return;
  }
  for (const Outline::Edge& edge : package.edges) {
    if ((edge.types & options_.types) != 0 && !edge.name.empty())
      stop.below.push_back(add(edge.name));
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
