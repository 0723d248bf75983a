#pragma once

#include <optional>
#include <vector>

#include "lint/config/validation.h"
#include "lint/solve/environment.h"
#include "rules/reporter.h"

namespace spacklint {

/// One environment or scope under check: what rules read, and where they report.
class ConfigSubject : public Reporter {
 public:
  const FileTree& files;
  const config::Configuration& configuration;
  const config::Contents contents;

  /// Where the files break Spack's schemas. The list is made on first use.
  const std::vector<config::Violation>& violations();

 protected:
  ConfigSubject(const FileTree& tree, const config::Configuration& checked,
                const api::Target& target)
      : files(tree), configuration(checked), contents(checked, target) {}

 private:
  Place shown_place(Place place) const override { return place; }
  std::string owner_of(Place place) const override { return configuration.name_of(*place.file); }

  std::optional<std::vector<config::Violation>> violations_;
};

/// A configuration together with the recipes that it is used with.
class LinkedConfigSubject : public ConfigSubject {
 public:
  /// Null if the configuration names a repository that is not at hand, which might have or replace
  /// any recipe.
  const solve::Catalog* const catalog;

 protected:
  LinkedConfigSubject(const FileTree& tree, const config::Configuration& checked,
                      const api::Target& target, const solve::Catalog* packages)
      : ConfigSubject(tree, checked, target), catalog(packages) {}
};

/// The same, for the rules that ask the solver. That takes too long to try a fix with.
class SiteSubject : public LinkedConfigSubject {
 public:
  SiteSubject(const FileTree& tree, const config::Configuration& checked, const api::Target& target,
              const solve::Catalog* packages)
      : LinkedConfigSubject(tree, checked, target, packages) {}

  /// The faults are found on first use.
  const solve::SiteFaults& site_faults();

 private:
  std::optional<solve::Site> site_;
  std::optional<solve::SiteFaults> site_faults_;
};

}  // namespace spacklint
