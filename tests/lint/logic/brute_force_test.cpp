#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>

#include "lint/logic/configurations.h"

#include "lint/solve/request.h"
#include "tests/support/demo_repository.h"

namespace spacklint::test {
namespace {

/// One configuration of a random package, and of its dependency zlib.
struct World {
  int version = 1;
  bool is_linux = false;
  bool a = false;
  /// The conditional variant `b`, which is 0 if absent, 1 if off and 2 if on.
  int b = 0;
  char single = 'x';
  /// The values of the multi-valued variant, with one bit each for p and q. It is never 0.
  int multi = 1;
  bool has_zlib = false;
  bool zlib_is_new = false;
  bool zlib_shared = false;
  bool zlib_optimize = false;
};

struct Claim {
  std::string text;
  std::function<bool(const World&)> holds;
};

class RandomPackage {
 public:
  explicit RandomPackage(unsigned seed) : random_(seed) {
    for (int version = 1; version <= 3; ++version) body += version_line(std::to_string(version));
    const Claim b_exists = claim(kBeforeB);
    const Claim z_allowed = claim(kBeforeSingle);
    body += fmt::format(R"(variant("a", default=False)
variant("b", default=False, when="{}")
variant("single", default="x", values=("x", "y", conditional("z", when="{}")))
variant("multi", default="p", values=("p", "q"), multi=True)
)",
                        b_exists.text, z_allowed.text);
    rules_.emplace_back([=](const World& w) { return (w.b != 0) == b_exists.holds(w); });
    rules_.emplace_back([=](const World& w) { return w.single != 'z' || z_allowed.holds(w); });
    for (int count = pick(14); count > 0; --count) add_directive();
  }

  /// A random condition on one or two of the first `dimensions` properties of a `World`.
  Claim claim(int dimensions = kAll) {
    const int first = pick(dimensions);
    const int second = pick(dimensions);
    if (first >= second) return atom(first);
    const Claim one = atom(first);
    const Claim two = atom(second);
    return {one.text + " " + two.text,
            [=](const World& w) { return one.holds(w) && two.holds(w); }};
  }

  bool can_meet(const Claim& goal) const {
    constexpr int kWorlds = 3 * 2 * 2 * 3 * 3 * 3 * 2 * 2 * 2 * 2;
    for (int number = 0; number < kWorlds; ++number) {
      auto next = [rest = number](int base) mutable {
        return std::exchange(rest, rest / base) % base;
      };
      const World w{
          next(3) + 1, next(2) == 1, next(2) == 1, next(3),      static_cast<char>('x' + next(3)),
          next(3) + 1, next(2) == 1, next(2) == 1, next(2) == 1, next(2) == 1};
      if (w.zlib_optimize && !w.zlib_is_new) continue;
      if (goal.holds(w) && std::ranges::all_of(rules_, [&](const auto& rule) { return rule(w); }))
        return true;
    }
    return false;
  }

  std::string body;

 private:
  static constexpr int kBeforeB = 3;
  static constexpr int kBeforeSingle = 4;
  static constexpr int kAll = 6;

  int pick(int count) { return static_cast<int>(random_() % count); }

  Claim atom(int dimension) {
    const bool on = pick(2) == 1;
    const int low = pick(3) + 1;
    const int high = low + pick(4 - low);
    const char letter = static_cast<char>('x' + pick(3));
    switch (dimension) {
      case 0:
        return {fmt::format("@{}:{}", low, high),
                [=](const World& w) { return low <= w.version && w.version <= high; }};
      case 1:
        return {"platform=linux", [](const World& w) { return w.is_linux; }};
      case 2:
        return {on ? "+a" : "~a", [=](const World& w) { return w.a == on; }};
      case 3:
        return {on ? "+b" : "~b", [=](const World& w) { return w.b == (on ? 2 : 1); }};
      case 4:
        return {fmt::format("single={}", letter),
                [=](const World& w) { return w.single == letter; }};
      default:
        return {on ? "multi=p" : "multi=q",
                [=](const World& w) { return (w.multi & (on ? 1 : 2)) != 0; }};
    }
  }

  Claim need() {
    const std::vector<Claim> needs = {
        {"@1.2", [](const World& w) { return !w.zlib_is_new; }},
        {"@1.3:", [](const World& w) { return w.zlib_is_new; }},
        {"+shared", [](const World& w) { return w.zlib_shared; }},
        {"~shared", [](const World& w) { return !w.zlib_shared; }},
        {"+optimize", [](const World& w) { return w.zlib_optimize; }},
        {"~optimize", [](const World& w) { return w.zlib_is_new && !w.zlib_optimize; }}};
    return needs[pick(static_cast<int>(needs.size()))];
  }

