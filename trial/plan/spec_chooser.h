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
  /// If `catalog` is null, only the recipe and its direct dependencies are considered, and not the
  /// whole graph.
  SpecChooser(const Recipe& recipe, const Index& index, std::size_t host,
              const solve::Catalog* catalog);

  /// Announces a goal that will be asked about later, which makes the later questions much faster.
  void expect(const Goal& goal);
  /// Adds the goal's conditions to `demand`. If no spec can ask for them, returns the reason.
  std::optional<std::string> read(const Goal& goal, Demand& demand) const;
  bool is_default(const Demand& demand) const { return defaults_ && demand.is_met_by(*defaults_); }

  /// A spec that meets the demand; nothing if the recipes forbid it. A range of versions is
  /// narrowed to the version that Spack would prefer.
  std::optional<std::string> spec_for(const Demand& demand);
  /// Like `spec_for`, but considers only the recipe and its direct dependencies, and not the whole
  /// graph.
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
  /// The recipe's versions that are not deprecated, in Spack's order of preference.
  std::vector<const VersionDirective*> versions_;
  const Spec* defaults_ = nullptr;
};

}  // namespace spacklint::trial
