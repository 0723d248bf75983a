#include <gmock/gmock.h>

#include "lint/base/strings.h"
#include "tests/upstream/large_inputs.h"
#include "upstream/make/build.h"
#include "upstream/metadata/readers.h"

namespace spacklint::upstream {
namespace {

Metadata read_script(const std::string& path, const std::string& text) {
  const SourceTree tree = tree_with(path, text);
  const Files files(tree, false);
  return path == "Makefile"      ? make::read_build(files, "", {})
         : path == "meson.build" ? read_meson_metadata(files, "")
                                 : read_autoconf_metadata(files, "");
}

TEST(ScriptLimits, WhatWouldNotEndIsCutShortAndNamed) {
  for (const auto& [path, text] : std::vector<std::pair<std::string, std::string>>{
           {"meson.build", "x = " + times(100'000, "[")},
           {"meson.build", "x = 1" + times(100'000, " + 1")},
           {"meson.build", "subdir('.')"},
           {"meson.build", times(40, "foreach x : [1, 2]\n") + times(40, "endforeach\n")},
           {"configure.ac", "m4_define([A_B], [A_B A_B])A_B"},
           {"configure.ac", times(100'000, "A_B(")},
           {"configure.ac", times(100'000, "$(")},
           {"configure.ac", "f() { f; f; }\nf"},
           {"Makefile", "A := x\n" + times(100, "A := $(A) $(A)\n")},
           {"Makefile", "all:\n\t$(MAKE) all\n"},
           {"Makefile", "include Makefile\n"},
           {"Makefile", times(100'000, "$(")}}) {
    EXPECT_THAT(read_script(path, text).unread, testing::SizeIs(1)) << text.substr(0, 40);
  }
}

TEST(ScriptLimits, CarriageReturnsAndAByteOrderMarkChangeNothing) {
  for (const auto& [path, text] :
       {std::pair("meson.build", "if true # yes\ndependency(\n'zlib')\nendif\n"),
        std::pair("configure.ac", "if test a = \\\na\nthen\nAC_CHECK_LIB(zlib, f, , exit 1)\nfi\n"),
        std::pair("Makefile", "L = \\\n-lzlib\nall:\n\t$(LINKER) -o a $(L)\n")}) {
    for (const std::string& each :
         {std::string(text), "\xEF\xBB\xBF" + replace_all(text, "\n", "\r\n")}) {
      const Metadata metadata = read_script(path, each);
      ASSERT_EQ(metadata.needs.size(), 1) << each;
      EXPECT_EQ(metadata.needs[0].name, "zlib");
      EXPECT_TRUE(metadata.needs[0].is_certain) << each;
    }
  }
}

}  // namespace
}  // namespace spacklint::upstream
