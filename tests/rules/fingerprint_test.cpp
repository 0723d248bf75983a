#include "tests/rules/rule_test.h"

namespace spacklint::test {
namespace {

using Fingerprint = RuleTest;

TEST_F(Fingerprint, OfAClashDoesNotChangeWithANewVersion) {
  const std::string clash = "depends_on('zlib+shared')\ndepends_on('zlib~shared', when='@1:')\n";
  repository.add_demo(clash + "depends_on('python', when='@1')");
  const auto before = findings();
  ASSERT_EQ(before.size(), 1U);
  repository.add_demo(version_line("3.0") + clash);
  EXPECT_EQ(findings().at(0).fingerprint, before[0].fingerprint);
}

}  // namespace
}  // namespace spacklint::test
