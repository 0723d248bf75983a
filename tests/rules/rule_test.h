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

  /// With the default rules, and `also`.
  std::vector<Finding> findings(std::string_view package = "demo", std::string_view also = "") {
    Selection selection;
    for (const Rule* rule : check_rules()) {
      selection.known.emplace(rule->info.name);
      if (rule->info.on_by_default || rule->info.name == also)
        selection.enabled.emplace(rule->info.name);
    }
    return check_targets(repository.workspace(), {repository.target(package)}, selection).findings;
  }

  /// For each finding, its rule and the first line of the text that it points at.
  Strings reported(std::string_view package = "demo") {
    Strings lines;
    for (const Finding& finding : findings(package)) {
      const Span span = finding.location.bytes;
      const std::string text = repository.files().read(finding.location.path, "/");
      lines.push_back(finding.rule + " " +
                      std::string(split(text.substr(span.begin, span.size()), '\n')[0]));
    }
    return lines;
  }

  /// The same for the package demo with `body` in its class.
  Strings lint(std::string_view body) {
    repository.add_demo(body);
    return reported();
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
