#include "driver/fix_trials.h"

#include <algorithm>
#include <map>
#include <span>

#include "lint/report/edits.h"

namespace spacklint {
namespace {

/// The most rechecks of one file while its fixes are verified. If all fixes are right, one recheck
/// verifies them all.
constexpr int kMostTrials = 64;

/// How many findings there are of each rule, and of each identity.
struct Tally {
  std::map<std::string, int> by_rule;
  std::map<std::string, int> by_identity;

  void add(const Finding& finding, int count) {
    by_identity[identity_key(finding)] += count;
    if (finding.severity != Severity::Note) by_rule[finding.rule] += count;
  }
};

class FixTrials {
 public:
  FixTrials(std::string_view text, const CheckText& check)
      : text_(text), check_(check), before_(check(std::string(text))) {}

  /// Keeps all the fixes of `group` if they work together with those kept so far. Otherwise bisects
  /// the group to find the wrong ones.
  void sift(std::span<Finding* const> group) {
    if (group.empty()) return;
    if (trials_++ >= kMostTrials) {
      for (Finding* finding : group) {
        finding->fix.reset();
        finding->details.emplace_back("fix", "not tried: too many fixes here were wrong");
      }
      return;
    }
    std::vector<Finding*> together = kept_;
    together.insert(together.end(), group.begin(), group.end());
    const Outcome outcome = attempt(together);
    if (outcome == Outcome::Right) {
      kept_ = std::move(together);
    } else if (group.size() > 1) {
      sift(group.first(group.size() / 2));
      sift(group.subspan(group.size() / 2));
    } else if (outcome == Outcome::Wrong || attempt(group) != Outcome::Right) {
      // A fix that overlaps a kept one is never made in the same pass, so it is judged alone.
      group[0]->fix.reset();
    }
  }

 private:
  enum class Outcome : std::uint8_t { Right, Wrong, Overlapping };

  Outcome attempt(std::span<Finding* const> fixed) const {
    std::vector<const Fix*> fixes;
    for (const Finding* finding : fixed) {
      if (finding->fix) fixes.push_back(&*finding->fix);
    }
    EditedText edited = apply_fixes(text_, fixes);
    if (edited.applied.size() < fixes.size()) return Outcome::Overlapping;
    return is_right(fixed, check_(std::move(edited.text))) ? Outcome::Right : Outcome::Wrong;
  }

  bool is_right(std::span<Finding* const> fixed, const TextVerdict& after) const {
    Tally excess;
    for (const Finding& finding : after.findings) excess.add(finding, 1);
    for (const Finding& finding : before_.findings) excess.add(finding, -1);
    for (const Finding* finding : fixed) excess.add(*finding, 1);
    const bool are_gone = std::ranges::none_of(fixed, [&](const Finding* finding) {
      return excess.by_identity[identity_key(*finding)] > 0;
    });
    // A fix, such as that of an import, may let more of the recipe be understood. New findings are
    // then old faults, and do not count against the fix.
    const bool uncovers = (before_.unknown & ~after.unknown) != 0;
    // Other findings are compared by rule, since their messages may quote the text that changed.
    return after.parses && are_gone &&
           (uncovers ||
            std::ranges::none_of(excess.by_rule, [](const auto& rule) { return rule.second > 0; }));
  }

  std::string_view text_;
  const CheckText& check_;
  TextVerdict before_;
  std::vector<Finding*> kept_;
  int trials_ = 0;
};

}  // namespace

void withdraw_wrong_fixes(std::vector<Finding>& findings, std::string_view text,
                          const CheckText& check) {
  std::vector<Finding*> safe;
  std::vector<Finding*> unsafe;
  for (Finding& finding : findings) {
    if (finding.fix)
      (finding.fix->applicability == Applicability::Safe ? safe : unsafe).push_back(&finding);
  }
  if (safe.empty() && unsafe.empty()) return;
  FixTrials trials(text, check);
  // The safe fixes are verified first, because `--fix` applies them without the unsafe ones.
  trials.sift(safe);
  trials.sift(unsafe);
}

}  // namespace spacklint
