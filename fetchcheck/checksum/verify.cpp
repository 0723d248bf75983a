#include "fetchcheck/checksum/verify.h"

#include <fmt/core.h>

#include "fetchcheck/checksum/tag_check.h"

namespace spacklint::fetch {
namespace {

class Verification {
 public:
  Verification(const OriginOptions& options, Network& network, Journal& journal)
      : options_(options), network_(network), journal_(journal) {}

  RunReport run(std::span<const Source> sources, unsigned jobs) && {
    for (const Source& source : sources) {
      if (source.selected) sort_in(source);
    }
    const Origins origins(options_, files_, jobs);
    for (const Source* source : files_) start(*source, origins.of({&source, 1}, false));
    if (!options_.mirror_only) tags_.start(network_);
    unless_network_is_down(report_, [&] { network_.run(); });

    for (const auto& [source, download] : awaited_) conclude(*source, *download);
    for (auto n = tags_.report(report_, failures_); n > 0; --n) verified_.add("git tag and commit");
    if (!options_.mirror_only) report_dead_upstream(sources, copied_, network_, report_);
    if (verified_.total() == 0) report_.summary.emplace_back("0 verified");
    verified_.summarize("verified", report_);
    failures_.summarize("not verified");
    without_digest_.summarize("with nothing to compare", report_);
    return std::move(report_);
  }

 private:
  void sort_in(const Source& source) {
    using enum Source::Kind;
    if (source.kind == File && !algorithm_of_digest(source.digest()).empty()) {
      files_.push_back(&source);
    } else if (source.kind == File || source.kind == Unknown) {
      failures_.add_unusable(source);
    } else if (TagCheck::applies_to(source)) {
      tags_.add(source);
    } else if (source.directive != nullptr) {
      without_digest_.add(source.kind == Git ? "git, without both tag and commit"
                                             : kOtherVersionControl);
    }
  }

  std::string journal_key(const Source& source, const Origin& origin) const {
    return fmt::format("{} {} {}", network_.options().allow_private, source.digest(), origin.url);
  }

  void start(const Source& source, const std::vector<Origin>& origins) {
    std::string identity(source.digest());
    for (const Origin& origin : origins) {
      identity.append(" ").append(origin.url);
      if (journal_.find(journal_key(source, origin)) == nullptr) continue;
      if (origin.kind == Origin::Kind::Upstream) network_.add_witness(origin.url);
      return accept(source, origin, "by an earlier run");
    }
    const auto [slot, is_new] =
        downloads_.try_emplace(identity, source.digest(), origins, Download::AfterMismatch::Stop);
    Download& download = slot->second;
    awaited_.emplace_back(&source, &download);
    if (!is_new) return;
    download.start(network_, [this, &source, &download] {
      for (const Attempt& attempt : download.attempts()) {
        if (attempt.origin.url.starts_with("file:")) continue;
        const std::string key = journal_key(source, attempt.origin);
        attempt.result == Attempt::Result::Match ? journal_.record(key, "verified")
                                                 : journal_.forget(key);
      }
    });
  }

  void conclude(const Source& source, const Download& download) {
    const Attempt* match = download.find(Attempt::Result::Match);
    if (match == nullptr) return failures_.add(source, download);
    const Origin::Kind kind = match->origin.kind;
    accept(source, match->origin,
           kind == Origin::Kind::Upstream ? "from upstream"
           : kind == Origin::Kind::Mirror ? "from a mirror"
                                          : "from a local archive");
    if (const Attempt* page = download.find(Attempt::Result::Html)) {
      Finding& finding = report_web_page(source, *page, report_);
      finding.severity = Severity::Note;
      finding.help = "a later try gave the right file, but Spack does not try again";
    }
  }

  void accept(const Source& source, const Origin& origin, std::string_view how) {
    verified_.add(how);
    if (origin.kind != Origin::Kind::Upstream) copied_.insert(&source);
  }

  const OriginOptions& options_;
  Network& network_;
  Journal& journal_;

  std::vector<const Source*> files_;
  TagCheck tags_;
  /// By digest and origins, which several sources may share.
  std::map<std::string, Download> downloads_;
  std::vector<std::pair<const Source*, const Download*>> awaited_;
  std::set<const Source*> copied_;

  RunReport report_;
  Failures failures_{report_};
  Tally verified_;
  Tally without_digest_;
};

}  // namespace

RunReport verify_checksums(std::span<const Source> sources, const OriginOptions& options,
                           Network& network, Journal& journal, unsigned jobs) {
  return Verification(options, network, journal).run(sources, jobs);
}

}  // namespace spacklint::fetch
