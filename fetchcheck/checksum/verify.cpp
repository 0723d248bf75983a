#include "fetchcheck/checksum/verify.h"

#include <fmt/format.h>

#include "fetchcheck/checksum/tag_check.h"
#include "fetchcheck/sources/unpack.h"
#include "lint/report/not_checked.h"

namespace spacklint::fetch {
namespace {

class Verification {
 public:
  Verification(const OriginOptions& options, Network& network, Journal& journal)
      : options_(options), network_(network), journal_(journal) {}

  Evidence run(const RecipeSet& recipes) && {
    const std::span<const Source> sources = evidence_.keep(Inventory::of(recipes));
    for (const Source& source : sources) {
      if (source.selected) sort_in(source);
    }
    const Origins origins(options_, files_, recipes.workspace.jobs());
    for (const Source* source : files_) start(*source, origins_for(*source, origins));
    if (!options_.mirror_only) tags_.start(network_);
    unless_network_is_down(evidence_, [&] { network_.run(); });

    for (const auto& [source, download] : awaited_) conclude(*source, *download);
    for (auto n = tags_.report(evidence_, failures_); n > 0; --n)
      verified_.add("by comparing a git tag with its commit");
    if (!options_.mirror_only) probe_upstream(sources, copied_, network_, evidence_);
    if (verified_.total() == 0) evidence_.summary.emplace_back("No source was verified.");
    verified_.summarize("source", "verified", evidence_);
    failures_.summarize("not verified");
    without_digest_.report("source", "skipped, for want of a checksum", evidence_);
    return std::move(evidence_);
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
      without_digest_.add(
          source, source.kind == Git ? "git, without both tag and commit" : kOtherVersionControl);
    }
  }

  /// Whether the source has a known upstream URL, which is then tried before any mirror. A mirror
  /// finds a file by its digest alone, so its copy cannot show that the digest belongs to that URL.
  static bool has_own_url(const Source& source) {
    return source.problem.empty() && !source.links.empty() && !source.manual_download;
  }

  std::vector<Origin> origins_for(const Source& source, const Origins& origins) const {
    const Source* const one = &source;
    std::vector<Origin> all = origins.of({&one, 1}, false);
    const auto is_copy = [](const Origin& origin) { return origin.kind != Origin::Kind::Upstream; };
    if (options_.mirror_only || !has_own_url(source)) return all;
    if (source.is_new) std::erase_if(all, is_copy);
    std::stable_partition(all.begin(), all.end(), std::not_fn(is_copy));
    return all;
  }

  /// The sha256 of the unpacked content of a downloaded patch, or words that say why there is none.
  static std::string unpacked_digest(const Download& download) try {
    return hex_digest(kSha256, unpack_file(download.kept_path()));
  } catch (const UnpackError& error) {
    return fmt::format("none, as {}", error.what());
  }

  std::string journal_key(const Source& source, const Origin& origin) const {
    const Text* inner = inner_digest(source);
    return fmt::format("{} {}{} {}", network_.options().allow_private, source.digest(),
                       inner != nullptr ? inner->value : "", origin.url);
  }

  void start(const Source& source, const std::vector<Origin>& origins) {
    std::string identity = journal_key(source, {});
    for (const Origin& origin : origins) {
      identity.append(" ").append(origin.url);
      // Reuse an earlier run's success. A success at a mirror does not count if upstream is to be
      // tried first now, since it says nothing of the upstream URL.
      if (journal_.find(journal_key(source, origin)) == nullptr ||
          (origins[0].kind == Origin::Kind::Upstream && origin.kind != Origin::Kind::Upstream))
        continue;
      if (origin.kind == Origin::Kind::Upstream) network_.add_witness(origin.url);
      return accept(source, origin, "by an earlier run");
    }
    const auto [slot, is_new] =
        downloads_.try_emplace(identity, source.digest(), origins, Download::AfterMismatch::Stop);
    Download& download = slot->second;
    awaited_.emplace_back(&source, &download);
    if (!is_new) return;
    const Text* inner = inner_digest(source);
    if (inner != nullptr) download.keep_bytes();
    download.start(network_, [this, &source, &download, inner] {
      const bool is_unpacked = inner != nullptr && download.find(Attempt::Result::Match) != nullptr;
      if (is_unpacked) unpacked_[&download] = unpacked_digest(download);
      const bool holds_the_patch = !is_unpacked || unpacked_[&download] == inner->value;
      for (const Attempt& attempt : download.attempts()) {
        if (attempt.origin.url.starts_with("file:")) continue;
        const std::string key = journal_key(source, attempt.origin);
        attempt.result == Attempt::Result::Match&& holds_the_patch
            ? journal_.record(key, "verified")
            : journal_.forget(key);
      }
    });
  }

  void conclude(const Source& source, const Download& download) {
    const Attempt* match = download.find(Attempt::Result::Match);
    if (match == nullptr) return failures_.add(source, download);
    if (const Text* inner = inner_digest(source);
        inner != nullptr && unpacked_[&download] != inner->value) {
      return failures_.add("checksum mismatch",
                           {Setback::Kind::OtherContent, &source, "", unpacked_[&download]});
    }
    const Origin::Kind kind = match->origin.kind;
    accept(source, match->origin,
           kind == Origin::Kind::Upstream ? "from upstream"
           : kind == Origin::Kind::Mirror ? "from a mirror"
                                          : "from a local archive");
    const Attempt& first = download.attempts().front();
    if (kind != Origin::Kind::Upstream && first.origin.kind == Origin::Kind::Upstream &&
        first.result == Attempt::Result::NotFetched &&
        !(first.response.dead() && options_.reports_dead_urls)) {
      evidence_.notes.push_back(
          not_checked(source.recipe->name, Location::of(digest_place(source)),
                      fmt::format("{} was verified only against a copy, and not at its URL: {}",
                                  source.label, first.response.reason)));
    }
    if (const Attempt* page = download.find(Attempt::Result::Html))
      evidence_.setbacks.push_back({Setback::Kind::PassingWebPage, &source, "", "", {*page}});
  }

  void accept(const Source& source, const Origin& origin, std::string_view how) {
    const bool is_unproven = source.is_new && options_.mirror_only && has_own_url(source);
    verified_.add(is_unproven ? fmt::format("{}, and not at its new URL", how) : how);
    if (is_unproven) evidence_.setbacks.push_back({Setback::Kind::OnlyCopied, &source});
    if (origin.kind != Origin::Kind::Upstream) copied_.insert(&source);
  }

  const OriginOptions& options_;
  Network& network_;
  Journal& journal_;

  std::vector<const Source*> files_;
  std::map<const Download*, std::string> unpacked_;
  TagCheck tags_;
  /// The downloads, keyed by digest and origins, so that sources with the same ones share a
  /// download.
  std::map<std::string, Download> downloads_;
  std::vector<std::pair<const Source*, const Download*>> awaited_;
  std::set<const Source*> copied_;

  Evidence evidence_;
  Failures failures_{evidence_};
  Tally verified_;
  PassedOver without_digest_;
};

}  // namespace

Evidence verify_checksums(const RecipeSet& recipes, const OriginOptions& options, Network& network,
                          Journal& journal) {
  return Verification(options, network, journal).run(recipes);
}

}  // namespace spacklint::fetch
