#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "fetchcheck/checksum/download.h"
#include "fetchcheck/sources/inventory.h"
#include "lint/report/finding.h"

/// What `urls`, `checksum` and `source` learn from servers and mirrors. The rules in rules/urls and
/// rules/downloads make findings of it.
namespace spacklint::fetch {

constexpr std::string_view kOtherVersionControl = "Mercurial, Subversion or CVS";

enum class UrlVerdict : std::uint8_t { NotChecked, Alive, Dead, Inconclusive };

/// What the network said of a source's links.
struct CheckedSource {
  const Source* source = nullptr;
  UrlVerdict verdict = UrlVerdict::NotChecked;
  /// One for each link up to the first that is alive.
  std::vector<Response> responses;
  /// The answer for the https form of the living link, if it is as good.
  std::optional<Response> over_https;

  /// Only for a source that is alive.
  const Link& living_link() const { return source->links[responses.size() - 1]; }
  /// The answer that stood in the way of a verdict, or else the first.
  const Response& telling_response() const;
  /// The summary's few words for why a source is inconclusive.
  std::string_view doubt() const;
};

/// Why a source could not be confirmed, read or migrated.
struct Setback {
  enum class Kind : std::uint8_t {
    /// The one attempt gave other bytes than the digest says.
    OtherBytes,
    /// A compressed patch has the right digest, but what it holds has another.
    OtherContent,
    /// The one attempt gave a web page.
    WebPage,
    /// The one attempt gave a web page, and a later one the right file.
    PassingWebPage,
    /// A git tag does not name the commit beside it.
    OtherCommit,
    /// None of the attempts gave a file.
    NotFetched,
    /// The source is not understood, or has no digest to compare a file with.
    Unusable,
    /// A git remote did not list its tags.
    NoTags,
    /// A copy has the digest, but the source's URL is new and was not asked.
    OnlyCopied,
    /// The download has the old digest, but the recipe could not be edited.
    NotRewritten,
    /// The archive, or the recipe itself, could not be read.
    NotRead,
  };

  Kind kind;
  const Source* source;
  std::string reason{};
  /// The digest or the commit that was found; empty if there is none.
  std::string actual{};
  std::vector<Attempt> attempts{};
  /// The status of upstream's answer, if that is the `reason`.
  std::optional<Status> status{};
  /// The run can do its job without this file.
  bool is_harmless = false;
};

struct Evidence {
  /// The sources that the other members point to.
  std::deque<Inventory> inventories;
  /// The packages that were judged, beside those of the selected sources.
  std::vector<std::string> packages;
  std::vector<CheckedSource> probes;
  std::vector<Setback> setbacks;
  /// The account of what was not asked, as `not-checked` notes.
  std::vector<Finding> notes;
  /// Lines for standard error.
  std::vector<std::string> summary;
  /// Not empty if the network was down. What was confirmed by then counts all the same.
  std::string failure;
  /// The run has judged nothing unless some host answered.
  bool needs_a_host = false;
  /// The changes that were shown and not made.
  std::string diff;

  std::span<const Source> keep(Inventory inventory) {
    return inventories.emplace_back(std::move(inventory)).sources;
  }
};

/// The sources that a command does not judge, with the reasons.
class PassedOver {
 public:
  /// `reason` is a few words, such as "manual download".
  void add(const Source& source, std::string_view reason) {
    sources_[{source.recipe, reason}].push_back(&source);
  }

  /// Adds a `not-checked` note for each recipe and reason, and a tally of the sources.
  void report(std::string_view noun, std::string_view outcome, Evidence& evidence) const;

 private:
  std::map<std::pair<const Recipe*, std::string_view>, std::vector<const Source*>> sources_;
};

/// Counts by reason.
class Tally {
 public:
  void add(std::string_view reason) { ++counts_[std::string(reason)]; }
  std::size_t total() const;
  /// Adds a heading such as "2 sources were verified:", and then a line for each reason. It adds
  /// nothing if nothing was counted.
  void summarize(std::string_view noun, std::string_view outcome, Evidence& evidence) const;

 private:
  std::map<std::string, std::size_t> counts_;
};

}  // namespace spacklint::fetch
