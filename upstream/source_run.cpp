#include "upstream/source_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "fetchcheck/checksum/failures.h"
#include "fetchcheck/net/git_fetch.h"
#include "fetchcheck/sources/unpack.h"
#include "lint/base/bytes.h"
#include "lint/base/fault_report.h"
#include "lint/base/parallel.h"
#include "lint/base/strings.h"
#include "lint/repo/fact_store.h"
#include "lint/report/not_checked.h"
#include "lint/source/path.h"
#include "lint/store/cache_file.h"
#include "upstream/reading_plan.h"
#include "upstream/tree/read_tree.h"

namespace spacklint::upstream {
namespace {

using fetch::Download;
using fetch::Source;

/// The most downloads that lie in the temporary folder at the same time.
constexpr std::size_t kBatchSize = 8;
/// Recipes that are touched only by a change to other packages are read only if they have no more
/// than this many versions in all. A new version of python, for example, touches thousands.
constexpr std::size_t kMostVersionsOfOthers = 50;
constexpr std::size_t kMostCachedBytes = std::size_t{1} << 30;

/// One recipe's reading plan, with its patches and the paths of the files that it edits.
struct Subject {
  ReadingPlan plan;
  std::vector<Patch> patches{};
  std::vector<Patch> former_patches{};
  Paths paths{};
};

struct Job {
  Subject* subject;
  const Reading* reading;
  /// If the version had to be fetched, either `fetched` or `checkout` is set.
  std::unique_ptr<Download> fetched{};
  std::unique_ptr<fetch::GitFetch> checkout{};
  /// Set once the version has been inspected, to the value of `Inspection::has_project`.
  std::optional<Truth> result{};
  /// Why the archive could not be read after it was downloaded; empty if it could.
  std::string refusal{};
};

bool is_from_git(const Source& source) { return source.kind == Source::Kind::Git; }

/// The cache key of a source, which is its digest or its commit id. Empty for a git tag, which may
/// move and so is not cached.
std::string cache_key_of(const Source& source) {
  if (!is_from_git(source)) return std::string(source.digest());
  const std::string_view commit = source.text("commit");
  return fetch::is_commit_id(commit) ? fmt::format("git-{}", commit) : "";
}

class SourceRun {
 public:
  SourceRun(const SourceOptions& options, fetch::Network& network, unsigned jobs,
            const Inspector& inspect, fetch::Evidence& evidence)
      : options_(options), network_(network), jobs_(jobs), inspect_(inspect), evidence_(evidence) {}

  void add(ReadingPlan plan) {
    if (!plan.readings.empty()) subjects_.push_back({std::move(plan)});
  }

