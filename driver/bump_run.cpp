#include "driver/bump_run.h"

#include "driver/check_graph.h"
#include "driver/source_findings.h"
#include "lint/report/baseline.h"
#include "lint/report/not_checked.h"
#include "lint/report/output.h"
#include "lint/source/path.h"
#include "rules/release_subject.h"

namespace spacklint {
namespace {

/// How many levels of dependencies are followed below the recipes that were named.
constexpr int kMostWaves = 8;

/// Wraps the recipe's new text in a finding's fix, so that the Fixer writes it like any other fix.
Finding as_fix(const Workspace& workspace, const upstream::Bump& bump) {
  const SourceFile* file = workspace.load(bump.target).file;
  const Place whole{file, Span::of(0, file->text().size())};
  return {.package = bump.target.name,
          .location = Location::of(whole),
          .fix = Fix{Applicability::Unsafe, {Edit::of(whole, bump.text)}}};
}

}  // namespace

void BumpRun::work_out_all(Workspace& workspace, fetch::Evidence& evidence) {
  const Rules rules = rules_to_run();
  const auto judge = [&](const upstream::Inspection& inspection) {
    return judge_sources(inspection, rules);
  };
  upstream::BumpOptions options = options_;
  for (std::size_t first = 0, wave = 0; first < bumps_.size() && evidence.failure.empty(); ++wave) {
    work_out(std::span(bumps_).subspan(first), workspace, options, network_, judge, evidence);
    // If the user supplied the sources, no server is asked for the releases of dependencies, unless
    // the user also asked to bump dependencies with a given archive.
    if (wave == kMostWaves || options.origins.mirror_only ||
        (!options_.archive.empty() && !options.with_dependencies))
      return;
    options.version = options.archive = options.previous_archive = "";
    for (const std::size_t end = bumps_.size(); first < end; ++first) {
      for (const upstream::Prerequisite& needed : std::vector(bumps_[first].prerequisites)) {
        const std::string path = bumps_[first].target.index->facts(needed.package)->file->path();
        const auto known = std::ranges::find(
            bumps_, path, [](const upstream::Bump& each) { return each.target.path; });
        if (known == bumps_.end()) {
          bumps_.push_back({workspace.target_for(path), needed.versions});
        } else if (known >= bumps_.begin() + static_cast<std::ptrdiff_t>(end)) {
          known->wanted = known->wanted.intersection(needed.versions);
        }
      }
    }
  }
}

void BumpRun::add_prerequisites(const upstream::Bump& bump,
                                std::vector<const upstream::Bump*>& order,
                                std::vector<const upstream::Bump*>& seen) const {
  for (const upstream::Bump& other : bumps_) {
    if (contains(seen, &other) || std::ranges::count(bump.prerequisites, other.target.name,
                                                     &upstream::Prerequisite::package) == 0)
      continue;
    seen.push_back(&other);
    add_prerequisites(other, order, seen);
    order.push_back(&other);
  }
}

std::vector<Finding> BumpRun::check_edits(Checker& before, const FileTree& after,
                                          const std::vector<std::string>& paths) const {
  CheckPlan plan = request_.plan;
  // The edited texts are not on the disk yet, and may never be, so their results are not cached.
  plan.store.updates = false;
  Checker checker(after, std::move(plan));
  const std::vector<RecipeRef> targets = checker.workspace().find_targets(paths);
  CheckResult result = checker.check(targets);
  if (!result.findings.empty())
    subtract_findings(result.findings,
                      before.check(before.workspace().find_targets(paths)).findings);
  add_graph_result(result, check_graph_change(checker, before, targets, paths));
  return std::move(result.findings);
}

RunResult BumpRun::examine(Checker& checker) {
  Workspace& workspace = checker.workspace();
  const CheckPlan& plan = request_.plan;
  RunResult result{.assignment = assignment(true),
                   .targets = workspace.find_targets(plan.paths, workspace.plan().skipped)};
  for (const RecipeRef& target : result.targets) {
    if (workspace.files().kind(target.path) != FileKind::Missing &&
        !plan.selection.excludes(target.path))
      bumps_.push_back({target});
  }
  const std::size_t asked = bumps_.size();
  if (asked > 1 && !options_.version.empty())
    throw Error(fmt::format("--to is for one recipe, and the paths hold {}", asked));
  fetch::Evidence evidence;
  work_out_all(workspace, evidence);

  // A dependency is bumped only in a repository of the targets, since one that is only used for
  // look-ups is not the user's to edit.
  const auto is_wanted = [&](const upstream::Bump& bump) {
    return &bump < bumps_.data() + asked ||
           (options_.with_dependencies &&
            std::ranges::count(result.targets, bump.target.repository, &RecipeRef::repository) > 0);
  };
  std::vector<Finding> fixes;
  for (const upstream::Bump& bump : bumps_) {
    if (!bump.text.empty() && is_wanted(bump)) fixes.push_back(as_fix(workspace, bump));
  }
  Fixer fixer(files(), true);
  fixer.fix(fixes);
  std::vector<std::string> paths;
  paths.reserve(fixes.size());
  for (const Finding& fix : fixes) paths.push_back(fix.location.path);
  std::ranges::sort(paths);
  std::vector<Finding> findings =
      paths.empty() ? std::vector<Finding>() : check_edits(checker, fixer.files(), paths);
  if (writes_) fixer.write();
  if (!writes_) result.diff = fixer.diff();

  const Rules rules = rules_to_run();
  fetch::Tally tally;
  for (upstream::Bump& bump : bumps_) {
    if (const auto refusal = fixer.refusals().find(bump.target.path);
        refusal != fixer.refusals().end()) {
      bump = {.target = bump.target,
              .version = bump.version,
              .failure = refusal->second.message,
              .location = Location::of_path(bump.target.path)};
      std::erase_if(findings,
                    [&](const Finding& each) { return each.package == bump.target.name; });
    }
  }
  for (const upstream::Bump& bump : bumps_) {
    if (!is_wanted(bump)) continue;
    std::vector<const upstream::Bump*> order;
    std::vector<const upstream::Bump*> seen = {&bump};
    add_prerequisites(bump, order, seen);
    const bool are_made =
        std::ranges::all_of(order, [&](const upstream::Bump* each) { return is_wanted(*each); });
    std::vector<Finding> own = apply_rules(rules, BumpSubject(bump, order, are_made));
    // If a dependency has to be bumped first, other findings on its line are consequences, and are
    // dropped.
    const auto follows = [&](const Finding& each) {
      return std::ranges::any_of(bump.prerequisites, [&](const upstream::Prerequisite& needed) {
        return each.location.path == needed.location.path &&
               each.location.begin.line >= needed.location.begin.line &&
               each.location.begin.line <= needed.location.end.line;
      });
    };
    std::erase_if(findings, follows);
    std::ranges::remove_copy_if(bump.findings, std::back_inserter(own), follows);
    std::ranges::move(own, std::back_inserter(result.findings));
    result.packages.push_back(bump.target.name);
    added_ += bump.text.empty() ? 0 : 1;
    if (!bump.text.empty())
      result.summary +=
          printable(fmt::format("{} {} to {}.", writes_ ? "Added version" : "Would add version",
                                bump.version, bump.target.name)) +
          "\n";
    if (bump.text.empty() && bump.failure.empty())
      tally.add(evidence.failure.empty() ? "up to date" : "not reached");
  }
  tally.summarize("recipe", "left unchanged", evidence);
  for (const std::string& line : evidence.summary) result.summary += line + "\n";
  std::ranges::move(findings, std::back_inserter(result.findings));
  std::erase_if(result.findings, [&](Finding& each) {
    each.fix.reset();
    if (is_not_checked(each)) result.not_checked.push_back(each);
    return is_not_checked(each) || !plan.selection.runs(each.rule, each.location.path);
  });
  finalize(result.findings);
  sort_unique(result.packages);
  result.is_cut_short = !evidence.failure.empty();
  if (result.is_cut_short)
    result.not_checked.push_back(failed_to_check(
        "network", Location::of_path(absolute_path(plan.paths.front())), evidence.failure));
  return result;
}

}  // namespace spacklint
