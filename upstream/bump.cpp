#include "upstream/bump.h"

#include <fmt/format.h>

#include <list>

#include "fetchcheck/checksum/failures.h"
#include "fetchcheck/net/git_fetch.h"
#include "fetchcheck/net/web_url.h"
#include "fetchcheck/sources/unpack.h"
#include "lint/base/fault_report.h"
#include "lint/base/parallel.h"
#include "lint/facts/diff.h"
#include "lint/recipe/module.h"
#include "lint/report/not_checked.h"
#include "lint/source/path.h"
#include "upstream/amend/revision.h"
#include "upstream/tree/read_tree.h"

namespace spacklint::upstream {
namespace {

/// The most recipes whose downloads lie in the temporary folder at the same time.
constexpr std::size_t kBumpsAtOnce = 24;
/// The most rounds of edits to one recipe. Several are needed, since overlapping edits are made in
/// turn, and one edit may call for another.
constexpr int kMostRounds = 6;

/// The fetch of one release, either as the download of an archive or as a git commit.
struct Arrival {
  std::unique_ptr<fetch::Download> download;
  std::unique_ptr<fetch::GitFetch> checkout;

  void start(fetch::Network& network) const {
    if (checkout) checkout->start(network);
    if (!download) return;
    download->keep_bytes();
    download->start(network, [] {});
  }

  /// The attempt that brought the file. Throws Error if none did.
  const fetch::Attempt& attempt() const {
    using Result = fetch::Attempt::Result;
    if (const fetch::Attempt* match = download ? download->find(Result::Match) : nullptr)
      return *match;
    if (!download || download->attempts().empty())
      throw Error("it could not be downloaded, as no place that may be asked has it");
    const fetch::Attempt& last =
        *std::ranges::max_element(download->attempts(), {}, &fetch::Attempt::result);
    throw Error(
        fmt::format("{} could not be downloaded: {}", fetch::without_credentials(last.origin.url),
                    last.result == Result::Html       ? "the server sent a web page"
                    : last.result == Result::Mismatch ? "the server sent a file with another digest"
                                                      : last.response.reason));
  }

  /// Reads the fetched archive or commit, including the files in `asked`. Throws Error if the fetch
  /// failed or the content cannot be read.
  SourceTree tree(const Paths& asked) const {
    if (!checkout) {
      attempt();
      return read_archive(download->kept_path(), asked);
    }
    if (checkout->pack_path().empty())
      throw Error("the git remote gave " + checkout->response().reason);
    return read_commit(checkout->pack_path(), checkout->commit(), asked);
  }
};

std::unique_ptr<fetch::Download> download_from(std::string_view digest,
                                               std::vector<fetch::Origin> origins) {
  return std::make_unique<fetch::Download>(digest, std::move(origins),
                                           fetch::Download::AfterMismatch::Stop);
}

std::vector<fetch::Origin> given_file(const std::string& path) {
  return {{fetch::Origin::Kind::LocalArchive, fetch::file_url(absolute_path(path))}};
}

const fetch::Source* source_of(const fetch::Inventory& inventory,
                               const SourceDirective* directive) {
  const auto found = std::ranges::find(inventory.sources, directive, &fetch::Source::directive);
  return directive != nullptr && found != inventory.sources.end() ? &*found : nullptr;
}

/// Carries out the steps of one Bump. Its methods throw Error if the version cannot be added.
class BumpJob {
 public:
  BumpJob(Bump& bump, const Workspace& workspace, const BumpOptions& options)
      : bump_(bump),
        workspace_(workspace),
        options_(options),
        original_(workspace.load(bump.target)) {}

  /// Runs a step, unless an earlier one has failed or found nothing to add.
  void attempt(const std::function<void()>& step) {
    if (is_over_) return;
    const Activity activity("adding a version to", bump_.target.path);
    try {
      step();
    } catch (const Error& error) {
      bump_.failure = error.what();
      is_over_ = true;
    }
  }

