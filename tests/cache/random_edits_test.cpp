#include <fmt/format.h>
#include <gtest/gtest.h>

#include <atomic>
#include <filesystem>
#include <random>

#include <fmt/ranges.h>
#include "driver/check_graph.h"
#include "driver/checker.h"
#include "lint/base/strings.h"
#include "lint/recipe/module.h"
#include "lint/report/formats.h"
#include "rules/rule.h"
#include "tests/support/scratch.h"

namespace spacklint {
namespace {

/// A FileTree on the disk that counts the recipes read. Its stamps count writes, so a test need not
/// wait for file times to become trustworthy.
class CountedDisk final : public FileTree {
 public:
  FileKind kind(const std::string& path) const override { return disk_.kind(path); }
  std::vector<DirectoryEntry> list(const std::string& directory) const override {
    return disk_.list(directory);
  }
  std::string read(const std::string& path, const std::string& boundary) const override {
    if (path.ends_with(".py")) ++recipes_read;
    return disk_.read(path, boundary);
  }
  std::uint64_t stamp(const std::string& path) const override {
    return disk_.kind(path) == FileKind::File ? writes.at(path) : 0;
  }
  std::uint64_t folder_stamp(const std::string& directory) const override {
    if (!std::filesystem::is_directory(std::filesystem::symlink_status(directory))) return 0;
    std::string names;
    for (const DirectoryEntry& entry : disk_.list(directory))
      names += fmt::format("{}/{}/", entry.name, entry.is_link);
    return stable_hash(names);
  }

  std::map<std::string, std::uint64_t> writes;
  mutable std::atomic<int> recipes_read = 0;

 private:
  DiskTree disk_;
};

class RandomEdits : public testing::TestWithParam<unsigned> {
 protected:
  RandomEdits() {
    write("r/repo.yaml", "repo: {namespace: builtin, api: v2.0}");
    write("site/repo.yaml", "repo: {namespace: site, api: v2.0}");
    write("r/packages/keep/package.py", "from spack.package import *\nclass Keep(Package): pass");
    write("site/packages/own/package.py", recipe("own"));
    for (const std::string& name : names) write("r/packages/" + name + "/package.py", recipe(name));
  }

  std::size_t below(std::size_t limit) { return random() % limit; }
  std::string one_of(const std::vector<std::string>& choices) {
    return choices[below(choices.size())];
  }

  void write(const std::string& name, const std::string& text) {
    work.write(name, text);
    ++disk.writes[work.path(name)];
  }

  std::string statements(std::size_t count) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) {
      const std::string other = below(4) == 0 ? "virt" : one_of(names);
      const std::string variant = one_of({"fast", "slow"});
      const std::string version = one_of({"1", "2"});
      text += "    " + fmt::format(fmt::runtime(one_of(forms)), other, variant, version, i) + "\n";
    }
    return text;
  }

  std::string recipe(const std::string& name) {
    const std::string other = one_of(names);
    const std::string base =
        one_of({"spack.package import Package", "spack.package import Package",
                "spack_repo.builtin.build_systems.one import Base",
                "spack_repo.builtin.build_systems.two import Base", ".helper import Base",
                fmt::format("spack_repo.builtin.packages.{}.package import {}", other,
                            class_name_of(other))});
    return fmt::format("from spack.package import *\nfrom {} as Above\nclass {}(Above):\n{}{}",
                       base, class_name_of(name), statements(1 + below(6)),
                       below(20) == 0 ? "(" : "");
  }

  std::string base_class() {
    return "from spack.package import *\n" +
           one_of(
               {"class Base(Package):\n", "class Base(Package):\n",
                "from spack_repo.builtin.build_systems.two import Base as B\nclass Base(B):\n"}) +
           statements(1 + below(3));
  }

  /// Moves the folder out of the repository and leaves a symbolic link in its place, or undoes
  /// that.
  void move_out_or_back(const std::string& folder) {
    namespace fs = std::filesystem;
    const std::string outside = work.path("outside-" + std::to_string(++moves));
    if (fs::is_symlink(folder)) {
      const fs::path target = fs::read_symlink(folder);
      fs::remove(folder);
      fs::rename(target, folder);
    } else if (fs::exists(folder)) {
      fs::rename(folder, outside);
      fs::create_symlink(outside, folder);
    }
  }

  void edit() {
    const std::string name = one_of(names);
    const std::string folder = "r/packages/" + name;
    const std::string shared = one_of({"r/build_systems/one.py", "r/build_systems/two.py",
                                       folder + "/helper.py", folder + "/a.patch"});
    switch (below(16)) {
      case 0:
        std::filesystem::remove_all(work.path(one_of({folder, folder + "/package.py", shared})));
        return;
      case 1:
        return move_out_or_back(work.path(folder));
      case 2:
        return write("r/repo.yaml",
                     fmt::format("repo: {{namespace: {}, api: v2.0}}",
                                 one_of({"builtin", "builtin", "builtin", "other"})));
      case 3:
        return write(fmt::format("site/packages/{}/package.py", name), recipe(name));
      case 4:
      case 5:
      case 6:
        return write(shared, base_class());
      default:
        return write(folder + "/package.py", recipe(name));
    }
  }

  /// Runs a check, with or without the cache, and returns all that it would show.
  std::string check(CheckPlan plan, bool cached) const {
    if (cached) plan.store = {std::make_shared<Store>(work.path("cache"))};
    Checker checker(disk, plan);
    const std::vector<RecipeRef> targets = checker.workspace().find_targets(plan.paths);
    CheckResult result = checker.check(targets);
    add_graph_result(result, check_graph(checker, targets));
    checker.workspace().save_store();
    return render_json({.findings = result.findings}) +
           render_json({.findings = result.not_checked}) +
           fmt::format("{} {}", result.packages, result.coverage.claims);
  }

