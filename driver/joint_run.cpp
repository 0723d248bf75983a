#include "driver/joint_run.h"

#include <span>

#include "lint/base/strings.h"

namespace spacklint {

const RunResult& JointRun::joined() {
  if (results_.size() == 1) return results_.front();
  RunResult& all = joined_ = results_.front();
  for (const RunResult& result : std::span(results_).subspan(1)) {
    all.add(result);
    all.targets.insert(all.targets.end(), result.targets.begin(), result.targets.end());
    all.stale.insert(all.stale.end(), result.stale.begin(), result.stale.end());
    all.accepted.insert(result.accepted.begin(), result.accepted.end());
  }
  // Parts may report the same things, since environments under different settings may include one
  // file, and parts may share a baseline. The duplicates are removed.
  sort_by_place(all.findings);
  sort_unique(all.configuration_files);
  std::set<std::string> seen = all.accepted;
  std::erase_if(all.stale, [&](const auto& each) { return !seen.insert(each.fingerprint).second; });
  return all;
}

const RunResult& JointRun::check() {
  results_.clear();
  for (Pipeline* part : parts_) results_.push_back(part->check());
  return joined();
}

const RunResult& JointRun::fix(Fixer& fixer) {
  const RunResult* all = &check();
  while (fixer.fix(all->findings)) {
    for (std::size_t i = 0; i < parts_.size(); ++i) results_[i] = parts_[i]->check(fixer);
    all = &joined();
  }
  return *all;
}

JointRun::Written JointRun::write_baseline(const std::string& path) const {
  Baseline found;
  std::vector<EntryTest> tests;
  bool covers_all = false;
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const RunResult& result = results_[i];
    SPACKLINT_ASSERT(!result.is_cut_short);
    std::ranges::move(baseline_of(result.findings), std::back_inserter(found));
    std::ranges::move(baseline_of(result.consequences), std::back_inserter(found));
    tests.push_back(parts_[i]->judged_entries(path, result));
    covers_all = covers_all || parts_[i]->covers_all(path);
  }
  const auto is_judged = [&](const BaselineEntry& entry) {
    return std::ranges::any_of(tests, [&](const EntryTest& test) { return test(entry); });
  };
  return {found.size(), renew_baseline(path, found, is_judged, covers_all)};
}

}  // namespace spacklint
