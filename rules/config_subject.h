#pragma once

#include <optional>
#include <vector>

#include "lint/config/validation.h"
#include "lint/solve/environment.h"
#include "rules/support/suppression_state.h"

namespace spacklint {

/// One environment or scope under check: what rules read, and where they report.
class ConfigSubject : public Reporter {
 public:
  ConfigSubject(const FileTree& tree, const config::Configuration& checked,
                const api::Target& target, const solve::Catalog* packages);

  const FileTree& files;
  const config::Configuration& configuration;
  const config::Contents contents;
  /// Null if it names a repository that is not at hand, which might have or replace any recipe.
  const solve::Catalog* const catalog;
  SuppressionState suppression_state;

  /// The analyses of lint/, each made on first use.
  const std::vector<config::Violation>& violations();
  const solve::SiteFaults& site_faults();

 private:
  Place shown_place(Place place) const override { return place; }
  std::string owner_of(Place place) const override { return configuration.name_of(*place.file); }

  std::optional<std::vector<config::Violation>> violations_;
  std::optional<solve::Site> site_;
  std::optional<solve::SiteFaults> site_faults_;
};

}  // namespace spacklint
