#pragma once

#include <gmock/gmock.h>

#include "tests/support/git_scratch.h"

namespace spacklint::test {

/// A site's git checkout, and beside it a builtin repository with one package, `lib`, which has the
/// variant `fast`.
class CheckoutTest : public testing::Test {
 protected:
  using Strings = std::vector<std::string>;

  CheckoutTest();

  /// Creates a repository of API 2 at `root`, whose namespace follows from its folders.
  void add_repository(const std::string& root) const;
  /// Writes the recipe of `name` in the repository at `root`. Its `body` starts on line 6.
  void add_recipe(const std::string& root, const std::string& name, const std::string& body) const;

  /// Runs `check` with a few rules selected. `before` is a command, such as `env`, to run it
  /// through.
  Outcome check(const Strings& arguments, Strings before = {}) const;
  /// Runs `check`, and returns "package:line" for each finding.
  Strings findings(Strings arguments) const;

  static constexpr const char* kSite = "spack_repo/site";
  static constexpr const char* kBuiltin = "../upstream/repos/spack_repo/builtin";
  static constexpr const char* kFast = "variant('fast', default=True, description='Fast')";
  static constexpr const char* kTypo = "conflicts('+fsat')";
  GitScratch work;
};

}  // namespace spacklint::test
