#include "upstream/source_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "fetchcheck/checksum/failures.h"
#include "fetchcheck/rules.h"
#include "fetchcheck/sources/unpack.h"
#include "lint/base/bytes.h"
#include "lint/base/parallel.h"
#include "lint/base/strings.h"
#include "lint/report/not_checked.h"
#include "lint/source/path.h"
#include "lint/store/cache_file.h"
#include "upstream/reading_plan.h"
#include "upstream/recipe/touched.h"
#include "upstream/rules.h"
#include "upstream/tree/read_tree.h"

namespace spacklint::upstream {
namespace {

using fetch::Download;
using fetch::Source;

/// So many downloads lie in the temporary folder at once.
constexpr std::size_t kBatchSize = 8;
constexpr std::size_t kMostCachedBytes = std::size_t{1} << 30;

/// One recipe on its way through a run.
struct Subject {
  ReadingPlan plan;
  std::vector<Patch> patches{};
  std::vector<Patch> former_patches{};
  Paths paths{};
  std::vector<std::pair<const VersionDirective*, VersionResult>> results{};
};

struct Job {
  Subject* subject;
  const Reading* reading;
  /// Null unless it had to be fetched.
  std::unique_ptr<Download> fetched{};
  std::optional<VersionResult> result{};
  /// Why an archive that came could not be read.
  std::string refusal{};
};

class SourceRun {
 public:
  SourceRun(const SourceOptions& options, fetch::Network& network, unsigned jobs)
      : options_(options), network_(network), jobs_(jobs) {}

  void add(ReadingPlan plan) { subjects_.push_back({std::move(plan)}); }

  fetch::RunReport run() && {
    std::vector<const Source*> patches;
    std::vector<const Source*> wanted;
    std::vector<Job> jobs;
    for (Subject& subject : subjects_) {
      patches.insert(patches.end(), subject.plan.downloads.begin(), subject.plan.downloads.end());
      for (const Reading& reading : subject.plan.readings) {
        if (reading.archive != nullptr) wanted.push_back(reading.archive);
        if (reading.archive != nullptr || !options_.folder.empty()) {
          jobs.push_back({&subject, &reading});
        } else {
          pass_over(subject.plan, reading);
        }
      }
    }
    wanted.insert(wanted.end(), patches.begin(), patches.end());
    const fetch::Origins origins(options_.origins, wanted, jobs_);
    for (std::size_t i = 0; i < patches.size(); i += kBatchSize)
      fetch_patches(std::span(patches).subspan(i, std::min(kBatchSize, patches.size() - i)),
                    origins);
    parallel_for(subjects_.size(), jobs_, [&](std::size_t i) { read_patches(subjects_[i]); });
    for (std::size_t i = 0; i < jobs.size(); i += kBatchSize)
      run_batch(std::span(jobs).subspan(i, std::min(kBatchSize, jobs.size() - i)), origins);

    for (Subject& subject : subjects_)
      std::ranges::move(findings_of(subject.plan.view.recipe, std::move(subject.results)),
                        std::back_inserter(report_.findings));
    if (read_.total() == 0) report_.summary.emplace_back("0 read");
    read_.summarize("read", report_);
    failures_.summarize("not read");
    without_archive_.report("with nothing to read", report_);
    return std::move(report_);
  }

 private:
  void pass_over(const ReadingPlan& plan, const Reading& reading) {
    const auto source =
        std::ranges::find(plan.inventory.sources, reading.version, &Source::directive);
    // A package with no code has no sources to compare with.
    if (source != plan.inventory.sources.end())
      without_archive_.add(*source, "no archive with a checksum");
  }

  std::string load(const Source& source) const {
    return options_.cache_folder.empty()
               ? ""
               : CacheFile(options_.cache_folder, source.digest(), "source").load();
  }

  void store(const Source& source, std::string bytes) const {
    if (!options_.cache_folder.empty())
      CacheFile(options_.cache_folder, source.digest(), "source")
          .save(std::move(bytes), kMostCachedBytes);
  }