  void run() && {
    std::vector<const Source*> patches;
    std::vector<const Source*> wanted;
    std::vector<Job> jobs;
    for (Subject& subject : subjects_) {
      patches.insert(patches.end(), subject.plan.downloads.begin(), subject.plan.downloads.end());
      for (const Reading& reading : subject.plan.readings) {
        if (reading.archive != nullptr && !is_from_git(*reading.archive))
          wanted.push_back(reading.archive);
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
    network_.progress().expect_at_least(jobs.size());
    for (std::size_t i = 0; i < jobs.size(); i += kBatchSize)
      run_batch(std::span(jobs).subspan(i, std::min(kBatchSize, jobs.size() - i)), origins);

    network_.progress().clear();
    for (Subject& subject : subjects_) evidence_.keep(std::move(subject.plan.inventory));
    if (read_.total() == 0) evidence_.summary.emplace_back("No source was read.");
    read_.summarize("source", "read", evidence_);
    failures_.summarize("not read");
    without_archive_.report("version", "skipped, with nothing to read", evidence_);
  }

 private:
  void pass_over(const ReadingPlan& plan, const Reading& reading) {
    const auto source =
        std::ranges::find(plan.inventory.sources, reading.version, &Source::directive);
    // A version without any source, as in a bundle package, is not reported as skipped.
    if (source != plan.inventory.sources.end())
      without_archive_.add(*source, is_from_git(*source)
                                        ? "no tag or whole commit id at an http or https remote"
                                        : "no archive with a checksum");
  }

  std::optional<CacheFile> cache_of(const Source& source) const {
    const std::string key = cache_key_of(source);
    if (options_.cache_folder.empty() || key.empty()) return std::nullopt;
    return CacheFile(options_.cache_folder, key, "source");
  }

  std::string load(const Source& source) const {
    const std::optional<CacheFile> cache = cache_of(source);
    return cache ? cache->load() : "";
  }

  void store(const Source& source, std::string bytes) const {
    if (const std::optional<CacheFile> cache = cache_of(source))
      cache->save(std::move(bytes), kMostCachedBytes);
  }

  std::unique_ptr<Download> start(const Source& source, const fetch::Origins& origins) {
    const Source* const one = &source;
    auto kept = std::make_unique<Download>(source.digest(), origins.of({&one, 1}, false),
                                           Download::AfterMismatch::Stop);
    kept->keep_bytes();
    if (evidence_.failure.empty()) kept->start(network_, [] {});
    return kept;
  }

  void start(Job& job, const fetch::Origins& origins) {
    const Source& source = *job.reading->archive;
    if (!is_from_git(source)) {
      job.fetched = start(source, origins);
    } else if (!options_.origins.mirror_only) {
      job.checkout = std::make_unique<fetch::GitFetch>(source.links[0].url, source.text("commit"),
                                                       source.text("tag"));
      if (evidence_.failure.empty()) job.checkout->start(network_);
    }
  }

  void add_failure(const Job& job) {
    const Source& source = *job.reading->archive;
    const bool is_needed = !job.reading->patches_only;
    if (job.fetched != nullptr) return add_failure(source, *job.fetched, is_needed);
    if (job.checkout == nullptr)
      return without_archive_.add(source, "with --mirror-only, no git remote is asked");
    if (!source.selected) return without_archive_.add(source, "its commit could not be had");
    if (!evidence_.failure.empty()) return failures_.add_cut_off();
    const fetch::Response& response = job.checkout->response();
    const fetch::Attempt attempt{{.url = source.links[0].url}, response};
    failures_.add(to_string(response.status), {fetch::Setback::Kind::NotFetched,
                                               &source,
                                               response.reason,
                                               "",
                                               {attempt},
                                               response.status,
                                               !is_needed});
  }

  void add_failure(const Source& source, const Download& kept, bool is_needed) {
    if (source.selected) return failures_.add(source, kept, is_needed);
    without_archive_.add(source, "the file with its digest could not be had");
  }

  void add_refusal(const Source& source, std::string cause) {
    if (!source.selected) return without_archive_.add(source, "damaged, or past a limit");
    failures_.add("damaged, or past a limit",
                  {fetch::Setback::Kind::NotRead, &source, std::move(cause)});
  }

  void fetch_patches(std::span<const Source* const> sources, const fetch::Origins& origins) {
    std::vector<std::pair<const Source*, std::unique_ptr<Download>>> fetched;
    for (const Source* source : sources) {
      if (std::string text = load(*source); !text.empty())
        remote_.emplace(source->digest(), std::move(text));
      if (!remote_.contains(source->digest()))
        fetched.emplace_back(source, start(*source, origins));
    }
    fetch::unless_network_is_down(evidence_, [&] { network_.run(); });
    for (const auto& [source, kept] : fetched) {
      try {
        if (kept->kept_path().empty()) {
          add_failure(*source, *kept, options_.folder.empty());
        } else {
          store(*source,
                remote_[std::string(source->digest())] = fetch::unpack_file(kept->kept_path()));
        }
      } catch (const fetch::UnpackError& error) {
        remote_.erase(std::string(source->digest()));
        add_refusal(*source, error.what());
      }
    }
  }

  void read_patches(Subject& subject) const {
    const auto& [recipe, index] = subject.plan.view;
    subject.patches = patches_of(recipe, index, remote_);
    subject.paths = paths_edited_by(recipe, subject.patches);
    if (const auto& before = subject.plan.before)
      subject.former_patches = patches_of(before->recipe, before->index, remote_);
  }

  void check(Job& job, const SourceTree& tree) const {
    const ReadingPlan& plan = job.subject->plan;
    const auto& [version, patches_only, archive, is_aside] = *job.reading;
    const std::string root =
        absolute_path(options_.folder.empty()
                          ? fmt::format("{}-{}", plan.view.recipe.name, version->version.text())
                          : options_.folder);
    const Activity activity("checking the sources at", root);
    const Inspection present(plan.view, *version, job.subject->patches, tree, root, patches_only);
    std::optional<Inspection> former;
    if (const auto* same = plan.before ? same_version_in(plan.before->recipe, *version) : nullptr)
      former.emplace(*plan.before, *same, job.subject->former_patches, tree, root, patches_only);
    inspect_({present, former ? &*former : nullptr, is_aside});
    job.result = present.has_project;
  }

  /// Checks the version against the cached copy of its sources. Leaves the job without a result if
  /// the cache lacks the archive, or lacks a file that is needed now.
  void check_cached(Job& job) const {
    try {
      const SourceTree tree = SourceTree::decode(load(*job.reading->archive));
      if (std::ranges::includes(tree.asked, job.subject->paths)) check(job, tree);
    } catch (const DamagedCache&) {
      // The source is fetched again, and replaces the damaged entry in the cache.
    }
  }

  void check_fetched(Job& job) const {
    const std::string path = job.fetched != nullptr    ? job.fetched->kept_path()
                             : job.checkout != nullptr ? job.checkout->pack_path()
                                                       : "";
    if (path.empty()) return;
    try {
      const Paths& asked = job.subject->paths;
      const SourceTree tree = job.fetched != nullptr
                                  ? read_archive(path, asked)
                                  : read_commit(path, job.checkout->commit(), asked);
      store(*job.reading->archive, options_.cache_folder.empty() ? "" : tree.encode());
      check(job, tree);
    } catch (const fetch::UnpackError& error) {
      job.refusal = error.what();
    }
  }

  /// Throws Error if the folder that the user named cannot be the one that Spack builds in.
  void require_project(const Job& job, const SourceTree& tree) const {
    const Truth has_project = *job.result;
    const std::string inner = only_folder(tree.names);
    // If the build files cannot tell whether this is the project's folder, refuse it when it is
    // empty or holds just one subfolder, since Spack would step into that subfolder.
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
      // Advance the progress only for a finished job. A source that has to be fetched is counted by
      // its download.
      if (!jobs[i].result) return;
      network_.progress().expect();
      network_.progress().advance();
      network_.progress().show();
    });
    for (Job& job : jobs) {
      if (!job.result) start(job, origins);
    }
    fetch::unless_network_is_down(evidence_, [&] { network_.run(); });
    parallel_for(jobs.size(), jobs_, [&](std::size_t i) { check_fetched(jobs[i]); });
    for (Job& job : jobs) {
      if (job.result) {
        read_.add(job.fetched               ? "from a verified archive"
                  : job.checkout            ? "from git"
                  : options_.folder.empty() ? "from the cache"
                                            : "from the folder");
      } else if (!job.refusal.empty()) {
        add_refusal(*job.reading->archive, job.refusal);
      } else {
        add_failure(job);
      }
      // If the network is down, keep the download alive, since pending requests may still point to
      // it.
      if (!evidence_.failure.empty()) continue;
      job.fetched.reset();
      job.checkout.reset();
    }
  }

