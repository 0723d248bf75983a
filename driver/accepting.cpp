#include "driver/accepting.h"

#include <fmt/format.h>

#include <set>

#include "lint/source/git.h"
#include "lint/source/path.h"
#include "lint/source/user_file.h"
#include "rules/rule.h"

namespace spacklint {
namespace {

constexpr std::size_t kBaselineBytes = std::size_t{64} << 20;

/// Whether the run looked at all that the baseline can be about, even at what has been deleted.
bool covers_all(const std::string& path, const CheckPlan& plan) {
  return std::ranges::any_of(plan.paths, [&](const std::string& given) {
    return is_within(absolute_path(path), absolute_path(given));
  });
}

}  // namespace

Baseline read_baseline(const BaselineSource& source) {
  try {
    if (source.revision.empty())
      return parse_baseline(read_regular_file(source.path, kBaselineBytes));
    const Git git(source.path);
    const std::string name = source.path.substr(join_path(git.root(), "").size());
    return parse_baseline(
        git.output({"cat-file", "blob", git.commit(source.revision) + ":" + name}));
  } catch (const Error& error) {
    throw Error(fmt::format("cannot use the baseline {}: {}; --write-baseline makes one",
                            relative_path(absolute_path(source.path)), error.what()));
  }
}

std::vector<bool> entries_judged(const Baseline& baseline, const std::string& path,
                                 const CheckPlan& plan, const CheckResult& result) {
  std::set<std::string_view> checked(result.packages.begin(), result.packages.end());
  checked.insert(result.configuration_files.begin(), result.configuration_files.end());
  Selection::Names ran = plan.selection.enabled;
  for (const Rule* rule : check_rules()) {
    if (rule->reads_other_packages && result.coverage.lacks_builtin)
      ran.erase(std::string(rule->info.name));
  }
  const bool is_whole = covers_all(path, plan);
  std::vector<bool> judged;
  judged.reserve(baseline.size());
  for (const BaselineEntry& entry : baseline)
    judged.push_back(ran.contains(entry.rule) && (is_whole || checked.contains(entry.package)));
  return judged;
}

std::size_t write_baseline(const std::string& path, const CheckPlan& plan,
                           const CheckResult& result) {
  const std::string file = absolute_path(path);
  Baseline earlier;
  try {
    if (DiskTree().kind(file) == FileKind::File && !read_regular_file(file, kBaselineBytes).empty())
      earlier = read_baseline({file});
  } catch (const Error&) {
    // A damaged file can be made anew only by a run on everything.
    if (!covers_all(path, plan)) {
      throw Error(
          fmt::format("{} is no baseline that this run could add to; remove it first", path));
    }
  }
  const std::vector<bool> judged = entries_judged(earlier, path, plan, result);
  Baseline entries = baseline_of(result.findings);
  const std::set<BaselineEntry> present(entries.begin(), entries.end());
  for (std::size_t i = 0; i < earlier.size(); ++i) {
    if (!judged[i] && !present.contains(earlier[i])) entries.push_back(earlier[i]);
  }
  save_user_file(file, render_baseline(entries));
  return entries.size() - result.findings.size();
}

}  // namespace spacklint
