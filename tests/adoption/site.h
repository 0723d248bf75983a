#pragma once

#include <gmock/gmock.h>

#include "tests/support/git_scratch.h"

namespace spacklint::test {

/// A git repository of two recipes, committed: `app` uses the variant `fast` of `lib`, and has an
/// old finding.
class SiteTest : public testing::Test {
 protected:
  SiteTest();

  /// Writes the recipe of `name`, with `body` at the end of its class.
  void write_recipe(const std::string& name, const std::string& body) const;
  void write_lib(const std::string& body) const;
  void write_app(const std::string& body) const;

  /// Runs `check` with only `unknown-variant` on, and returns "package:line" for each finding.
  std::vector<std::string> findings(std::vector<std::string> arguments) const;

  static constexpr const char* kTypo = R"(conflicts("+fsat"))";
  GitScratch work;
};

}  // namespace spacklint::test