  /// A plan that checks `path`. Each rule is off with a chance of one in `odds`, and never if that
  /// is 0.
  CheckPlan plan_for(const std::string& path, std::size_t odds = 0) {
    CheckPlan plan{{path}};
    for (const Rule* rule : check_rules()) {
      plan.selection.known.emplace(rule->info.name);
      if (odds == 0 || below(odds) != 0) plan.selection.enabled.emplace(rule->info.name);
    }
    return plan;
  }

  CheckPlan some_plan() {
    const std::string recipe = work.path("r/packages/" + one_of(names) + "/package.py");
    const std::size_t odds = below(3) == 0 ? 3 : 0;
    if (below(4) != 0)
      return plan_for(
          below(2) == 0 && disk.kind(recipe) == FileKind::File ? recipe : work.path("r"), odds);
    CheckPlan plan = plan_for(work.path("site"), odds);
    plan.lookup_repositories = {work.path("r")};
    return plan;
  }

  const std::vector<std::string> names = {"ant", "bee", "cod", "doe", "eel", "fox"};
  /// Templates for a recipe's statements. {0} is a package, {1} a variant, {2} a version, and {3} a
  /// unique number.
  const std::vector<std::string> forms = {
      "variant('{1}', default=True, description='d')",
      "version('{2}')",
      "depends_on('{0}')",
      "depends_on('{0}+{1}')",
      "depends_on('{0}@{2}~{1}', when='+{1}')",
      "depends_on('{0}x')",
      "conflicts('+{1}', when='@{2}')",
      "conflicts('^{0}+{1}')",
      "provides('virt')",
      "patch('a.patch')",
      "# A comment moves the lines below it.",
      "depends_on('{0}@{2}:', when='@{2}')  # spacklint: ignore[unmatched-version]",
      "conflicts('+{1}t')",
      "def m{3}(self): return self.spec['{0}'].{1}_tool",
      "def m{3}(self): return self.spec['{0}'].satisfies('+{1}')",
      "def m{3}(self): return {1}_tool()",
      "def m{3}(self, module): module.{1}_tool = 1"};
  std::mt19937 random{GetParam()};
  test::Scratch work;
  CountedDisk disk;
  int moves = 0;
};

TEST_P(RandomEdits, NeverMakeTheCacheChangeAResult) {
  for (int step = 0; step < 150; ++step) {
    edit();
    const CheckPlan plan = some_plan();
    ASSERT_EQ(check(plan, true), check(plan, false)) << "at step " << step;
  }
}

TEST_P(RandomEdits, GiveOneRecipeAloneWhatItGetsInAWholeRun) {
  const auto findings_of = [&](const std::string& given, const std::string& folder) {
    Checker checker(disk, plan_for(given));
    std::vector<Finding> findings =
        checker.check(checker.workspace().find_targets({given})).findings;
    std::erase_if(findings,
                  [&](const Finding& each) { return !each.location.path.starts_with(folder); });
    return render_json({.findings = findings});
  };
  for (int step = 0; step < 60; ++step) {
    edit();
    const std::string folder = work.path("r/packages/" + one_of(names)) + "/";
    if (disk.kind(folder + "package.py") != FileKind::File) continue;
    ASSERT_EQ(findings_of(folder + "package.py", folder), findings_of(work.path("r"), folder))
        << "at step " << step;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomEdits, testing::Range(0U, 4U));

class CacheHits : public RandomEdits {};

TEST_P(CacheHits, OnlyWhatAnEditConcernsIsReadAgain) {
  const auto write_plain = [&](const std::string& name, const std::string& body) {
    write("r/packages/" + name + "/package.py",
          fmt::format("from spack.package import *\nclass {}(Package):\n    {}\n",
                      class_name_of(name), body));
  };
  const auto reads = [&](std::size_t odds = 0) {
    CheckPlan plan = plan_for(work.path("r"), odds);
    disk.recipes_read = 0;
    check(plan, true);
    return disk.recipes_read.load();
  };
  const std::string sound = fmt::format(
      "'A package.'\n    url = 'https://a.test/a-1.tar.gz'\n    version('1', sha256='{}')\n    ",
      std::string(64, 'a'));
  for (const std::string& name : names)
    write_plain(name, sound + "depends_on('virt'); depends_on('keep@1:')");
  write_plain("keep", sound + "provides('virt')");
  EXPECT_EQ(reads(), 7);
  EXPECT_EQ(reads(), 0);
  EXPECT_EQ(reads(2), 0) << "another selection of rules";
  // A changed recipe is read once for its digest, and at most once more to be checked.
  write_plain("ant", sound + "depends_on('virt@2')");
  EXPECT_LE(reads(), 2);
  write_plain("keep", "# A comment.\n    " + sound + "provides('virt')");
  EXPECT_LE(reads(), 2) << "a comment in a dependency";
  write_plain("keep", sound + "provides('virt'); version('2', branch='two')");
  EXPECT_LE(reads(), 2) << "a new version of a dependency";
  write_plain("new", sound);
  EXPECT_LE(reads(), 2);
  write_plain("keep", sound + "provides('virt'); variant('fast', default=True, description='d')");
  EXPECT_GE(reads(), 6) << "a new variant of a dependency";
}

INSTANTIATE_TEST_SUITE_P(Seeds, CacheHits, testing::Values(0U));

}  // namespace
}  // namespace spacklint
