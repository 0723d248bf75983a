#include "fetchcheck/checksum/migrate.h"

#include <fmt/format.h>

#include "fetchcheck/checksum/failures.h"
#include "fetchcheck/checksum/mirror_copy.h"
#include "fetchcheck/checksum/unreached.h"
#include "fetchcheck/sources/mirror.h"
#include "lint/base/parallel.h"
#include "lint/base/strings.h"
#include "lint/report/edits.h"
#include "lint/source/path.h"
#include "lint/source/user_file.h"

namespace spacklint::fetch {
namespace {

/// The number of threads that write recipes. It is fixed, since they wait for the disk and not for
/// a core.
constexpr unsigned kWriters = 8;

/// The journal key which records that a file came from a mirror or a local archive, so that its
/// upstream URL may be dead.
std::string copied_key(std::string_view digest) { return fmt::format("copied {}", digest); }

/// The file with one old digest, and the sources that name it.
struct OldFile {
  std::vector<const Source*> sources;
  /// The file's sha256; empty until a download or the journal has given it.
  std::string sha256;
  std::optional<MirrorCopy> copy;
  std::optional<Download> download;

  /// The file name suffixes under which Spack will look for this file in a mirror. For a source
  /// whose suffix is unknown, it is taken from `url`.
  std::set<std::string> suffixes(std::string_view url) const {
    std::set<std::string> all;
    for (const Source* source : sources) {
      all.insert(source->mirror_suffix.value_or(mirror_suffix(url, true, "")));
    }
    return all;
  }
};

class Migration {
 public:
  Migration(const RecipeSet& recipes, Inventory inventory, const MigrationOptions& options,
            Network& network, Journal& journal)
      : recipes_(recipes),
        sources_(evidence_.keep(std::move(inventory))),
        options_(options),
        network_(network),
        journal_(journal),
        changes_(list_changes(sources_)) {}

  Evidence run() && {
    unless_network_is_down(evidence_, [&] { fetch(); });
    for (Change& change : changes_) {
      change.sha256 = files_[change.source->digest()].sha256;
      if (change.edit.renamed_variable.empty() || options_.renames_variables) continue;
      change.block("needs --rename-variables",
                   fmt::format("it is stored under the name '{}', which --rename-variables changes",
                               change.edit.renamed_variable));
    }
    const std::vector<Rewrite> rewrites = plan_rewrites(recipes_, sources_, changes_);
    if (options_.preview) {
      preview(rewrites);
    } else {
      write(rewrites);
    }
    conclude();
    if (!options_.origins.mirror_only) probe_upstream(sources_, copied_, network_, evidence_);
    return std::move(evidence_);
  }

 private:
  void fetch() {
    if (!options_.mirror_to_fill.empty()) MirrorCopy::prepare(options_.mirror_to_fill);
    for (const Change& change : changes_) {
      files_[change.source->digest()].sources.push_back(change.source);
    }
    std::vector<const Source*> wanted;
    for (auto& [digest, file] : files_) {
      if (!options_.mirror_to_fill.empty()) file.copy.emplace(options_.mirror_to_fill);
      const std::string* known = journal_.find(digest);
      if (known != nullptr && algorithm_of_digest(*known) == kSha256 &&
          (!file.copy || file.copy->exists(*known, file.suffixes("")))) {
        file.sha256 = *known;
        if (journal_.find(copied_key(digest)) != nullptr) {
          copied_.insert(file.sources.begin(), file.sources.end());
        }
        ++remembered_;
      } else {
        wanted.push_back(file.sources.front());
      }
    }
    const Origins origins(options_.origins, wanted, recipes_.workspace.jobs());
    for (const Source* source : wanted) {
      OldFile& file = files_[source->digest()];
      file.download.emplace(source->digest(), origins.of(file.sources, true),
                            Download::AfterMismatch::GoOn, file.copy ? &*file.copy : nullptr);
      file.download->start(network_, [this, &file] { take(file); });
    }
    network_.run();
  }

  void take(OldFile& file) {
    if (const Attempt* match = file.download->find(Attempt::Result::Match)) {
      if (file.copy) file.copy->keep(match->sha256, file.suffixes(match->origin.url));
      file.sha256 = match->sha256;
      journal_.record(match->digest, match->sha256);
      if (match->origin.kind != Origin::Kind::Upstream) {
        journal_.record(copied_key(match->digest), "yes");
        copied_.insert(file.sources.begin(), file.sources.end());
      }
    }
    file.copy.reset();
  }

  void preview(const std::vector<Rewrite>& rewrites) {
    for (const Rewrite& rewrite : rewrites) {
      evidence_.diff +=
          unified_diff(relative_path(rewrite.file->path()), rewrite.file->text(), rewrite.text);
    }
  }

  static void write(const std::vector<Rewrite>& rewrites) {
    parallel_for(rewrites.size(), kWriters, [&](std::size_t i) {
      const Rewrite& rewrite = rewrites[i];
      try {
        edit_user_file(rewrite.file->path(), rewrite.boundary, rewrite.file->text(), rewrite.text);
      } catch (const Error& error) {
        for (Change* change : rewrite.changes) change->block("file not written", error.what());
      }
    });
  }

  void report_unmigrated(const Change& change, Failures& failures) {
    const Source& source = *change.source;
    if (change.sha256.empty()) return failures.add(source, *files_[source.digest()].download);
    failures.add(change.cause,
                 {Setback::Kind::NotRewritten, &source, change.edit.obstacle, change.sha256});
  }

  void conclude() {
    Failures failures(evidence_);
    std::set<PlaceKey> digests;
    std::set<const SourceFile*> files;
    for (const Change& change : changes_) {
      if (!change.ready()) {
        report_unmigrated(change, failures);
        continue;
      }
      digests.insert(key_of(change.edit.digest));
      files.insert(change.edit.digest.file);
    }
    // Report the sources that could not be evaluated or have an invalid digest, since each may hide
    // an old digest.
    for (const Source& source : sources_) {
      const bool unusable =
          source.checksum != nullptr && algorithm_of_digest(source.digest()).empty();
      const bool unread = source.kind == Source::Kind::Unknown && source.directive == nullptr;
      if (source.selected && (unusable || unread)) failures.add_unusable(source);
    }
    evidence_.summary.push_back(
        fmt::format("{} {} in {}", options_.preview ? "Would migrate" : "Migrated",
                    count_of(digests.size(), "checksum"), count_of(files.size(), "file")));
    if (remembered_ > 0) {
      evidence_.summary[0] +=
          fmt::format(" ({} from an earlier run)", count_of(remembered_, "download"));
    }
    evidence_.summary[0] += ".";
    failures.summarize("not migrated");
  }

  Evidence evidence_;
  const RecipeSet& recipes_;
  std::span<const Source> sources_;
  const MigrationOptions& options_;
  Network& network_;
  Journal& journal_;

  std::vector<Change> changes_;
  /// The files to download, keyed by their old digest.
  std::map<std::string_view, OldFile> files_;
  std::set<const Source*> copied_;
  std::size_t remembered_ = 0;
};

}  // namespace

Evidence migrate_checksums(const RecipeSet& recipes, const MigrationOptions& options,
                           Network& network, Journal& journal) {
  Inventory all = Inventory::of(recipes);
  Inventory unreached = unreached_digests(recipes, all.sources);
  std::ranges::move(unreached.sources, std::back_inserter(all.sources));
  std::ranges::move(unreached.storage, std::back_inserter(all.storage));
  return Migration(recipes, std::move(all), options, network, journal).run();
}

}  // namespace spacklint::fetch
