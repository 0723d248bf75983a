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

  /// A repository of API 2 at `root`, named as its folders are.
  void add_repository(const std::string& root) const;
  /// Its `body` starts on line 6.
  void add_recipe(const std::string& root, const std::string& name, const std::string& body) const;

  /// Runs `check` with some rules of names, after `before`, a command such as `env`.
  Outcome check(const Strings& arguments, Strings before = {}) const;
  /// The same, as "package:line" for each finding.
  Strings findings(Strings arguments) const;

  static constexpr const char* kSite = "spack_repo/site";
  static constexpr const char* kBuiltin = "../upstream/repos/spack_repo/builtin";
  static constexpr const char* kFast = "variant('fast', default=True, description='Fast')";
  static constexpr const char* kTypo = "conflicts('+fsat')";
  GitScratch work;
};

}  // namespace spacklint::test
