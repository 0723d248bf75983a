#include "lint/repo/survey.h"

#include <gmock/gmock.h>

#include "lint/repo/text_search.h"

namespace spacklint::test {
namespace {

using testing::ElementsAre;
using testing::Key;

Survey survey_of(std::string_view source) {
  Survey survey;
  survey.add_recipe("demo", source);
  return survey;
}

TEST(Survey, CommentsAddNothing) {
  EXPECT_TRUE(survey_of("x = 1  # module.tool = provides('mpi')\n# from ..zlib").is_empty());
}

TEST(Survey, CommentsAndLineBreaksHideNothing) {
  const Survey survey = survey_of(
      "from spack.pkg.site import (  # it's (\n  zlib,\n  py_numpy as numpy)\n"
      "provides(  # why\n  'blas',\n  \"lapack\"\n)\n"
      "note = '#'; setattr(\n  module,  # why\n  'tool', 1)\n");
  EXPECT_THAT(survey.providers, ElementsAre(Key("blas"), Key("lapack")));
  EXPECT_TRUE(survey.importers.contains("zlib"));
  EXPECT_TRUE(survey.importers.contains("py-numpy"));
  EXPECT_THAT(survey.injected_globals, ElementsAre("tool"));
}

TEST(WrittenDependencies, AreTheNamesThatBeginAString) {
  EXPECT_THAT(written_dependencies("depends_on('py-six@1:')\ndepends_on(\n  f\"hip@{v}\")\n"
                                   "depends_on(flavour)\ndepends_on("),
              ElementsAre("py-six", "hip"));
}

TEST(BareCode, KeepsStringsWholeEvenIfTheyNeverEnd) {
  for (const char* text : {R"(f("a \" # b"))", "'''it's\n# (\n''' + x", "'a # \\", ") a  b"})
    EXPECT_EQ(bare_code(text), text);
}

}  // namespace
}  // namespace spacklint::test
