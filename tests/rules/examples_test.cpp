#include "tests/rules/rule_test.h"

namespace spacklint::test {
namespace {

std::vector<const Rule*> rules_with_examples() {
  std::vector<const Rule*> rules = check_rules();
  std::erase_if(rules, [](const Rule* rule) {
    return rule->info.wrong.empty() || !rule->takes<Subject, LinkSubject, CommentSubject>();
  });
  return rules;
}

/// The build system whose hook the example defines.
std::string_view base_for(std::string_view example) {
  if (contains(example, "def cmake_args") && !contains(example, "--enable")) return "CMakePackage";
  return contains(example, "def edit") ? "MakefilePackage" : "AutotoolsPackage";
}

class RuleExample : public RuleTest, public testing::WithParamInterface<const Rule*> {
 protected:
  Strings rules_reporting(std::string_view example) {
    if (example.starts_with("from ")) {
      repository.add_demo("", "AutotoolsPackage", example);
    } else if (contains(example, "urls = ")) {
      repository.add("demo", version_line("1.0") + std::string(trim(example)));
    } else {
      repository.add_demo(example, base_for(example));
    }
    if (contains(example, ".patch\")")) repository.write("demo/fix-build.patch", "");
    for (const char* tool : {"autoconf", "automake", "libtool"}) {
      if (contains(example, tool)) repository.add(tool, "", "BundlePackage");
    }
    return rules_reporting();
  }

  Strings rules_reporting() {
    Strings names;
    for (const Finding& finding : findings(info().name)) names.push_back(finding.rule);
    return names;
  }

  static const RuleInfo& info() { return GetParam()->info; }
};

TEST_P(RuleExample, TheWrongOneIsReported) {
  EXPECT_THAT(rules_reporting(info().wrong), testing::Contains(info().name));
}

TEST_P(RuleExample, TheRightOneIsClean) {
  EXPECT_THAT(rules_reporting(info().right), testing::IsEmpty());
}

TEST_P(RuleExample, FixingEndsAfterOnePass) {
  rules_reporting(info().wrong);
  const std::string once = fixed();
  repository.write("demo/package.py", once);
  EXPECT_EQ(fixed(), once);
  if (info().name != "syntax-error") {
    EXPECT_THAT(rules_reporting(), testing::Not(testing::Contains("syntax-error")));
  }
}

INSTANTIATE_TEST_SUITE_P(, RuleExample, testing::ValuesIn(rules_with_examples()),
                         [](const auto& each) {
                           return replace_all(each.param->info.name, "-", "_");
                         });

}  // namespace
}  // namespace spacklint::test