  const SourceOptions& options_;
  fetch::Network& network_;
  unsigned jobs_;
  const Inspector& inspect_;
  fetch::Evidence& evidence_;
  std::deque<Subject> subjects_;
  RemotePatches remote_;
  fetch::Failures failures_{evidence_};
  fetch::Tally read_;
  fetch::PassedOver without_archive_;
};

/// A recipe to read, with its state before a change if it had one.
struct Candidate {
  const RecipeRef* target;
  const RecipeRef* former = nullptr;
  bool is_unedited = false;
  bool is_touched_by_others = false;
};

const FactStore::Entry& entry_of(const fetch::RecipeSet& recipes, const RecipeRef& target) {
  return recipes.workspace.facts().at(*target.repository, target.path);
}

/// Whether the recipe, the code that it imports and its patch files are certainly unchanged. The
/// fact store tells this without evaluating the recipe.
bool is_unedited(const fetch::RecipeSet& recipes, const Candidate& candidate) {
  if (candidate.former == nullptr) return false;
  const FactStore::Entry& entry = entry_of(recipes, *candidate.target);
  const std::uint64_t code = entry.summary().code;
  return code != 0 && code == entry_of(*recipes.before, *candidate.former).summary().code &&
         (!recipes.edits_other_files || entry.facts().patches.empty());
}

/// Marks the candidates that a change to other packages touches. If that would mean reading too
/// many versions, it adds a `not-checked` note instead.
void mark_touched_by_others(const fetch::RecipeSet& recipes, std::vector<Candidate>& candidates,
                            fetch::Evidence& evidence) {
  std::map<const Index*, OtherPackages> others;
  std::map<Touch, std::vector<Candidate*>> touched;
  for (Candidate& each : candidates) {
    if (each.former == nullptr) continue;
    const Index* index = each.target->index;
    OtherPackages& around = others.try_emplace(index, *each.former->index, *index).first->second;
    const Touch touch = around.touch(entry_of(*recipes.before, *each.former).facts());
    if (touch != Touch::NotAtAll) touched[touch].push_back(&each);
  }
  std::size_t versions = 0;
  for (const auto& [touch, group] : touched) {
    for (const Candidate* each : group)
      versions += entry_of(recipes, *each->target).facts().versions.size();
    if (versions <= kMostVersionsOfOthers) {
      for (Candidate* each : group) each->is_touched_by_others = true;
      continue;
    }
    const RecipeRef& first = *group.front()->target;
    evidence.notes.push_back(not_checked(
        first.name, Location::of_path(first.path),
        fmt::format("{} {} not checked for what the change {}: that needs too many archives",
                    count_of(group.size(), "recipe"), group.size() == 1 ? "was" : "were",
                    touch == Touch::ByADependency ? "does to dependencies"
                                                  : "adds to the packages or removes"),
        "name the recipes that matter, and pass --all-versions"));
  }
}

}  // namespace

fetch::Evidence read_sources(const fetch::RecipeSet& recipes, const SourceOptions& options,
                             fetch::Network& network, const Inspector& inspect) {
  if (!options.version.empty() && recipes.targets.size() != 1)
    throw Error(fmt::format("--package-version is for one recipe, and the paths hold {}",
                            recipes.targets.size()));
  fetch::Evidence evidence;
  const fetch::RecipeSet* before = recipes.before;
  std::map<std::string_view, const RecipeRef*> former;
  for (std::size_t i = 0; before != nullptr && i < before->targets.size(); ++i)
    former[before->targets[i].path] = &before->targets[i];
  std::vector<Candidate> candidates;
  candidates.reserve(recipes.targets.size());
  for (const RecipeRef& target : recipes.targets)
    candidates.push_back({&target, former[target.path]});
  if (before != nullptr && !options.all_versions && options.version.empty()) {
    parallel_for(candidates.size(), recipes.workspace.jobs(), [&](std::size_t i) {
      candidates[i].is_unedited = is_unedited(recipes, candidates[i]);
    });
    mark_touched_by_others(recipes, candidates, evidence);
  }

  SourceRun run(options, network, recipes.workspace.jobs(), inspect, evidence);
  for (const Candidate& each : candidates) {
    if (each.is_unedited && !each.is_touched_by_others) continue;
    const Recipe& recipe = recipes.workspace.load(*each.target);
    const Recipe* was = each.former != nullptr ? &before->workspace.load(*each.former) : nullptr;
    const bool is_edited = was == nullptr || was->file->text() != recipe.file->text();
    if (recipe.problem) {
      if (is_edited || !was->problem)
        evidence.setbacks.push_back({fetch::Setback::Kind::NotRead,
                                     evidence.keep(fetch::Inventory::of(recipe)).data(),
                                     recipe.problem->message});
      continue;
    }
    std::optional<RecipeView> earlier;
    if (was != nullptr && !was->problem) earlier.emplace(RecipeView{*was, *each.former->index});
    if (!recipe.knows(kVersions) && (is_edited || was->problem || was->knows(kVersions)))
      evidence.notes.push_back(not_checked(
          recipe.name, Location::of(recipe.class_name),
          fmt::format(
              "{} may have versions that were not checked, as its recipe is only partly understood",
              recipe.name)));
    run.add({{recipe, *each.target->index},
             earlier,
             before != nullptr,
             each.is_touched_by_others,
             options});
  }
  std::move(run).run();
  return evidence;
}

}  // namespace spacklint::upstream
