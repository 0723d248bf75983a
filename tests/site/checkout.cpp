#include "tests/site/checkout.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "lint/base/strings.h"

namespace spacklint::test {

CheckoutTest::CheckoutTest() {
  add_repository(kSite);
  add_repository(kBuiltin);
  add_recipe(kBuiltin, "lib", kFast);
  work.write("../upstream/spack-repo-index.yaml",
             "repo_index:\n  paths: [repos/spack_repo/builtin]\n");
}

void CheckoutTest::add_repository(const std::string& root) const {
  work.write(root + "/repo.yaml", "repo:\n  api: v2.0\n");
}

void CheckoutTest::add_recipe(const std::string& root, const std::string& name,
                              const std::string& body) const {
  work.write(fmt::format("{}/packages/{}/package.py", root, name),
             fmt::format("from spack.package import *\nfrom spack.package_base import PackageBase\n"
                         "class {}(PackageBase):\n    '''Text.'''\n    version('1.0')\n    {}\n",
                         to_upper(name.substr(0, 1)) + name.substr(1), body));
}

Outcome CheckoutTest::check(const Strings& arguments, Strings before) const {
  // Ignore the note that the builtin repository is missing. tests/trust checks that note.
  before.insert(before.end(), {SPACKLINT_BINARY, "check", "--ignore=not-checked", "--select",
                               "unknown-variant,unknown-package,duplicate-checksum,config"});
  before.insert(before.end(), arguments.begin(), arguments.end());
  return work.run(before);
}

CheckoutTest::Strings CheckoutTest::findings(Strings arguments) const {
  arguments.insert(arguments.end(), {"--output-format", "json"});
  const Outcome outcome = check(arguments);
  if (outcome.status > 1) return {outcome.err};
  Strings places;
  for (const nlohmann::json& each : nlohmann::json::parse(outcome.out))
    places.push_back(
        fmt::format("{}:{}", each["package"].get<std::string>(), each["line"].get<int>()));
  return places;
}

}  // namespace spacklint::test
