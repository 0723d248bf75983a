#include "driver/accepting.h"

#include <fmt/format.h>

#include <set>

#include "lint/base/strings.h"
#include "lint/source/atomic_write.h"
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

/// The entries in the `present` bytes of the file that is to be written. Throws Error if that file
/// must not be replaced.
Baseline entries_to_renew(std::string_view present, const std::string& path,
                          const CheckPlan& plan) try {
  return trim(present).empty() ? Baseline() : parse_baseline(present);
} catch (const Error&) {
  if (!begins_as_baseline(present))
    fail_to_write(absolute_path(path),
                  "it exists, and is no baseline of this release; --write-baseline takes the name "
                  "of the file to write, such as spacklint-baseline.json");
  // A damaged baseline can be made anew only by a run on everything.
  if (!covers_all(path, plan))
    throw Error(fmt::format("{} is no baseline that this run could add to; remove it first", path));
  return {};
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
    if (rule->reads_other_packages() && result.coverage.lacks_builtin)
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
  std::size_t kept = 0;
  renew_user_file(absolute_path(path), [&](std::string_view present) {
    const Baseline earlier = entries_to_renew(present, path, plan);
    const std::vector<bool> judged = entries_judged(earlier, path, plan, result);
    Baseline entries = baseline_of(result.findings);
    const std::set<BaselineEntry> found(entries.begin(), entries.end());
    for (std::size_t i = 0; i < earlier.size(); ++i) {
      if (judged[i] || found.contains(earlier[i])) continue;
      entries.push_back(earlier[i]);
      ++kept;
    }
    return render_baseline(entries);
  });
  return kept;
}

}  // namespace spacklint
