#pragma once

#include "installed/installation.h"
#include "rules/rule.h"
#include "rules/support/new_dependency.h"

namespace spacklint {

/// One installed package beside its concrete spec and its recipe.
class PrefixSubject : public Reporter {
 public:
  explicit PrefixSubject(const installed::Installation& installed) : installation(installed) {}

  const installed::Installation& installation;

  void begin_rule(const RuleInfo& rule) override {
    identities_.clear();
    Reporter::begin_rule(rule);
  }

  /// Adds a finding whose message is the package's name and version, and then `predicate`. It
  /// stands at `place` if that is in the recipe, else at the recipe's class, else at `spec.json`.
  /// If the rule has reported that identity already, the result is a finding that nobody sees.
  Finding& report(Place place, std::string identity, std::string_view predicate);
  /// The same for a dependency that the spec lacks, with the fix. If the recipe has gained the line
  /// since, a note that the package has to be installed again takes the finding's place.
  Finding& report_undeclared(const NewDependency& wanted, std::string identity,
                             std::string_view predicate);
  /// Reports a library that the loader takes from outside the spec, or does not find.
  Finding& report_stray(const installed::Link& link, std::string_view predicate);
  /// Reports a fault of the installed file at `path`, at the recipe's `install`. `count` is how
  /// many such files the rule has, of which only the first few are reported.
  Finding& report_file(const std::string& path, std::size_t count, std::string_view predicate);
  /// Shows a binary that needs the library, and where the loader finds that.
  void show(Finding& finding, const installed::Link& link, const installed::Binary& user) const;

  const MethodUses& methods();
  /// The name in the `def` of the first of these methods that the recipe has; else no place.
  Place method_named(std::initializer_list<std::string_view> names);

 private:
  std::set<std::string> identities_;
  Finding repeated_;
  std::optional<MethodUses> methods_;
};

}  // namespace spacklint