  /// Chooses the release, and writes its `version` line with a placeholder digest, so that
  /// evaluating the recipe gives its URL.
  void plan(const fetch::Survey* survey) {
    bump_.location = original_.class_name ? Location::of(original_.class_name)
                                          : Location::of_path(bump_.target.path);
    if (original_.problem)
      throw Error("the recipe could not be read: " + original_.problem->message);
    if (!original_.knows(kVersions))
      throw Error("the recipe's versions are only partly understood");
    if (is_over_ = !choose_release(survey); is_over_) return;
    bump_.version = release_.version.text();
    const Era era(original_, release_.version);
    model_ = era.previous != nullptr ? era.previous : era.next;
    if (model_ == nullptr) throw Error("the recipe has no numbered version to take as a model");
    if (!original_.owns(*model_)) throw Error("the recipe inherits its versions from another");
    if (model_->hosts != kEveryHost)
      throw Error("the recipe has another download for each platform");

    const auto respell = [&](std::string_view keyword) {
      const Text* text = model_->text(keyword);
      return text != nullptr ? respelt(text->value, model_->version, release_.version).value_or("")
                             : "";
    };
    if (model_->checksums().empty()) {
      if (release_.commit.empty())
        throw Error(fmt::format(
            "the commit of its tag is not known{}",
            survey != nullptr && !survey->obstacle.empty() ? ": " + survey->obstacle : ""));
      line_ = {.tag = model_->text("tag") != nullptr ? release_.tag : "",
               .commit = release_.commit};
    } else {
      line_ = {.sha256 = std::string(64, '0'), .url = respell("url")};
      if (model_->text("url") != nullptr && (line_.url.empty() || is_from_an_index_) &&
          !release_.url.empty())
        line_.url = release_.url;
      if (model_->text("url") != nullptr && line_.url.empty())
        throw Error(fmt::format("the URL of version {} does not show how to make another",
                                model_->version.text()));
    }
    revision_.emplace(workspace_, bump_.target, release_.version).add_version(*model_, line_);
    inventory_ = fetch::Inventory::of(revision_->recipe());
    source_ = source_of(inventory_, revision_->version());
    if (options_.archive.empty() && (source_ == nullptr || source_->manual_download ||
                                     (source_->links.empty() && release_.url.empty())))
      throw Error("the recipe does not say where to download it; pass --archive");
    const Era planned(revision_->recipe(), release_.version);
    previous_source_ = source_of(inventory_, planned.previous);
    for (const PatchDirective* patch : revision_->recipe().patches) {
      const fetch::Source* source = source_of(inventory_, patch);
      if (source != nullptr && !algorithm_of_digest(source->digest()).empty() &&
          patch->dependency.empty() && covers(*patch, release_.version))
        patches_.emplace_back(source, nullptr);
    }
  }

  /// Adds to `wanted` the sources that this job downloads by a known digest: the previous version
  /// and the remote patches.
  void add_wanted(std::vector<const fetch::Source*>& wanted) const {
    if (previous_source_ != nullptr && !algorithm_of_digest(previous_source_->digest()).empty())
      wanted.push_back(previous_source_);
    for (const auto& [source, download] : patches_) wanted.push_back(source);
  }

  void start(fetch::Network& network, const fetch::Origins& origins) {
    const bool is_offline = options_.origins.mirror_only ||
                            (!options_.archive.empty() && !options_.previous_archive.empty());
    const auto origins_of = [&](const fetch::Source* source) {
      std::vector<fetch::Origin> all = origins.of({&source, 1}, false);
      std::erase_if(all, [&](const fetch::Origin& each) {
        return is_offline && each.kind == fetch::Origin::Kind::Upstream;
      });
      return all;
    };
    const auto checkout_of = [](const fetch::Source& source) {
      return std::make_unique<fetch::GitFetch>(source.links[0].url, source.text("commit"),
                                               source.text("tag"));
    };
    if (!options_.archive.empty()) {
      release_files_.download = download_from("", given_file(options_.archive));
    } else if (source_->kind == fetch::Source::Kind::Git) {
      release_files_.checkout = checkout_of(*source_);
    } else {
      release_files_.download = download_from("", places_of_release());
    }
    if (!options_.previous_archive.empty()) {
      previous_files_.download = download_from("", given_file(options_.previous_archive));
    } else if (previous_source_ != nullptr &&
               !algorithm_of_digest(previous_source_->digest()).empty()) {
      std::vector<fetch::Origin> places = origins_of(previous_source_);
      for (const fetch::Published& file : declared_files_) {
        if (file.sha256 == previous_source_->digest() ||
            (file.sha256.empty() && file.version == model_->version))
          places.insert(
              std::ranges::find(places, fetch::Origin::Kind::Upstream, &fetch::Origin::kind),
              origin_of(file));
      }
      previous_files_.download = download_from(previous_source_->digest(), std::move(places));
    } else if (previous_source_ != nullptr && previous_source_->kind == fetch::Source::Kind::Git &&
               !previous_source_->links.empty() && !is_offline) {
      previous_files_.checkout = checkout_of(*previous_source_);
    }
    release_files_.start(network);
    previous_files_.start(network);
    for (auto& [source, download] : patches_) {
      (download = download_from(source->digest(), origins_of(source)))->keep_bytes();
      download->start(network, [] {});
    }
  }