  std::unique_ptr<Download> start(const Source& source, const fetch::Origins& origins) {
    const Source* const one = &source;
    auto kept = std::make_unique<Download>(source.digest(), origins.of({&one, 1}, false),
                                           Download::AfterMismatch::Stop);
    kept->keep_bytes();
    if (report_.failure.empty()) kept->start(network_, [] {});
    return kept;
  }

  /// Without `is_asked_for`, a file that cannot be had is only a note.
  void add_failure(const Source& source, const Download& kept, bool is_asked_for) {
    const std::size_t known = report_.findings.size();
    failures_.add(source, kept);
    for (Finding& finding : std::span(report_.findings).subspan(known)) {
      if (!is_asked_for && finding.rule != fetch::kChecksumMismatch.name)
        finding.severity = Severity::Note;
    }
  }

  void add_refusal(const Source& source, std::string_view cause) {
    failures_.count("damaged, or past a limit");
    report_.add(kUnreadSource, source, fmt::format("could not read {}: {}", source.label, cause));
  }

  void fetch_patches(std::span<const Source* const> sources, const fetch::Origins& origins) {
    std::vector<std::pair<const Source*, std::unique_ptr<Download>>> fetched;
    for (const Source* source : sources) {
      if (std::string text = load(*source); !text.empty())
        remote_.emplace(source->digest(), std::move(text));
      if (!remote_.contains(source->digest()))
        fetched.emplace_back(source, start(*source, origins));
    }
    fetch::unless_network_is_down(report_, [&] { network_.run(); });
    for (const auto& [source, kept] : fetched) {
      try {
        if (kept->kept_path().empty()) {
          add_failure(*source, *kept, options_.folder.empty());
        } else {
          store(*source,
                remote_[std::string(source->digest())] = fetch::unpack_patch(kept->kept_path()));
        }
      } catch (const fetch::UnpackError& error) {
        remote_.erase(std::string(source->digest()));
        add_refusal(*source, error.what());
      }
    }
  }

  void read_patches(Subject& subject) const {
    const auto& [recipe, index] = subject.plan.view;
    if (subject.plan.readings.empty()) return;
    subject.patches = patches_of(recipe, index, remote_);
    subject.paths = paths_to_read(recipe, subject.patches);
    if (const auto& before = subject.plan.before)
      subject.former_patches = patches_of(before->recipe, before->index, remote_);
  }

  void check(Job& job, const SourceTree& tree) const {
    const ReadingPlan& plan = job.subject->plan;
    const auto& [version, patches_only, archive] = *job.reading;
    const std::string root =
        absolute_path(options_.folder.empty()
                          ? fmt::format("{}-{}", plan.view.recipe.name, version->version.text())
                          : options_.folder);
    VersionResult& result = job.result.emplace(
        check_version(plan.view, *version, job.subject->patches, tree, root, patches_only));
    if (!plan.before) return;
    if (const VersionDirective* former = same_version_in(plan.before->recipe, *version))
      result.subtract(check_version(*plan.before, *former, job.subject->former_patches, tree, root,
                                    patches_only));
  }

  /// Leaves the job without a result if the cache lacks the archive, or a file that is needed now.
  void check_cached(Job& job) const {
    try {
      const SourceTree tree = SourceTree::decode(load(*job.reading->archive));
      if (std::ranges::includes(tree.asked, job.subject->paths)) check(job, tree);
    } catch (const DamagedCache&) {
      // It is fetched again, and replaced.
    }
  }

  void check_fetched(Job& job) const {
    if (job.fetched == nullptr || job.fetched->kept_path().empty()) return;
    try {
      const SourceTree tree = read_archive(job.fetched->kept_path(), job.subject->paths);
      store(*job.reading->archive, options_.cache_folder.empty() ? "" : tree.encode());
      check(job, tree);
    } catch (const fetch::UnpackError& error) {
      job.refusal = error.what();
    }
  }

  /// Throws Error if the folder that the user named cannot be the one that Spack builds in.
  void require_project(const Job& job, const SourceTree& tree) const {
    const Truth has_project = job.result->has_project;
    const std::string inner = only_folder(tree.names);
    // Where the build files cannot tell, a single folder does: Spack would have stepped into it.
    if (has_project == Truth::Yes ||
        (has_project == Truth::Maybe && !tree.names.empty() && inner.empty()))
      return;
    throw Error(fmt::format(
        "--source-dir {} holds no project that {} could build{}", options_.folder,
        job.subject->plan.view.recipe.name,
        inner.empty() ? "; name the top folder of the unpacked sources"
                      : fmt::format("; did you mean {}?", join_path(options_.folder, inner))));
  }

