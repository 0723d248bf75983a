#include "lint/base/regex.h"
#include "rules/rule.h"

namespace spacklint::rules::dated_header {
namespace {

void check(Subject& subject) {
  static const Regex kOld(
      R"(# Copyright 2013-20\d\d Lawrence Livermore National Security, LLC and other\r?\n# Spack Project Developers\. See the top-level COPYRIGHT file for details\.)");
  const SourceFile& file = *subject.recipe.file;
  if (!subject.is_current() || subject.repository.name_space() != "builtin" ||
      subject.recipe.syntax->comments().empty())
    return;
  const std::uint32_t begin = subject.recipe.syntax->comments().front().begin;
  const auto header = kOld.search(file.text(), begin, Regex::Anchor::Start);
  if (!header) return;
  const Place place{&file, Span::of(begin, begin + (*header)[0].size())};
  subject.offer_fix(
      subject.report(place,
                     "this copyright header is out of date, and `spack license verify` refuses it"),
      Applicability::Safe, place,
      "# Copyright Spack Project Developers. See COPYRIGHT file for details.");
}

}  // namespace

extern const Rule rule = {{.name = "dated-header",
                           .topic = kReviewTopic,
                           .severity = Severity::Note,
                           .on_by_default = false,
                           .summary = "The builtin repository's former copyright header",
                           .explanation = R"x(
Spack's files name no years and no laboratory since 2025, and its style check refuses the old header.
The fix writes today's. Source: `spack license verify`, which the checks of spack-packages run.)x"},
                          check};

}  // namespace spacklint::rules::dated_header