  void finish(const Judge& judge) {
    if (!line_.sha256.empty()) take_digest();
    Revision& revision = *revision_;
    revision.amend(continue_pins(revision.recipe(), release_.version));
    const RemotePatches remote = read_remote_patches();
    const Index& index = *bump_.target.index;
    const Paths asked =
        paths_edited_by(revision.recipe(), patches_of(revision.recipe(), index, remote));
    const auto inspect = [&](const VersionDirective& version, const SourceTree& tree) {
      const Recipe& recipe = revision.recipe();
      return std::make_unique<Inspection>(
          RecipeView{recipe, index}, version, patches_of(recipe, index, remote), tree,
          absolute_path(fmt::format("{}-{}", recipe.name, version.version.text())), false);
    };

    const std::optional<SourceTree> tree = read_release(asked);
    std::optional<SourceTree> previous_tree;
    std::unique_ptr<Inspection> before;
    std::string obstacle;
    if (const VersionDirective* previous = Era(revision.recipe(), release_.version).previous;
        tree && previous != nullptr) {
      try {
        before = inspect(*previous, previous_tree.emplace(previous_files_.tree(asked)));
      } catch (const Error& error) {
        obstacle = fmt::format(
            "{}@{} was not read, so no dependency was dropped and no cap was lifted: {}",
            original_.name, previous->version.text(), error.what());
      }
    }
    if (tree) {
      std::unique_ptr<Inspection> now = inspect(*revision.version(), *tree);
      for (int round = 0;
           round < kMostRounds && revision.amend(compare_releases(*now, before.get())); ++round)
        now = inspect(*revision.version(), *tree);
      revision.amend(find_loose_ends(*now, revision.amendments));
      bump_.findings = judge(*now);
    } else {
      obstacle =
          fmt::format("{}@{} was not read, because its download is no archive that Spack unpacks",
                      original_.name, bump_.version);
    }
    bump_.text = revision.recipe().file->text();
    bump_.location = Location::of(place_of_version());
    bump_.amendments = std::move(revision.amendments);
    if (!obstacle.empty())
      bump_.findings.push_back(not_checked(original_.name, bump_.location, obstacle));
    find_prerequisites();
  }

 private:
  /// Chooses the release to add. Returns false if the recipe already has the newest one.
  bool choose_release(const fetch::Survey* survey) {
    is_from_an_index_ = survey != nullptr && survey->is_from_an_index;
    if (survey != nullptr) declared_files_ = survey->declared;
    const std::span<const fetch::Published> listed =
        survey != nullptr ? std::span(survey->lacking) : std::span<const fetch::Published>();
    if (!options_.version.empty()) {
      release_.version = *Version::parse(options_.version);
      if (std::ranges::count(original_.versions, release_.version, &VersionDirective::version) > 0)
        throw Error(fmt::format("the recipe has version {} already", options_.version));
      const auto found = std::ranges::find(listed, release_.version, &fetch::Published::version);
      if (found != listed.end()) release_ = *found;
      // Refuse a version that the index does not list, except with CRAN, which lists only the
      // newest release and keeps the others in its archive.
      if (found == listed.end() && is_from_an_index_ && survey->obstacle.empty() &&
          !survey->asked.ends_with("PACKAGES") && options_.archive.empty())
        throw Error(survey->asked + " does not list it, or has yanked it");
      return true;
    }
    if (!survey->obstacle.empty()) throw Error("its releases are not known: " + survey->obstacle);
    const auto fits = std::ranges::find_if(listed, [&](const fetch::Published& each) {
      return bump_.wanted.contains(each.version) &&
             (!each.is_prerelease || options_.survey.takes_prereleases);
    });
    if (bump_.wanted.is_constrained() && fits == listed.end())
      throw Error(survey->asked + " lists no release that fits");
    const fetch::Published* chosen =
        bump_.wanted.is_constrained() ? &*fits : survey->latest(options_.survey.takes_prereleases);
    if (chosen != nullptr) release_ = *chosen;
    return chosen != nullptr;
  }

