#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lint/logic/configurations.h"
#include "trial/plan/demand.h"
#include "trial/plan/goals.h"
#include "trial/plan/graph_gate.h"

namespace spacklint::trial {

/// Turns demands on one recipe into specs that the recipes allow on one of `kHosts`.
class SpecChooser {
 public:
  /// Without `catalog`, only the recipe and its direct dependencies are asked.
  SpecChooser(const Recipe& recipe, const Index& index, std::size_t host,
              const solve::Catalog* catalog);

  /// Says what will be asked for, which makes the asking much faster.
  void expect(const Goal& goal);
  /// The demand of a goal, or why it has none.
  std::optional<std::string> read(const Goal& goal, Demand& demand) const;
  bool is_default(const Demand& demand) const { return defaults_ && demand.is_met_by(*defaults_); }

  /// Nothing if the recipes forbid it. A range of versions becomes the one that Spack likes best.
  std::optional<std::string> spec_for(const Demand& demand);
  /// The same, as far as the recipe and its direct dependencies tell.
  std::optional<std::string> nearby_spec_for(const Demand& demand) {
    return choose(demand, nullptr);
  }
  std::string why_forbidden(const Demand& demand);

 private:
  std::optional<std::string> choose(const Demand& demand, GraphGate* gate);
  bool allows(const std::string& pin, const Demand& demand);
  void expect_own_choices();
  bool applies(const VariantDirective& variant, const Spec& spec) const;
  std::optional<Demand> with_value(const Demand& demand, const VariantDirective& variant,
                                   std::string_view value) const;
  std::optional<Demand> with_sticky_variants(const std::string& pin, Demand demand,
                                             GraphGate* gate);
  void find_defaults();

  const Recipe& recipe_;
  Configurations configurations_;
  const Host& host_;
  HostSet host_bit_;
  const Spec* on_host_;
  std::optional<GraphGate> gate_;
  /// Those that Spack would take, the best liked first.
  std::vector<const VersionDirective*> versions_;
  const Spec* defaults_ = nullptr;
};

}  // namespace spacklint::trial
