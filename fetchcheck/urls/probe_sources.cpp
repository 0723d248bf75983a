#include <fmt/format.h>

#include <map>
#include <utility>

#include "fetchcheck/net/git_refs.h"
#include "fetchcheck/net/web_url.h"
#include "fetchcheck/urls/relocation.h"
#include "fetchcheck/urls/url_check.h"
#include "lint/base/strings.h"
#include "lint/source/path.h"

namespace spacklint::fetch {
namespace {

/// Probes one URL of a source. For a git remote or an FTP folder a slightly different URL is
/// requested, but the response passed to `done` refers to `url` itself.
void probe_link(Prober& prober, const Source& source, const std::string& url, bool speculative,
                const Prober::Callback& done) {
  const bool is_git = source.kind == Source::Kind::Git;
  std::optional<std::string> asked = is_git ? refs_url(url) : url;
  if (!asked) return done({Status::Unsupported, std::string(kOnlyHttpRemotes)});
  // Add the missing last slash to an FTP folder. Python lists the folder without it, but libcurl
  // would ask for a file.
  if (source.kind == Source::Kind::Page && scheme_of(url) == "ftp" && !url.ends_with('/') &&
      !file_name(url).ends_with(".html")) {
    *asked += '/';
  }
  const bool is_archive = !source.mirror_suffix.value_or("").empty();
  prober.probe(
      *asked, speculative,
      [=](Response response) {
        if (is_git) response.moved_to = remote_of_refs_url(response.moved_to);
        if (response.final_url == *asked) response.final_url = url;
        if (response.ok() && response.content_type == "text/html" && (is_git || is_archive)) {
          response.status = Status::Failed;
          response.reason = "the server calls it a web page";
        }
        if (is_git && response.reason == "HTTP 404") {
          response.status = Status::Blocked;
          response.reason += ", which a forge also gives for a private repository";
        }
        done(response);
      },
      source.cookie);
}

UrlVerdict verdict_when_none_is_alive(const CheckedSource& checked) {
  const auto all = [&](auto test) {
    return checked.source->problem.empty() &&
           std::all_of(checked.responses.begin(), checked.responses.end(), test);
  };
  if (all([](const Response& response) { return response.dead(); })) return UrlVerdict::Dead;
  return all([](const Response& response) { return response.status == Status::Skipped; })
             ? UrlVerdict::NotChecked
             : UrlVerdict::Inconclusive;
}

void probe_next_link(CheckedSource& checked, Prober& prober, const std::function<void()>& judged) {
  const Source& source = *checked.source;
  if (checked.responses.size() == source.links.size()) {
    checked.verdict = verdict_when_none_is_alive(checked);
    return judged();
  }
  probe_link(prober, source, source.links[checked.responses.size()].url, false,
             [&checked, &prober, judged](const Response& response) {
               checked.responses.push_back(response);
               if (!response.ok()) return probe_next_link(checked, prober, judged);
               checked.verdict = UrlVerdict::Alive;
               judged();
             });
}

bool serves_the_same(const Source& source, const Response& plain, const Response& secure) {
  const bool sizes_differ = plain.size && secure.size && *plain.size != *secure.size;
  return secure.ok() && scheme_of(secure.final_url) == "https" &&
         secure.content_type == plain.content_type &&
         !(source.kind == Source::Kind::File && sizes_differ);
}

void probe_https(CheckedSource& checked, Prober& prober, const std::function<void()>& if_spoken) {
  probe_link(prober, *checked.source, with_https(checked.living_link().url), true,
             [&checked, if_spoken](const Response& response) {
               if (serves_the_same(*checked.source, checked.responses.back(), response)) {
                 checked.over_https = response;
               }
               if (response.ok() || response.status == Status::Gone) if_spoken();
             });
}

/// Tries the https form of each http URL that is alive, while other sources are still being probed.
/// A server's other URLs are tried only once the first has shown that it speaks https.
class HttpsTrials {
 public:
  HttpsTrials(std::span<CheckedSource> results, Prober& prober)
      : results_(results), is_judged_(results.size()), prober_(prober) {}

  /// Notes that the source at `position` has its verdict. Sources are then taken in the order of
  /// the list, so that which URL of a server is tried first does not depend on timing.
  void note_judged(std::size_t position) {
    is_judged_[position] = true;
    while (next_ < results_.size() && is_judged_[next_]) take(results_[next_++]);
  }

 private:
  struct Server {
    bool speaks_https = false;
    std::vector<CheckedSource*> waiting;
  };

  void take(CheckedSource& checked) {
    if (checked.verdict != UrlVerdict::Alive || !checked.responses.back().moved_to.empty()) return;
    const Link& link = checked.living_link();
    if (!link.url.starts_with("http://") || !is_written_out(link)) return;
    const auto [entry, is_first] =
        servers_.try_emplace(WebUrl::parse(link.url).value_or(WebUrl()).server);
    Server& server = entry->second;
    if (!is_first && !server.speaks_https) return server.waiting.push_back(&checked);
    probe_https(checked, prober_, [this, &server] {
      server.speaks_https = true;
      for (CheckedSource* other : std::exchange(server.waiting, {}))
        probe_https(*other, prober_, [] {});
    });
  }

  std::span<CheckedSource> results_;
  std::vector<bool> is_judged_;
  std::size_t next_ = 0;
  Prober& prober_;
  std::map<std::string, Server> servers_;
};

}  // namespace

std::vector<CheckedSource> probe_sources(std::span<const Source> sources, Network& network,
                                         Prober& prober, bool try_https) {
  std::vector<CheckedSource> results;
  results.reserve(sources.size());
  for (const Source& source : sources) results.push_back({&source});
  HttpsTrials https(results, prober);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const Source& source = sources[i];
    const auto judged = [&https, try_https, i] {
      if (try_https) https.note_judged(i);
    };
    if (source.selected && !source.manual_download &&
        source.kind != Source::Kind::OtherVersionControl) {
      probe_next_link(results[i], prober, judged);
    } else {
      judged();
    }
  }
  network.run();
  return results;
}

Evidence probe_urls(const RecipeSet& recipes, Network& network, Journal& journal, bool try_https) {
  Evidence evidence{.needs_a_host = true};
  Prober prober(network, journal);
  evidence.probes =
      probe_sources(evidence.keep(Inventory::of(recipes)), network, prober, try_https);
  std::map<UrlVerdict, std::size_t> counts;
  Tally doubts;
  PassedOver unchecked;
  for (const CheckedSource& one : evidence.probes) {
    if (!one.source->selected) continue;
    ++counts[one.verdict];
    if (one.verdict == UrlVerdict::Inconclusive) doubts.add(one.doubt());
    if (one.verdict != UrlVerdict::NotChecked) continue;
    unchecked.add(*one.source, one.source->manual_download ? "manual download"
                               : one.responses.empty()     ? kOtherVersionControl
                                                           : to_string(Status::Skipped));
  }
  evidence.summary.push_back(fmt::format("Found {} alive and {} dead",
                                         count_of(counts[UrlVerdict::Alive], "URL"),
                                         counts[UrlVerdict::Dead]));
  if (prober.remembered() > 0) {
    evidence.summary[0] +=
        fmt::format(" ({} from the cache)", count_of(prober.remembered(), "answer"));
  }
  evidence.summary[0] += ".";
  doubts.summarize("URL", "inconclusive", evidence);
  unchecked.report("URL", "not checked", evidence);
  return evidence;
}

}  // namespace spacklint::fetch