  /// The origin of a listed file. It is trusted like a mirror if it is on the server of an index
  /// that the user has chosen.
  fetch::Origin origin_of(const fetch::Published& file) const {
    const auto server_of = [](const std::string& url) {
      return fetch::WebUrl::parse(url).value_or(fetch::WebUrl()).server;
    };
    const bool is_chosen = is_from_an_index_ &&
                           is_one_of(server_of(file.url), {server_of(options_.survey.python_index),
                                                           server_of(options_.survey.cran)});
    return {is_chosen ? fetch::Origin::Kind::Mirror : fetch::Origin::Kind::Upstream, file.url};
  }

  /// The URLs to try for the new release: the recipe's own, and then those that the listing
  /// suggests. If a package index gives a URL, only that one is tried.
  std::vector<fetch::Origin> places_of_release() const {
    using Kind = fetch::Origin::Kind;
    std::vector<fetch::Origin> places;
    places.reserve(source_->links.size());
    for (const fetch::Link& link : source_->links)
      places.push_back({Kind::Upstream, link.url, std::string(source_->cookie)});
    // A project may have started or stopped putting a `v` before its tags.
    const std::string tag = fmt::format("/{}{}", release_.tag.starts_with('v') ? "" : "v",
                                        release_.tag.substr(release_.tag.starts_with('v') ? 1 : 0));
    if (!release_.tag.empty() && !places.empty() && contains(places[0].url, tag))
      places.push_back({Kind::Upstream, replace_all(places[0].url, tag, "/" + release_.tag)});
    if (release_.url.empty()) return places;
    const fetch::Origin listed = origin_of(release_);
    if (is_from_an_index_) return {listed};
    if (std::ranges::count(places, listed.url, &fetch::Origin::url) == 0) places.push_back(listed);
    return places;
  }

  /// Writes the `version` line again with the download's real digest. The line also gets the
  /// download's URL if Spack would not derive it.
  void take_digest() {
    const fetch::Attempt* came = &release_files_.attempt();
    if (options_.archive.empty() && !release_.sha256.empty() && release_.sha256 != came->sha256)
      throw Error("the download does not have the sha256 that the index gives");
    line_.sha256 = came->sha256;
    const std::string& url = came->origin.url;
    const std::string derived =
        source_ != nullptr && !source_->links.empty() ? source_->links[0].url : "";
    const std::string_view name = fetch::file_name_in(url);
    const bool is_derived = !options_.archive.empty() ||
                            std::ranges::count(source_->links, url, &fetch::Link::url) > 0 ||
                            (is_from_an_index_ && name == fetch::file_name_in(derived));
    if (!is_derived) {
      // For PyPI, prefer the readable address under /packages/source/, where it serves each source
      // archive too.
      line_.url = contains(derived, "/packages/source/")
                      ? derived.substr(0, derived.rfind('/') + 1).append(name)
                      : url;
    }
    line_.url = fetch::without_credentials(line_.url);
    revision_->add_version(*model_, line_);
  }

  /// Reads the new release's sources. Returns nothing for a download that Spack does not unpack.
  std::optional<SourceTree> read_release(const Paths& asked) const {
    const bool is_wheel = source_ != nullptr && !source_->links.empty() &&
                          fetch::file_name_in(source_->links[0].url).ends_with(".whl");
    if (source_ != nullptr && source_->kind == fetch::Source::Kind::File && !source_->expands() &&
        !is_wheel)
      return std::nullopt;
    try {
      return release_files_.tree(asked);
    } catch (const Error& error) {
      throw Error(fmt::format("its sources could not be read: {}", error.what()));
    }
  }

  RemotePatches read_remote_patches() const {
    RemotePatches remote;
    for (const auto& [source, download] : patches_) {
      try {
        if (!download->kept_path().empty())
          remote.emplace(source->digest(), fetch::unpack_file(download->kept_path()));
      } catch (const fetch::UnpackError&) {
        // Skip a patch that cannot be unpacked. The inspection reports each patch whose text it
        // lacks.
      }
    }
    return remote;
  }

