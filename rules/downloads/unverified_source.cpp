#include "rules/fetch_subject.h"

namespace spacklint::rules::unverified_source {
namespace {

using namespace fetch;

Finding& report(DownloadSubject& subject, const Setback& setback, bool is_note) {
  const Source& source = *setback.source;
  Finding& finding =
      subject.report(source, fmt::format("could not verify {}: {}", source.label, setback.reason),
                     digest_place(source));
  if (is_note || setback.status == Status::Skipped) finding.severity = Severity::Note;
  if (setback.status == Status::Private) finding.help = kPrivateHelp;
  return finding;
}

void report_unfetched(DownloadSubject& subject, const Setback& setback) {
  const Source& source = *setback.source;
  const std::vector<Attempt>& attempts = setback.attempts;
  Finding& finding = report(subject, setback, source.manual_download || setback.is_harmless);
  if (source.manual_download) {
    finding.help = "put it in a folder, and pass that as --archives";
  } else if (!source.problem.empty()) {
    finding.help = "a --mirror or an --archives folder can supply it without a URL";
  }
  // A source whose URLs are all dead is an error, unless it has a `list_url`, where Spack may still
  // find it.
  if (setback.status && !setback.is_harmless && !source.has_list_url &&
      std::ranges::all_of(attempts, &Response::dead, &Attempt::response))
    finding.severity = Severity::Error;
  std::string lines;
  for (const Attempt& attempt : attempts) {
    lines +=
        fmt::format("{}{}: {}", lines.empty() ? "" : "\n", without_credentials(attempt.origin.url),
                    attempt.result == Attempt::Result::Html ? "a web page"
                    : attempt.response.ok()                 ? "another file"
                                            : attempt.response.describe(attempt.origin.url));
  }
  if (!lines.empty()) finding.details.emplace_back("tried", lines);
}

void check(DownloadSubject& subject) {
  using enum Setback::Kind;
  for (const Setback* setback : subject.setbacks(NotFetched)) report_unfetched(subject, *setback);
  for (const Setback* setback : subject.setbacks(Unusable))
    report(subject, *setback,
           setback->source->directive == nullptr && !setback->source->recipe->problem);
  for (const Setback* setback : subject.setbacks(NoTags)) {
    Finding& finding = report(subject, *setback, setback->status == Status::Unsupported);
    finding.details = {{"url", without_credentials(setback->source->links[0].url)}};
  }
  for (const Setback* setback : subject.setbacks(OnlyCopied)) {
    const Source& source = *setback->source;
    Finding& finding = subject.report(
        source,
        source.label +
            " was verified only against a copy: with --mirror-only, its URL was not asked",
        digest_place(source));
    finding.severity = Severity::Note;
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "unverified-source",
                                   .topic = "downloads",
                                   .severity = Severity::Warning,
                                   .withholds_a_pass = true,
                                   .summary = "A source could not be fetched and compared",
                                   .explanation = R"(
Reported by `spacklint checksum`, with what each mirror and URL answered. A source that could not
be fetched never counts as verified. It is a note where no run could do better, as for a manual
download that is in no mirror and no `--archives` folder. It is also a note if the source was
skipped, or was verified only against a copy under `--mirror-only`. It is an error if every mirror
and URL says that the file is gone.)"},
                          .check = check};

}  // namespace spacklint::rules::unverified_source
