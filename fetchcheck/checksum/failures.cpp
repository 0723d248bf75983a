#include "fetchcheck/checksum/failures.h"

#include <fmt/format.h>

#include "fetchcheck/net/web_url.h"
#include "fetchcheck/rules.h"
#include "fetchcheck/urls/url_check.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"

namespace spacklint::fetch {
namespace {

/// Whether a forge makes the file on demand, so that its bytes may change while its content stays.
bool is_generated(const Source& source) {
  static const Regex kGenerated(
      R"(/-/archive/|/repository/archive\b|/(tar|zip)ball/|/archive/refs/|codeload\.github\.com/)"
      R"(|github\.com/[^/]+/[^/]+/archive/|bitbucket\.org/.+/get/|/(commit|pull)/\w+\.(patch|diff))");
  return !source.links.empty() && kGenerated.search(source.links[0].url);
}

void describe_body(const Attempt& attempt, Finding& finding) {
  const Response& response = attempt.response;
  finding.details.insert(
      finding.details.end(),
      {{"url", without_credentials(attempt.origin.url)},
       {"final_url", without_credentials(response.final_url)},
       {"size", std::to_string(response.size.value_or(0))},
       {"content_type", response.content_type.empty() ? "none" : response.content_type}});
}

/// Upstream's answer says more than a mirror's, and any other failure more than "not found".
const Attempt& telling_attempt(const std::vector<Attempt>& attempts) {
  const auto rank = [](const Attempt& attempt) {
    return std::pair(attempt.origin.kind == Origin::Kind::Upstream, !attempt.response.dead());
  };
  return *std::max_element(attempts.begin(), attempts.end(),
                           [&](const Attempt& a, const Attempt& b) { return rank(a) < rank(b); });
}

}  // namespace

Finding& report_web_page(const Source& source, const Attempt& attempt, RunReport& report) {
  Finding& finding = report.add(kHtmlInsteadOfArchive, source,
                                fmt::format("got a web page instead of {}", source.label));
  describe_body(attempt, finding);
  return finding;
}

void Failures::add(const Source& source, const Download& download) {
  // Where Spack's first URL is unknown, another may rightly give something else.
  const auto telling = [&](Attempt::Result result) {
    const Attempt* attempt = download.find(result);
    const bool guessed = attempt != nullptr && attempt->origin.kind == Origin::Kind::Upstream &&
                         !source.problem.empty();
    return guessed ? nullptr : attempt;
  };
  if (const Attempt* mismatch = telling(Attempt::Result::Mismatch)) {
    return add_mismatch(source, *mismatch);
  }
  if (!report_.failure.empty()) return count(kNetworkDown);
  // For a manual download, a login page is to be expected.
  const Attempt* page = telling(Attempt::Result::Html);
  if (page == nullptr || source.manual_download) return add_unfetched(source, download);
  causes_.add("web page instead of the file");
  report_web_page(source, *page, report_);
}

void Failures::add_mismatch(const Source& source, const Attempt& attempt) {
  const std::optional<WebUrl> url = WebUrl::parse(attempt.origin.url);
  causes_.add("checksum mismatch");
  mismatches_by_host_.add(url ? url->server : "local files");
  Finding& finding = report_.add(kChecksumMismatch, source,
                                 fmt::format("the download of {} has another {}", source.label,
                                             algorithm_of_digest(source.digest())),
                                 digest_place(source));
  finding.details = {{"expected", std::string(source.digest())}, {"actual", attempt.digest}};
  describe_body(attempt, finding);
  if (to_lower(source.digest()) == attempt.digest) {
    finding.help = "Spack compares digests as text: write this one in lower case";
  } else if (attempt.origin.kind == Origin::Kind::Upstream && is_generated(source)) {
    finding.details.emplace_back("generated", "yes");
    finding.help = "the host generates this file on demand; compare its content with an old copy";
  }
}

void Failures::add_unfetched(const Source& source, const Download& download) {
  const std::vector<Attempt>& attempts = download.attempts();
  const Attempt* telling = attempts.empty() ? nullptr : &telling_attempt(attempts);
  Finding* finding = nullptr;
  if (source.manual_download) {
    finding = &add_unverified(source, "manual download", "it must be downloaded by hand");
    finding->severity = Severity::Note;
    finding->help = "put it in a folder, and pass that as --archives";
  } else if (!source.problem.empty()) {
    finding = &add_unverified(source, "URL not known", source.problem);
    finding->help = "a --mirror or an --archives folder can supply it without a URL";
  } else if (telling != nullptr && telling->origin.kind == Origin::Kind::Upstream) {
    const Response& response = telling->response;
    finding = &add_unverified(source, to_string(response.status), response.reason);
    // Spack would still search a `list_url`.
    if (!source.has_list_url && std::ranges::all_of(attempts, &Response::dead, &Attempt::response))
      finding->severity = Severity::Error;
    if (response.status == Status::Private) finding->help = kPrivateHelp;
    if (response.status == Status::Skipped) finding->severity = Severity::Note;
  } else if (telling != nullptr && !telling->response.dead()) {
    finding = &add_unverified(source, "mirror failed", telling->response.reason);
  } else {
    finding = &add_unverified(source, "in no mirror", "no mirror has it");
  }

  std::string lines;
  for (const Attempt& attempt : attempts) {
    lines +=
        fmt::format("{}{}: {}", lines.empty() ? "" : "\n", without_credentials(attempt.origin.url),
                    attempt.result == Attempt::Result::Html ? "a web page"
                    : attempt.response.ok()                 ? "another file"
                                            : attempt.response.describe(attempt.origin.url));
  }
  if (!lines.empty()) finding->details.emplace_back("tried", lines);
}

Finding& Failures::add_unverified(const Source& source, std::string_view cause,
                                  std::string_view reason) {
  causes_.add(cause);
  return report_.add(kUnverifiedSource, source,
                     fmt::format("could not verify {}: {}", source.label, reason),
                     digest_place(source));
}

void Failures::add_unusable(const Source& source) {
  if (source.kind == Source::Kind::Unknown) {
    Finding& finding = add_unverified(source, "not understood", source.problem);
    if (source.directive == nullptr && !source.recipe->problem) finding.severity = Severity::Note;
  } else if (source.checksum == nullptr) {
    add_unverified(source, "no checksum", "it has no checksum");
  } else if (source.checksum->text == nullptr) {
    add_unverified(source, "not understood", "its checksum could not be worked out");
  } else {
    add_unverified(source, "invalid checksum", "its checksum is no digest that Spack knows");
  }
}

void Failures::summarize(std::string_view heading) const {
  causes_.summarize(heading, report_);
  mismatches_by_host_.summarize("mismatching, by host", report_);
}

void unless_network_is_down(RunReport& report, const std::function<void()>& work) {
  try {
    if (report.failure.empty()) work();
  } catch (const NetworkDown& error) {
    report.failure = error.what();
  }
}

void report_dead_upstream(std::span<const Source> sources, const std::set<const Source*>& copied,
                          Network& network, RunReport& report) {
  if (copied.empty()) return;
  std::vector<Source> files;
  for (const Source& source : sources) {
    if (source.kind != Source::Kind::File) continue;
    files.push_back(source);
    files.back().selected = copied.contains(&source);
  }
  Journal none;
  Prober prober(network, none);
  unless_network_is_down(
      report, [&] { report_dead(probe_sources(files, network, prober, false), report); });
}

}  // namespace spacklint::fetch
