#include "driver/checker.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/cache/result_cache.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// All that a result depends on besides the files and the build. Runs in different repositories
/// get different keys too, and so do runs on a few recipes, so that none has to read and write the
/// results of a larger one.
std::string cache_key(const Workspace& workspace, const Repository& own, const CheckPlan& plan) {
  const bool is_whole = is_within(own.packages_directory(), absolute_path(plan.paths.front()));
  std::vector<std::string> parts = {own.root(), is_whole ? "whole" : "part",
                                    std::to_string(plan.spack_version)};
  for (const Repository* repository : workspace.lookup_repositories())
    parts.push_back(repository->root());
  parts.insert(parts.end(), plan.selection.enabled.begin(), plan.selection.enabled.end());
  for (const auto& [pattern, rules] : plan.selection.path_ignores) {
    parts.insert(parts.end(), {"", plan.selection.root, pattern});
    parts.insert(parts.end(), rules.begin(), rules.end());
  }
  return fmt::format("{}", fmt::join(parts, std::string_view("\0", 1)));
}

CheckPlan for_earlier(CheckPlan plan, const FileTree& files) {
  plan.lookup_repositories = plan.for_workspace().for_earlier(files).lookup_repositories;
  return plan;
}

std::unique_ptr<ResultCache> open_cache(const FileTree& files, const CheckPlan& plan) {
  if (plan.cache_folder.empty()) return nullptr;
  try {
    Workspace workspace(files, {.lookup_repositories = plan.lookup_repositories});
    const Repository& own = *workspace.index_at(plan.paths.front()).repositories().front();
    return std::make_unique<ResultCache>(
        files, CacheFile(plan.cache_folder, cache_key(workspace, own, plan)), plan.jobs,
        own.root());
  } catch (const Error&) {
    // A recipe outside any repository needs no cache, and a real fault will come up again.
    return nullptr;
  }
}

}  // namespace

WorkspacePlan CheckPlan::for_workspace() const {
  return {paths, lookup_repositories, jobs, spack_version, selection.exclusion_test()};
}

Checker::Checker(const FileTree& files, CheckPlan plan)
    : plan_(std::move(plan)),
      cache_(open_cache(files, plan_)),
      workspace_(cache_ ? cache_->files() : files, plan_.for_workspace()) {
  if (!cache_) return;
  workspace_.survey_only([&files = cache_->files()](const Repository& repository) -> const auto& {
    return files.surveyed_folders(repository.packages_directory(), repository.root());
  });
}

Checker::Checker(const FileTree& earlier, const Checker& present)
    : Checker(earlier, for_earlier(present.plan_, earlier)) {}

Checker::~Checker() = default;

CheckResult Checker::check(const std::vector<RecipeRef>& targets) {
  return check_targets(workspace_, targets, plan_.selection, cache_.get());
}

void Checker::save_cache() const {
  if (cache_) cache_->save();
}

}  // namespace spacklint
