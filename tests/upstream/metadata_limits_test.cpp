#include <gmock/gmock.h>

#include "lint/base/limits.h"
#include "tests/upstream/large_inputs.h"
#include "upstream/metadata/readers.h"
#include "upstream/python/project.h"

namespace spacklint::upstream {
namespace {

/// How many needs all readers together find.
std::size_t count_needs(const SourceTree& tree) {
  const Files files(tree, false);
  return read_autoconf_metadata(files, "").needs.size() +
         read_meson_metadata(files, "").needs.size() + read_r_metadata(files).needs.size() +
         read_python_project(files, "").metadata.needs.size();
}

TEST(MetadataLimits, AFileAboveTheLimitIsNotRead) {
  for (const auto& [path, text] :
       {std::pair("configure.ac", "AC_PROG_CC\n"), std::pair("meson.build", "dependency('zlib')\n"),
        std::pair("DESCRIPTION", "Imports: Rcpp\n"),
        std::pair("PKG-INFO", "Requires-Dist: six\n")}) {
    EXPECT_EQ(count_needs(tree_with(path, text)), 1) << path;
    EXPECT_EQ(count_needs(tree_with(path, text + std::string(limits::kFileBytes, '\n'))), 0)
        << path;
  }
}

TEST(MetadataLimits, AutoconfLooksAtEachFileOnce) {
  SourceTree tree = tree_with("configure.ac", times(10'000, "AC_PROG_CXX\n"));
  add_links(tree, ".m4");
  EXPECT_EQ(count_needs(tree), 1);
  EXPECT_TRUE(read_configure_options(Files(tree, false), ""));
}

TEST(MetadataLimits, AVeryLongRangeBindsNothing) {
  EXPECT_FALSE(Bounds::parse(">=1" + times(200'000, ".0") + times(100'000, ",>=1")).binds());
}

TEST(MetadataLimits, ALongNameOfAnExtraIsNotCopiedForEachRequirement) {
  const std::string extra = std::string(500'000, 'x') + " =\n" + times(10'000, " a\n");
  EXPECT_EQ(count_needs(tree_with("setup.cfg", "[options.extras_require]\n" + extra)), 0);
}

}  // namespace
}  // namespace spacklint::upstream
