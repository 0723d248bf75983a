#include "lint/base/regex.h"
#include "lint/recipe/digest_algorithm.h"
#include "rules/fetch_subject.h"

namespace spacklint::rules::checksum_mismatch {
namespace {

using namespace fetch;

/// Whether a forge makes the file on demand, so that its bytes may change while its content stays.
bool is_generated(const Source& source) {
  static const Regex kGenerated(
      R"(/-/archive/|/repository/archive\b|/(tar|zip)ball/|/archive/refs/|codeload\.github\.com/)"
      R"(|github\.com/[^/]+/[^/]+/archive/|bitbucket\.org/.+/get/|/(commit|pull)/\w+\.(patch|diff))");
  return !source.links.empty() && kGenerated.search(source.links[0].url);
}

Finding& report(DownloadSubject& subject, const Setback& setback, const Text& expected,
                std::string message) {
  Finding& finding = subject.report(*setback.source, std::move(message), expected.locate());
  finding.details = {{"expected", std::string(expected.value)}, {"actual", setback.actual}};
  finding.help = "compare the file with a copy that you trust before you change the checksum";
  // The identity includes both digests, so that a baseline that accepts one wrong file does not
  // accept a different one.
  finding.identity += fmt::format(" {} {}", expected.value, setback.actual);
  return finding;
}

void check(DownloadSubject& subject) {
  for (const Setback* setback : subject.setbacks(Setback::Kind::OtherBytes)) {
    const Source& source = *setback->source;
    Finding& finding = report(subject, *setback, *source.checksum->text,
                              fmt::format("the download of {} does not match the recipe's {}",
                                          source.label, algorithm_of_digest(source.digest())));
    describe_body(setback->attempts[0], finding);
    if (to_lower(source.digest()) == setback->actual) {
      finding.help = "Spack compares digests as text: write this one in lower case";
    } else if (setback->attempts[0].origin.kind == Origin::Kind::Upstream && is_generated(source)) {
      finding.details.emplace_back("generated", "yes");
      finding.help = "the host generates this file on demand; compare its content with an old copy";
    }
  }
  for (const Setback* setback : subject.setbacks(Setback::Kind::OtherContent))
    report(subject, *setback, *inner_digest(*setback->source),
           setback->source->label + " does not match the recipe's sha256 once it is unpacked");
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "checksum-mismatch",
             .topic = "downloads",
             .withholds_a_pass = true,
             .summary = "A download does not have the digest that the recipe gives",
             .explanation = R"(
Reported by `spacklint checksum`. Spack refuses to install the source. Either the recipe is wrong,
or the file was replaced or tampered with. There is no fix: compare the download with a copy that
you trust before you change the digest.)"},
    .check = check};

}  // namespace spacklint::rules::checksum_mismatch
