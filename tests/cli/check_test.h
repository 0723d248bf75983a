#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/demo_repository.h"
#include "tests/support/scratch.h"

namespace spacklint::test {

/// Runs the program on a site repository in a scratch folder.
class CheckCommand : public testing::Test {
 protected:
  static constexpr const char* kRecipe = "site/packages/demo/package.py";

  CheckCommand() { scratch.write("site/repo.yaml", "repo:\n  namespace: site\n"); }

  /// The text of a recipe that ends with `last`, on line 8.
  static std::string recipe_with(const std::string& last, const std::string& name = "Demo") {
    return "from spack.package import *\n\nclass " + name +
           "(Package):\n    \"\"\"A package.\"\"\"\n    url = "
           "\"https://demo.test/demo-1.0.tar.gz\"\n    " +
           version_line("1.0") +
           "    variant(\"shared\", default=True, description=\"Shared\")\n    " + last + "\n";
  }
  static std::string recipe_with_typo() { return recipe_with("conflicts(\"+shraed\")"); }

  Outcome check(std::vector<std::string> arguments = {}) const {
    // Ignore the note that the builtin repository is missing. tests/trust checks that note.
    arguments.insert(arguments.begin(), {"check", "--ignore=not-checked"});
    return scratch.spacklint(arguments);
  }

  nlohmann::json findings(std::vector<std::string> arguments = {}) const {
    arguments.insert(arguments.end(), {"--output-format", "json"});
    return nlohmann::json::parse(check(arguments).out);
  }

  Scratch scratch;
};

}  // namespace spacklint::test
