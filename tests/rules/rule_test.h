#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "driver/check.h"
#include "lint/report/edits.h"
#include "rules/rule.h"
#include "tests/support/demo_repository.h"

namespace spacklint::test {

class RuleTest : public testing::Test {
 protected:
  using Strings = std::vector<std::string>;

  /// Checks demo with the default rules and the rule `also`, and returns the findings.
  std::vector<Finding> findings(std::string_view also = "") {
    Selection selection;
    for (const Rule* rule : check_rules()) {
      selection.known.emplace(rule->info.name);
      if (rule->info.on_by_default || rule->info.name == also)
        selection.enabled.emplace(rule->info.name);
    }
    return check_targets(repository.workspace(), {repository.target()}, selection).findings;
  }

  /// The text of demo's recipe after every fix.
  std::string fixed() {
    const std::vector<Finding> all = findings();
    std::vector<const Fix*> fixes;
    for (const Finding& finding : all) {
      if (finding.fix) fixes.push_back(&*finding.fix);
    }
    return apply_fixes(repository.files().read(DemoRepository::path_of("demo"), "/"), fixes).text;
  }

  DemoRepository repository;
};

}  // namespace spacklint::test
