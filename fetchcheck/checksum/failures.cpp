#include "fetchcheck/checksum/failures.h"

#include "fetchcheck/net/web_url.h"
#include "fetchcheck/urls/url_check.h"
#include "lint/base/strings.h"

namespace spacklint::fetch {
namespace {

/// The failed attempt to report. Upstream's answer says more than a mirror's, and any other failure
/// says more than "not found".
const Attempt& telling_attempt(const std::vector<Attempt>& attempts) {
  const auto rank = [](const Attempt& attempt) {
    return std::pair(attempt.origin.kind == Origin::Kind::Upstream, !attempt.response.dead());
  };
  return *std::max_element(attempts.begin(), attempts.end(),
                           [&](const Attempt& a, const Attempt& b) { return rank(a) < rank(b); });
}

}  // namespace

void Failures::add(std::string_view cause, Setback setback) {
  causes_.add(cause);
  evidence_.setbacks.push_back(std::move(setback));
}

void Failures::add(const Source& source, const Download& download, bool is_needed) {
  // If the URL that Spack would try first is unknown, another upstream URL may rightly give a
  // different file, so its result is not reported.
  const auto telling = [&](Attempt::Result result) {
    const Attempt* attempt = download.find(result);
    const bool guessed = attempt != nullptr && attempt->origin.kind == Origin::Kind::Upstream &&
                         !source.problem.empty();
    return guessed ? nullptr : attempt;
  };
  if (const Attempt* mismatch = telling(Attempt::Result::Mismatch)) {
    const std::optional<WebUrl> url = WebUrl::parse(mismatch->origin.url);
    mismatches_by_host_.add(url ? url->server : "local files");
    return add("checksum mismatch",
               {Setback::Kind::OtherBytes, &source, "", mismatch->digest, {*mismatch}});
  }
  if (!evidence_.failure.empty()) return add_cut_off();
  // For a manual download, a login page is to be expected.
  if (const Attempt* page = telling(Attempt::Result::Html);
      page != nullptr && !source.manual_download)
    return add("web page instead of the file",
               {Setback::Kind::WebPage, &source, "", "", {*page}, {}, !is_needed});

  const std::vector<Attempt>& attempts = download.attempts();
  const auto add_unfetched = [&](std::string_view cause, std::string reason,
                                 std::optional<Status> status = {}) {
    add(cause,
        {Setback::Kind::NotFetched, &source, std::move(reason), "", attempts, status, !is_needed});
  };
  const Attempt* best = attempts.empty() ? nullptr : &telling_attempt(attempts);
  if (source.manual_download) {
    add_unfetched("manual download", "it must be downloaded by hand");
  } else if (!source.problem.empty()) {
    add_unfetched("URL not known", source.problem);
  } else if (best != nullptr && best->origin.kind == Origin::Kind::Upstream) {
    add_unfetched(to_string(best->response.status), best->response.reason, best->response.status);
  } else if (best != nullptr && !best->response.dead()) {
    add_unfetched("mirror failed", best->response.reason);
  } else {
    add_unfetched("in no mirror", "no mirror has it");
  }
}

void Failures::add_unusable(const Source& source) {
  if (source.kind == Source::Kind::Unknown) {
    add("not understood", {Setback::Kind::Unusable, &source, source.problem});
  } else if (source.checksum == nullptr) {
    add("no checksum", {Setback::Kind::Unusable, &source, "it has no checksum"});
  } else if (source.checksum->text == nullptr) {
    add("not understood",
        {Setback::Kind::Unusable, &source, "its checksum could not be worked out"});
  } else {
    add("invalid checksum",
        {Setback::Kind::Unusable, &source, "its checksum is not a valid md5, sha1 or sha2 digest"});
  }
}

void Failures::summarize(std::string_view outcome) const {
  causes_.summarize("source", outcome, evidence_);
  mismatches_by_host_.summarize("wrong download", "served by", evidence_);
}

void unless_network_is_down(Evidence& evidence, const std::function<void()>& work) {
  try {
    if (evidence.failure.empty()) work();
  } catch (const NetworkDown& error) {
    evidence.failure = error.what();
  }
}

void probe_upstream(std::span<const Source> sources, const std::set<const Source*>& copied,
                    Network& network, Evidence& evidence) {
  if (copied.empty()) return;
  std::vector<Source>& files = evidence.inventories.emplace_back().sources;
  for (const Source& source : sources) {
    if (source.kind != Source::Kind::File) continue;
    files.push_back(source);
    files.back().selected = copied.contains(&source);
  }
  Journal none;
  Prober prober(network, none);
  unless_network_is_down(evidence,
                         [&] { evidence.probes = probe_sources(files, network, prober, false); });
}

}  // namespace spacklint::fetch
