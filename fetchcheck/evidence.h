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
  /// The response for each of the source's links, in order, up to the first link that is alive.
  std::vector<Response> responses;
  /// The response for the https form of the link that is alive, if that form works as well.
  std::optional<Response> over_https;

  /// The link that answered. Call this only for a source whose verdict is `Alive`.
  const Link& living_link() const { return source->links[responses.size() - 1]; }
  /// The response to report: the first one that does not say that its link is dead, or the first of
  /// all if every link is dead.
  const Response& telling_response() const;
  /// The summary's few words for why a source is inconclusive.
  std::string_view doubt() const;
};

/// Why a source could not be confirmed, read or migrated.
struct Setback {
  enum class Kind : std::uint8_t {
    /// The download in `attempts` gave a file that does not match the recipe's digest.
    OtherBytes,
    /// A compressed patch has the right digest, but its unpacked content does not.
    OtherContent,
    /// The download in `attempts` gave a web page instead of the file.
    WebPage,
    /// The download in `attempts` gave a web page, but a later attempt gave the right file.
    PassingWebPage,
    /// A git tag does not point to the commit that the recipe gives with it.
    OtherCommit,
    /// None of the attempts gave a file.
    NotFetched,
    /// The source is not understood, or has no digest to compare a file with.
    Unusable,
    /// A git remote did not list its tags.
    NoTags,
    /// A mirror or a local archive has a file with the digest, but the source's URL is new and was
    /// not contacted.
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
  /// The status of the upstream server's response, if that response is the `reason`.
  std::optional<Status> status{};
  /// True if the run can do its job without this source's file.
  bool is_harmless = false;
};

struct Evidence {
  /// Owns the sources that the other members point to.
  std::deque<Inventory> inventories;
  /// The packages that were checked, in addition to the packages of the selected sources.
  std::vector<std::string> packages;
  std::vector<CheckedSource> probes;
  std::vector<Setback> setbacks;
  /// The `not-checked` notes, which say what was left unchecked.
  std::vector<Finding> notes;
  /// Lines for standard error.
  std::vector<std::string> summary;
  /// The error message if the network was down, and otherwise empty. Results from before the
  /// failure still count.
  std::string failure;
  /// If true, the run counts as having checked nothing unless at least one host answered.
  bool needs_a_host = false;
  /// A unified diff of the edits that were only previewed, and not written.
  std::string diff;

  std::span<const Source> keep(Inventory inventory) {
    return inventories.emplace_back(std::move(inventory)).sources;
  }
};

/// Collects the sources that a command skips, with the reasons.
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

/// Counts sources by a reason in words, for the summary.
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
