#pragma once

#include <optional>
#include <vector>

#include "lint/config/projections.h"
#include "lint/config/validation.h"
#include "lint/facts/concrete_graph.h"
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
  /// The projections and selectors of the files. They are read on first use.
  const config::Projections& projections();

 protected:
  ConfigSubject(const FileTree& tree, const config::Configuration& checked,
                const api::Target& target)
      : files(tree), configuration(checked), contents(checked, target) {}

 private:
  Place shown_place(Place place) const override { return place; }
  std::string owner_of(Place place) const override { return configuration.name_of(*place.file); }

  std::optional<std::vector<config::Violation>> violations_;
  std::optional<config::Projections> projections_;
};

/// A configuration together with the recipes that it is used with.
class LinkedConfigSubject : public ConfigSubject {
 private:
  /// The catalog that takes account of the namespaces that the roots name. It is unset if they name
  /// none.
  std::optional<solve::Catalog> own_catalog_;

 public:
  /// The recipes that the configuration is used with. Null when the file under check describes a
  /// repository, as `repo.yaml` does.
  const solve::Catalog* const catalog;

 protected:
  LinkedConfigSubject(const FileTree& tree, const config::Configuration& checked,
                      const api::Target& target, const solve::Catalog* packages)
      : ConfigSubject(tree, checked, target), catalog(with_namespaces(packages)) {}

 private:
  const solve::Catalog* with_namespaces(const solve::Catalog* usual);
};

/// An environment's `spack.lock`.
struct Lockfile {
  std::optional<ConcreteGraph> content;
  /// Why the lockfile cannot be read. Empty if it was read, or if it does not exist.
  std::string error;

  bool is_too_new() const { return content && content->format > kNewestLockfile; }
  /// The locked specs. Null if the lockfile is missing or unreadable, or if its format is too new.
  const ConcreteGraph* graph() const { return content && !is_too_new() ? &*content : nullptr; }
};

/// A configuration with its recipes, for the rules that ask the solver or read a lockfile. These
/// rules are too slow to be run again to verify each fix.
class SiteSubject : public LinkedConfigSubject {
 public:
  SiteSubject(const FileTree& tree, const config::Configuration& checked, const api::Target& target,
              const solve::Catalog* packages)
      : LinkedConfigSubject(tree, checked, target, packages) {}

  /// The site is computed on first use. Call this only if `catalog` is not null.
  const solve::Site& site();
  /// The lockfile is read on first use.
  const Lockfile& lockfile();
  /// The site's faults are computed on first use.
  const solve::SiteFaults& site_faults();

 private:
  std::optional<solve::Site> site_;
  std::optional<Lockfile> lockfile_;
  std::optional<solve::SiteFaults> site_faults_;
};

}  // namespace spacklint
