#pragma once

#include <deque>
#include <set>
#include <string>
#include <vector>

#include "lint/report/rule_info.h"

namespace spacklint {

/// Where rules report, whatever they look at.
class Reporter {
 public:
  Reporter() = default;
  Reporter(const Reporter&) = delete;
  Reporter& operator=(const Reporter&) = delete;
  virtual ~Reporter() = default;

  /// Adds a finding of the running rule. A second one at the same place is dropped, so a line that
  /// a loop repeats is reported once.
  Finding& report(Place place, std::string message, std::string help = "");
  /// Lets the next finding stand where an earlier one does.
  void allow_same_place() { reported_.clear(); }

  /// Gives the finding a fix that replaces some bytes of a file under check.
  void offer_fix(Finding& finding, Applicability applicability, Place place,
                 std::string replacement) const;

  virtual void begin_rule(const RuleInfo& rule);
  std::vector<Finding> take_findings();

 protected:
  /// Adds a finding that its `identity` tells from the others, even if they stand at one place.
  Finding& add(std::string package, std::string identity, Location location, std::string message);

 private:
  /// Where a finding about `place` is shown.
  virtual Place shown_place(Place place) const { return place; }
  /// Its `Finding::package`.
  virtual std::string owner_of(Place /*place*/) const { return ""; }

  const RuleInfo* rule_ = nullptr;
  std::set<std::pair<const SourceFile*, Span>> reported_;
  std::deque<Finding> findings_;
  Finding dropped_;
};

struct Outline;

/// `place` if it is in the recipe's own file, and else the name of the recipe's class.
Place place_in(const Outline& recipe, Place place);

/// Adds a related place to a finding. One in the tables built into the program is left out.
void relate(Finding& finding, Place place, std::string message);

}  // namespace spacklint
