#include "lint/facts/diff.h"

#include <gtest/gtest.h>

#include "lint/facts/codec.h"
#include "lint/repo/fact_store.h"
#include "lint/repo/workspace.h"

namespace spacklint {
namespace {

/// One state of a recipe with these lines in its class.
struct State {
  explicit State(const std::string& lines) {
    files.write("/r/repo.yaml", "repo: {namespace: r}");
    files.write("/r/packages/a/package.py",
                "class A(CMakePackage):\n version('1'); version('2')\n " + lines + "\n");
    target = workspace.emplace(files, WorkspacePlan()).target_for("/r/packages/a/package.py");
  }

  const PackageFacts& facts() const { return *target.index->facts("a"); }
  const Summary& summary() const { return *target.index->summary("a"); }

  MemoryTree files;
  std::optional<Workspace> workspace;
  RecipeRef target;
};

unsigned kinds(const std::string& before, const std::string& after, const char* version = nullptr) {
  const State was(before);
  const State is(after);
  const FactDiff diff(was.facts(), is.facts());
  return version != nullptr ? diff.kinds_that_differ_at(Version::parse(version).value())
                            : diff.kinds_that_differ();
}

TEST(FactDiff, StyleIsNoDifference) {
  EXPECT_EQ(kinds("depends_on('b', when='+x'); depends_on('c')",
                  "depends_on('c')  # Moved.\n with when('+x'): depends_on('b')"),
            0);
}

TEST(FactDiff, EveryFieldCounts) {
  EXPECT_EQ(kinds("depends_on('b', type='run')", "depends_on('b', type='test')"), kDependencies);
  EXPECT_EQ(kinds("variant('x', default=True)", "variant('x', default=True, sticky=True)"),
            kVariants);
  EXPECT_EQ(kinds("version('3', md5='a')", "version('3', md5='b')"), kVersions);
  EXPECT_EQ(kinds("patch('a.patch')", "patch('a.patch', level=0)"), kPatches);
  EXPECT_EQ(kinds("requires('+a', '+b')", "requires('+a', '+b', policy='any_of')"), kConflicts);
}

TEST(FactDiff, OrderCountsWhereSpackHeedsIt) {
  EXPECT_EQ(kinds("patch('a.patch'); patch('b.patch')", "patch('b.patch'); patch('a.patch')"),
            kPatches);
  EXPECT_EQ(kinds("variant('x', default=True); variant('x', default=False)",
                  "variant('x', default=False); variant('x', default=True)"),
            kVariants);
  EXPECT_EQ(kinds("variant('x', default=True); variant('y', default=False)",
                  "variant('y', default=False); variant('x', default=True)"),
            0);
}

TEST(FactDiff, ARangeDiffersOnlyForTheVersionsThatItGainsOrLoses) {
  EXPECT_EQ(kinds("depends_on('b', when='@:1 +x')", "depends_on('b', when='+x')", "1"), 0);
  EXPECT_EQ(kinds("depends_on('b', when='@:1 +x')", "depends_on('b', when='+x')", "2"),
            kDependencies);
  EXPECT_EQ(kinds("pass", "version('3')", "2"), 0);
  EXPECT_EQ(kinds("pass", "version('3')", "3"), kVersions);
}

TEST(Facts, SurviveTheirBytesWithTheirPlaces) {
  const State state(
      "for v in ('3', '4'): depends_on(f'b@{v}', when='@' + v, patches='p.patch')\n"
      " variant('x', default='a', values=('a', conditional('b', when='@2')), multi=True)\n"
      " provides('c', 'd'); resource(name='r', url='u'); license('MIT'); conflicts('+y', "
      "msg='No')");
  const Recipe& recipe = state.workspace->load(state.target);
  const FactDiff diff(recipe, state.facts());
  EXPECT_EQ(diff.kinds_that_differ(), 0);
  EXPECT_FALSE(diff.traits_differ());
  ASSERT_EQ(state.facts().dependencies.size(), recipe.dependencies.size());
  const DependencyDirective& line = *state.facts().dependencies.back();
  EXPECT_EQ(line.call.span, recipe.dependencies.back()->call.span);
  EXPECT_EQ(line.spec.text->literal({2, 3}).text(), "4");
}

TEST(Facts, HaveDigestsThatACommentLeavesAlone) {
  const State plain("depends_on('b')");
  EXPECT_EQ(State("# A comment.\n depends_on( 'b' )").summary().facts, plain.summary().facts);
  const State bumped("version('3'); depends_on('b')");
  EXPECT_EQ(bumped.summary().outline, plain.summary().outline);
  EXPECT_NE(bumped.summary().facts, plain.summary().facts);
  EXPECT_NE(State("depends_on('c')").summary().outline, plain.summary().outline);
}

}  // namespace
}  // namespace spacklint
