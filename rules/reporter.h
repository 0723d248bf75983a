#pragma once

#include <deque>
#include <set>
#include <string>
#include <vector>

#include "lint/report/rule_info.h"

namespace spacklint {

/// Collects the findings of rules. It is the base class of the subjects that rules are given.
class Reporter {
 public:
  Reporter() = default;
  Reporter(const Reporter&) = delete;
  Reporter& operator=(const Reporter&) = delete;
  virtual ~Reporter() = default;

  /// Adds a finding of the running rule. A second finding of that rule at the same place is
  /// dropped, so a line that a loop repeats is reported once.
  Finding& report(Place place, std::string message, std::string help = "");
  /// Forgets the places reported so far, so that `report` does not drop a further finding at one of
  /// them.
  void allow_same_place() { reported_.clear(); }

  /// Gives the finding a fix that replaces some bytes of a file under check.
  void offer_fix(Finding& finding, Applicability applicability, Place place,
                 std::string replacement) const;

  virtual void begin_rule(const RuleInfo& rule);
  std::vector<Finding> take_findings();

 protected:
  /// Adds a finding even if there is one at the same place. `identity` distinguishes it from the
  /// rule's other findings.
  Finding& add(std::string package, std::string identity, Location location, std::string message);

 private:
  /// Where a finding about `place` is shown.
  virtual Place shown_place(Place place) const { return place; }
  /// The value of `Finding::package` for a finding at this place.
  virtual std::string owner_of(Place /*place*/) const { return ""; }

  const RuleInfo* rule_ = nullptr;
  std::set<std::pair<const SourceFile*, Span>> reported_;
  std::deque<Finding> findings_;
  Finding dropped_;
};

struct Outline;

/// `place` if it is in the recipe's own file, and else the name of the recipe's class.
Place place_in(const Outline& recipe, Place place);

/// Adds a related place to a finding. Does nothing if the place is empty, is related already, or is
/// in a file that is built into spacklint.
void relate(Finding& finding, Place place, std::string message);

}  // namespace spacklint
