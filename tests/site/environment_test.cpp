#include <fmt/format.h>

#include "tests/site/checkout.h"

namespace spacklint::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Environments : public CheckoutTest {
 protected:
  Environments() {
    add_recipe(kSite, "app", "depends_on('lib+fast')");
    work.write("env/spack.yaml", "spack:\n  specs: [app]\n");
    work.write("slow/packages.yaml", "packages:\n  lib: {require: ~fast}\n");
    work.write("../fast/packages.yaml", "packages:\n  lib:\n    require:: +fast\n");
  }

  Outcome run(const std::string& command, Strings arguments) const {
    arguments.insert(arguments.begin(), {command, "--repo", kBuiltin, "--no-cache"});
    return work.spacklint(arguments);
  }

  /// Writes a lockfile of `app` with `lib` at that version, followed by `padding` spaces.
  void lock(const std::string& version, std::size_t padding = 0) const {
    work.write("env/spack.lock", fmt::format(R"({{"_meta": {{"lockfile-version": 6}},
        "roots": [{{"hash": "a", "spec": "app"}}], "concrete_specs": {{
        "a": {{"name": "app", "version": "1.0", "namespace": "site", "dependencies": [{{"hash": "b"}}]}},
        "b": {{"name": "lib", "version": "{}", "namespace": "builtin"}}}}}}{})",
                                             version, std::string(padding, ' ')));
  }
};

TEST_F(Environments, AScopeCountsForCheckAndWhyAndTheLastOneWins) {
  EXPECT_THAT(run("check", {"env"}).out, Not(HasSubstr("impossible-root")));
  EXPECT_THAT(run("check", {"env", "--scope", "slow"}).out, HasSubstr("impossible-root"));
  EXPECT_EQ(run("why", {"app", "--scope", "slow"}).status, 1);
  EXPECT_EQ(run("why", {"app", "--scope", "slow", "--scope", "../fast"}).status, 0);
  EXPECT_EQ(run("why", {"app", "--scope", "../fast", "--scope", "slow"}).status, 1);
  work.write("spacklint.toml", "scopes = ['slow']\n");
  EXPECT_EQ(run("why", {"app", "--env", "env"}).status, 1);
  EXPECT_THAT(run("check", {"env"}).out, HasSubstr("impossible-root"));
}

TEST_F(Environments, AScopeThatCannotBeUsedIsAnError) {
  EXPECT_THAT(run("check", {"env", "--scope", "absent"}).err, HasSubstr("has no file of Spack's"));
  work.write("spacklint.toml", "scopes = ['../fast']\n");
  EXPECT_THAT(run("check", {"env"}).err, HasSubstr("inside the checkout"));
}

TEST_F(Environments, ALargeLockfileIsCheckedWhenItIsNamedOrChanged) {
  lock("1.0", 2 << 20);
  work.commit();
  EXPECT_THAT(run("check", {"env/spack.lock"}).out, Not(HasSubstr("-lock")));
  lock("0.9", 2 << 20);
  EXPECT_THAT(run("check", {"env/spack.lock"}).out, HasSubstr("spack.lock has lib@0.9"));
  EXPECT_THAT(run("check", {"--since", "HEAD"}).out, HasSubstr("spack.lock has lib@0.9"));
  work.commit();
  work.write("env/spack.yaml", "spack:\n  view: false\n  specs: [app]\n");
  EXPECT_THAT(run("check", {"--since", "HEAD"}).out, Not(HasSubstr("-lock")));
}

TEST_F(Environments, AChangeToARecipeIsHeldAgainstTheLockfile) {
  lock("1.0");
  work.commit();
  add_recipe(kSite, "app", "version('1.0', deprecated=True); depends_on('lib+fast')");
  EXPECT_THAT(run("check", {"--since", "HEAD"}).out, HasSubstr("spack.lock has app@1.0"));
}

TEST_F(Environments, WhyTakesTheRecipeOfANamespace) {
  add_recipe(kBuiltin, "lib", std::string("version('3.0'); ") + kFast);
  add_recipe(kSite, "lib", "version('2.0')");
  EXPECT_EQ(run("why", {"lib@3"}).status, 1);
  EXPECT_EQ(run("why", {"builtin.lib@3"}).status, 0);
  EXPECT_EQ(run("why", {"app ^builtin.lib"}).status, 0);
  EXPECT_EQ(run("why", {"lib@2 namespace=builtin"}).status, 1);
  EXPECT_THAT(run("why", {"other.lib"}).err, HasSubstr("no repository of the namespace 'other'"));
}

TEST_F(Environments, WhyIsUndecidedWhereTheConfigurationIsNotAllFollowed) {
  work.write("env/spack.yaml", "spack:\n  specs: []\n  concretizer: {leniency: high}\n");
  const Outcome unfollowed = run("why", {"--env", "env", "lib@9"});
  EXPECT_EQ(unfollowed.status, 2);
  EXPECT_THAT(unfollowed.out, HasSubstr("'leniency'"));
  work.write("env/spack.yaml", "spack:\n  specs: []\n  repos: {private: /absent}\n");
  EXPECT_THAT(run("why", {"--env", "env", "lib@9"}).out,
              HasSubstr("unless the repository private replaces"));
  EXPECT_EQ(run("why", {"--env", "env", "lib@1"}).status, 0);
}

TEST_F(Environments, AProofPrefersAHardBoundToADeprecation) {
  add_recipe(kBuiltin, "lib", "version('2.0'); version('1.0', deprecated=True)");
  add_recipe(kSite, "app", "depends_on('lib@2:')");
  const std::string proof = run("why", {"app ^lib@1"}).out;
  EXPECT_THAT(proof, HasSubstr("app needs lib@2:"));
  EXPECT_THAT(proof, Not(HasSubstr("deprecated")));
}

}  // namespace
}  // namespace spacklint::test
