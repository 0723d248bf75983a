#include "tests/adoption/site.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "lint/recipe/module.h"

namespace spacklint::test {

SiteTest::SiteTest() {
  // Ignore the note that the builtin repository is missing. tests/trust checks that note.
  work.write("spacklint.toml", "select = ['unknown-variant']\nignore = ['not-checked']");
  work.write("my site/repo.yaml", "repo: {namespace: site, api: v2.0}");
  write_lib("");
  write_app("");
  work.commit();
}

void SiteTest::write_recipe(const std::string& name, const std::string& body) const {
  work.write(
      "my site/packages/" + name + "/package.py",
      fmt::format("from spack.package import *\nclass {}(Package):\n    version('1')\n    {}\n",
                  class_name_of(name), body));
}

void SiteTest::write_lib(const std::string& body) const {
  write_recipe("lib", "variant('fast', default=True)\n    " + body);
}

void SiteTest::write_app(const std::string& body) const {
  write_recipe("app", body + "\n    depends_on('lib+fast')\n    conflicts('+old')");
}

std::vector<std::string> SiteTest::findings(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {"check", "--output-format=json"});
  const Outcome outcome = work.spacklint(arguments);
  std::vector<std::string> found;
  for (const nlohmann::json& finding : nlohmann::json::parse(outcome.out))
    found.push_back(finding["package"].get<std::string>() + ":" + finding["line"].dump());
  EXPECT_EQ(outcome.status, found.empty() ? 0 : 1) << outcome.err;
  return found;
}

}  // namespace spacklint::test