  void check_folder(Job& job) const {
    try {
      const SourceTree tree = read_folder(options_.folder, job.subject->paths);
      check(job, tree);
      require_project(job, tree);
    } catch (const fetch::UnpackError& error) {
      throw Error(fmt::format("cannot read {}: {}", options_.folder, error.what()));
    }
  }

  void run_batch(std::span<Job> jobs, const fetch::Origins& origins) {
    parallel_for(jobs.size(), jobs_, [&](std::size_t i) {
      options_.folder.empty() ? check_cached(jobs[i]) : check_folder(jobs[i]);
    });
    for (Job& job : jobs) {
      if (!job.result) job.fetched = start(*job.reading->archive, origins);
    }
    fetch::unless_network_is_down(report_, [&] { network_.run(); });
    parallel_for(jobs.size(), jobs_, [&](std::size_t i) { check_fetched(jobs[i]); });
    for (Job& job : jobs) {
      if (job.result) {
        read_.add(job.fetched               ? "from a verified archive"
                  : options_.folder.empty() ? "by an earlier run"
                                            : "from the folder");
        job.subject->results.emplace_back(job.reading->version, std::move(*job.result));
      } else if (!job.refusal.empty()) {
        add_refusal(*job.reading->archive, job.refusal);
      } else {
        add_failure(*job.reading->archive, *job.fetched, !job.reading->patches_only);
      }
      // A network that is down may still hold requests that point to the download.
      if (report_.failure.empty()) job.fetched.reset();
    }
  }

  const SourceOptions& options_;
  fetch::Network& network_;
  unsigned jobs_;
  std::deque<Subject> subjects_;
  RemotePatches remote_;
  fetch::RunReport report_;
  fetch::Failures failures_{report_};
  fetch::Tally read_;
  fetch::PassedOver without_archive_;
};

}  // namespace

fetch::RunReport check_sources(const fetch::RecipeSet& recipes, const fetch::RecipeSet* before,
                               const SourceOptions& options, fetch::Network& network) {
  if (!options.version.empty() && recipes.targets.size() != 1)
    throw Error(fmt::format("--package-version is for one recipe, and the paths hold {}",
                            recipes.targets.size()));
  std::map<std::string_view, const RecipeRef*> former;
  for (std::size_t i = 0; before != nullptr && i < before->targets.size(); ++i)
    former[before->targets[i].path] = &before->targets[i];
  SourceRun run(options, network, recipes.workspace.jobs());
  std::vector<Finding> unread;
  for (const RecipeRef& target : recipes.targets) {
    const Recipe& recipe = recipes.workspace.load(target);
    std::optional<RecipeView> earlier;
    if (const auto found = former.find(target.path); found != former.end()) {
      const Recipe& was = before->workspace.load(*found->second);
      if (!was.problem) earlier.emplace(RecipeView{was, *found->second->index});
      if (was.problem && recipe.problem && was.file->text() == recipe.file->text()) continue;
    }
    if (!recipe.problem) {
      if (!recipe.knows(kVersions) &&
          (!earlier || earlier->recipe.file->text() != recipe.file->text()))
        unread.push_back(not_checked(recipe.name, Location::of(recipe.class_name),
                                     fmt::format("{} may have versions that were not checked, as "
                                                 "its recipe is only partly understood",
                                                 recipe.name)));
      run.add({{recipe, *target.index}, earlier, before != nullptr, options});
      continue;
    }
    unread.push_back({.rule = std::string(kUnreadSource.name),
                      .severity = kUnreadSource.severity,
                      .package = recipe.name,
                      .location = Location::of_path(target.path),
                      .message = "could not read the recipe: " + recipe.problem->message});
  }
  fetch::RunReport report = std::move(run).run();
  std::ranges::move(unread, std::back_inserter(report.findings));
  return report;
}

}  // namespace spacklint::upstream