  Place place_of_version() const {
    const Place name = revision_->version()->name->locate();
    return name.file == revision_->recipe().file ? name : revision_->version()->site;
  }

  void find_prerequisites() {
    const Recipe& recipe = revision_->recipe();
    const FactDiff diff(original_, recipe);
    for (const DependencyDirective* line : recipe.dependencies) {
      const PackageFacts* facts = diff.is_new(*line) && recipe.owns(*line) &&
                                          covers(*line, release_.version) && !line->name().empty()
                                      ? bump_.target.index->facts(line->name())
                                      : nullptr;
      if (facts == nullptr || facts->is_virtual || facts->expects_other_versions()) continue;
      const VersionList& versions = line->spec.spec()->versions;
      const auto fits = [&](const VersionDirective* each) {
        return is_numbered(each->version) && versions.contains(each->version);
      };
      if (versions.is_constrained() && std::ranges::none_of(facts->versions, fits) &&
          std::ranges::count(bump_.prerequisites, facts->name, &Prerequisite::package) == 0)
        bump_.prerequisites.push_back({facts->name, versions,
                                       std::string(versions_text(line->spec)),
                                       Location::of(line->site)});
    }
  }

  Bump& bump_;
  const Workspace& workspace_;
  const BumpOptions& options_;
  const Recipe& original_;
  bool is_over_ = false;
  fetch::Published release_;
  bool is_from_an_index_ = false;
  std::vector<fetch::Published> declared_files_;
  /// The version of the original recipe whose line is copied.
  const VersionDirective* model_ = nullptr;
  VersionLine line_;
  std::optional<Revision> revision_;
  fetch::Inventory inventory_;
  const fetch::Source* source_ = nullptr;
  const fetch::Source* previous_source_ = nullptr;
  Arrival release_files_;
  Arrival previous_files_;
  std::vector<std::pair<const fetch::Source*, std::unique_ptr<fetch::Download>>> patches_;
};

}  // namespace

void work_out(std::span<Bump> bumps, const Workspace& workspace, const BumpOptions& options,
              fetch::Network& network, const Judge& judge, fetch::Evidence& evidence) {
  const unsigned threads = workspace.jobs();
  std::vector<const Recipe*> recipes(bumps.size());
  parallel_for(bumps.size(), threads,
               [&](std::size_t i) { recipes[i] = &workspace.load(bumps[i].target); });
  // With --archive, upstream need not be asked for its releases, unless the new `version` line has
  // to name a commit.
  const auto names_commits = [](const Recipe* recipe) {
    const auto newest =
        std::ranges::find_if(recipe->ordered_versions, is_numbered, &VersionDirective::version);
    return newest != recipe->ordered_versions.end() && (*newest)->checksums().empty();
  };
  std::vector<fetch::Survey> surveys;
  fetch::Journal no_journal;
  if (options.archive.empty() ||
      (!options.origins.mirror_only && std::ranges::any_of(recipes, names_commits)))
    surveys = survey_releases(recipes, options.survey, network, no_journal, evidence, threads);

  for (std::size_t first = 0; first < bumps.size() && evidence.failure.empty();
       first += kBumpsAtOnce) {
    const auto jobs = std::make_shared<std::deque<BumpJob>>();
    for (Bump& bump : bumps.subspan(first, std::min(kBumpsAtOnce, bumps.size() - first)))
      jobs->emplace_back(bump, workspace, options);
    parallel_for(jobs->size(), threads, [&](std::size_t i) {
      (*jobs)[i].attempt([&] { (*jobs)[i].plan(surveys.empty() ? nullptr : &surveys[first + i]); });
    });
    std::vector<const fetch::Source*> wanted;
    for (BumpJob& job : *jobs) job.attempt([&] { job.add_wanted(wanted); });
    const fetch::Origins origins(options.origins, wanted, threads);
    for (BumpJob& job : *jobs) job.attempt([&] { job.start(network, origins); });
    fetch::unless_network_is_down(evidence, [&] { network.run(); });
    // If the network is down, it may still hold requests that point to the jobs, so the evidence
    // keeps them alive.
    if (!evidence.failure.empty()) return evidence.inventories.push_back({{}, {jobs}});
    parallel_for(jobs->size(), threads,
                 [&](std::size_t i) { (*jobs)[i].attempt([&] { (*jobs)[i].finish(judge); }); });
  }
}

}  // namespace spacklint::upstream
