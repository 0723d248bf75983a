#pragma once

#include "installed/installation.h"
#include "rules/rule.h"
#include "rules/support/new_dependency.h"

namespace spacklint {

/// The subject of the rules of `prefix`: one installed package, with its concrete spec and its
/// recipe.
class PrefixSubject : public Reporter {
 public:
  explicit PrefixSubject(const installed::Installation& installed) : installation(installed) {}

  const installed::Installation& installation;

  void begin_rule(const RuleInfo& rule) override {
    identities_.clear();
    Reporter::begin_rule(rule);
  }

  /// Adds a finding whose message is the package's name and version, and then `predicate`. It
  /// points at `place` if that is in the recipe, else at the recipe's class, or without a recipe at
  /// `spec.json`. If the rule has already reported that identity, the returned finding is a dummy
  /// that is discarded.
  Finding& report(Place place, std::string identity, std::string_view predicate);
  /// Reports a dependency that the installed spec lacks, and offers a fix that declares it. If the
  /// recipe has gained that `depends_on` since the installation, a note that the package has to be
  /// installed again is reported instead.
  Finding& report_undeclared(const NewDependency& wanted, std::string identity,
                             std::string_view predicate);
  /// Reports a library that the loader takes from outside the spec, or does not find.
  Finding& report_stray(const installed::Link& link, std::string_view predicate);
  /// Reports a fault of the installed file at `path`. The finding points at the recipe's `install`
  /// method. `count` is the number of files in which the rule has found this fault, of which only
  /// the first few are reported.
  Finding& report_file(const std::string& path, std::size_t count, std::string_view predicate);
  /// Adds `user`, a binary that needs the library, to the finding as a related place. Its text says
  /// where the loader finds the library.
  void show(Finding& finding, const installed::Link& link, const installed::Binary& user) const;

  const MethodUses& methods();
  /// The place of the name in the `def` of the first of these methods that the recipe has. The
  /// place is empty if it has none of them.
  Place method_named(std::initializer_list<std::string_view> names);

 private:
  std::set<std::string> identities_;
  Finding repeated_;
  std::optional<MethodUses> methods_;
};

}  // namespace spacklint