  void add_directive() {
    const Claim when = claim();
    const Claim first = claim();
    const Claim second = claim();
    const Claim needed = need();
    const bool exactly_one = pick(2) == 1;
    std::function<bool(const World&)> demand;
    switch (pick(4)) {
      case 0:
        body += fmt::format("conflicts('{}'", first.text);
        demand = [=](const World& w) { return !first.holds(w); };
        break;
      case 1:
        body += fmt::format("requires('{}', '{}', policy='{}'", first.text, second.text,
                            exactly_one ? "one_of" : "any_of");
        demand = [=](const World& w) {
          return exactly_one ? first.holds(w) != second.holds(w)
                             : first.holds(w) || second.holds(w);
        };
        break;
      default:
        body += fmt::format("depends_on('zlib{}'", needed.text);
        demand = [=](const World& w) { return w.has_zlib && needed.holds(w); };
    }
    body += fmt::format(", when='{}')\n", when.text);
    rules_.emplace_back([=](const World& w) { return !when.holds(w) || demand(w); });
  }

  std::mt19937 random_;
  std::vector<std::function<bool(const World&)>> rules_;
};

TEST(Encoding, AgreesWithEnumerationOnRandomPackages) {
  int impossible = 0;
  constexpr int kPackages = 200;
  constexpr int kGoals = 5;
  DemoRepository repository;
  for (unsigned seed = 0; seed < kPackages; ++seed) {
    RandomPackage package(seed);
    repository.add("demo", package.body);
    Configurations configurations(repository.recipe(), *repository.target().index);
    for (int i = 0; i < kGoals; ++i) {
      const Claim goal = package.claim();
      const Spec* spec = &*intern_spec(goal.text, SpecSyntax::Current).spec;
      const bool is_possible = package.can_meet(goal);
      impossible += is_possible ? 0 : 1;
      ASSERT_EQ(configurations.allows({&spec, 1}), is_possible) << goal.text << " in\n"
                                                                << package.body;
    }
  }
  EXPECT_GT(impossible, kPackages * kGoals / 10);
}

/// zlib has no dependencies, so solving the whole graph must agree with solving only the package
/// and its direct dependencies.
TEST(Encoding, GivesOneAnswerAtEveryDepth) {
  DemoRepository repository;
  for (unsigned seed = 1000; seed < 1100; ++seed) {
    RandomPackage package(seed);
    repository.add("demo", package.body, "Package");
    const Index& index = *repository.target().index;
    Configurations near(repository.recipe(), index);
    const solve::Catalog catalog(index, repository.workspace().target_of(index));
    const solve::Root root(catalog, "demo", 1);
    // Skip a recipe that Spack refuses to load, since only the solve of the whole graph considers
    // that.
    if (!root.defect.empty()) continue;
    for (int i = 0; i < 5; ++i) {
      const std::string goal = package.claim().text;
      const Spec* spec = &*intern_spec(goal, SpecSyntax::Current).spec;
      const solve::Request whole(root, "demo " + goal, {});
      ASSERT_EQ(near.allows({&spec, 1}), whole.answer() == solve::Answer::Possible)
          << goal << " in\n"
          << package.body << (whole.proof().empty() ? "" : whole.proof().back().text);
    }
  }
}

TEST(Neighbourhood, SaysWhenItsBudgetRunsOut) {
  DemoRepository repository;
  repository.add_demo("conflicts('@1')");
  solve::Neighbourhood near(repository.recipe(), *repository.target().index,
                            solve::Neighbourhood::Depth::Direct, 1);
  near.finish();
  EXPECT_EQ(near.solve({}), solve::Answer::Undecided);
  EXPECT_TRUE(near.ran_out());
}

TEST(Neighbourhood, TakesAChainOfVariantsThatIsLongerThanTheStack) {
  DemoRepository repository;
  repository.add_demo(
      "variant('v0')\nconflicts('+v0')\nfor i in range(3000): variant(f'v{i + 1}', when=f'+v{i}')");
  Configurations configurations(repository.recipe(), *repository.target().index);
  const Spec* last = &*intern_spec("+v3000", SpecSyntax::Current).spec;
  EXPECT_FALSE(configurations.allows({&last, 1}));
}

}  // namespace
}  // namespace spacklint::test
