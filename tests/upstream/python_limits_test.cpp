#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/upstream/large_inputs.h"
#include "upstream/python/project.h"
#include "upstream/python/requirement.h"

namespace spacklint::upstream {
namespace {

Metadata read_script(const std::string& code) {
  const SourceTree tree =
      tree_with("setup.py", "import os, sys\nfrom setuptools import setup\n" + code);
  return read_python_project(Files(tree, false), "").metadata;
}

std::vector<std::string> certain_at_run_time(const Metadata& metadata) {
  std::vector<std::string> names;
  for (const Need& need : metadata.needs) {
    if (need.is_certain && need.types == kRun) names.push_back(need.name);
  }
  return names;
}

TEST(PythonLimits, AScriptThatNeverEndsIsNamed) {
  for (const char* code :
       {"while True: pass\n", "def f(): f()\nf()\n", "s = 'x'\nwhile s: s += s\n"}) {
    const Metadata metadata = read_script(std::string(code) + "setup(install_requires=['six'])\n");
    EXPECT_THAT(certain_at_run_time(metadata), testing::IsEmpty()) << code;
    EXPECT_THAT(metadata.unread, testing::ElementsAre(testing::Pair("setup.py", testing::_)))
        << code;
    EXPECT_FALSE(metadata.is_complete) << code;
  }
}

TEST(PythonLimits, ManyOpenTestsKeepWhatEveryPathNeeds) {
  std::string code = "needs = ['six']\n";
  for (int i = 0; i < 100; ++i)
    code += fmt::format("if os.getenv('V{0}'): needs.append('n{0}')\n", i);
  EXPECT_THAT(certain_at_run_time(read_script(code + "setup(install_requires=needs)\n")),
              testing::ElementsAre("six"));
}

TEST(PythonLimits, FilesThatIncludeEachOtherEnd) {
  SourceTree tree = tree_with("setup.cfg", "[options]\ninstall_requires = file: a.txt\n");
  tree.names.insert(tree.names.begin(), "a.txt");
  tree.texts["a.txt"] = "six\n" + times(1'000, "-r a.txt\n");
  EXPECT_FALSE(read_python_project(Files(tree, false), "").metadata.is_complete);
}

TEST(PythonLimits, AMarkerOfManyParenthesesIsUndecided) {
  EXPECT_EQ(marker_holds(times(100'000, "(") + "os_name == 'posix'" + times(100'000, ")"), {}),
            Truth::Maybe);
}

TEST(PythonMarkers, HoldAsPep508Says) {
  const std::pair<const char*, Truth> kRows[] = {
      {"python_version < '3.9'", Truth::No},
      {"python_version > '3.11'", Truth::No},
      {"'3.9' <= python_version", Truth::Yes},
      {"python_version == '3.*'", Truth::Yes},
      {"python_version ~= '3.9'", Truth::Yes},
      {"python_version in '2.7 3.11'", Truth::Yes},
      {"python_full_version < '3.11.0a7'", Truth::No},
      {"python_full_version < '3.11.4.post1'", Truth::Yes},
      {"python_implementation == 'PyPy'", Truth::No},
      {"sys.platform != 'win32' and 'arm' not in platform_machine", Truth::Yes},
      {"os_name == 'nt' and os_name == 'nt' or os_name == 'posix'", Truth::Yes},
      {"platform_release >= '20'", Truth::Maybe},
      {"platform_release >= '20' and os_name == 'nt'", Truth::No},
      {"os_name == 'posix' and", Truth::Maybe}};
  for (const auto& [marker, truth] : kRows)
    EXPECT_EQ(marker_holds(marker, {3, 11, 4}), truth) << marker;
}

}  // namespace
}  // namespace spacklint::upstream
