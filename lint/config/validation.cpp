#include "lint/config/validation.h"

#include <algorithm>
#include <set>

namespace spacklint::config {
namespace {

using Verdict = std::vector<Violation>;

/// The file's violations in each of `releases` that reads such a file, newest release first.
std::vector<Verdict> verdicts_of(const yaml::Node& root, std::string_view section,
                                 api::Releases releases) {
  // The keys that the newest release rejects. An earlier 1.x release that accepted such a key is
  // taken to have ignored it.
  std::set<const yaml::Node*> refused_since;
  std::vector<Verdict> verdicts;
  for (api::Releases release = api::kNewestRelease; release != 0; release >>= 1U) {
    const Shape* shape = shape_of_file(section, release);
    const bool is_newest = release == api::kNewestRelease;
    if (shape == nullptr || (!is_newest && (release & releases) == 0)) continue;
    Verdict verdict = violations_of(root, *shape);
    for (Violation& each : verdict) {
      each.releases = release;
      if (is_newest && each.kind == Violation::Kind::UnknownKey) refused_since.insert(each.node);
      if (each.kind == Violation::Kind::FurtherKey && refused_since.contains(each.node) &&
          (release & api::kSince1) != 0)
        each.kind = Violation::Kind::UnreadKey;
    }
    std::erase_if(verdict,
                  [](const auto& each) { return each.kind == Violation::Kind::FurtherKey; });
    if ((release & releases) != 0) verdicts.push_back(std::move(verdict));
  }
  return verdicts;
}

Violation* find_like(Verdict& verdict, const Violation& wanted) {
  const auto found = std::ranges::find_if(verdict, [&](const Violation& each) {
    return each.node == wanted.node && each.is_refused() == wanted.is_refused();
  });
  return found != verdict.end() ? &*found : nullptr;
}

/// Clears `may_be_new` on the violations in `all`, except on the keys that are most likely meant
/// for a newer Spack. `newest` has the newest release's violations, and is null if the target does
/// not include that release.
void settle_new_keys(Verdict& all, const Verdict* newest, const api::Target& target) {
  for (Violation& each : all) each.may_be_new = false;
  if (newest == nullptr || (target.is_stated && !target.is_newer)) return;
  std::set<const yaml::Node*> new_keys;
  for (const Violation& each : *newest) {
    // A key that Spack has elsewhere in its schemas is misplaced and not new, unless the
    // repositories ask for a newer Spack. A key that Spack has removed is never new.
    const api::Releases having = releases_with_key(each.node->text.value);
    if (each.may_be_new &&
        (having == 0 || (target.is_newer && (having & api::kNewestRelease) != 0)))
      new_keys.insert(each.node);
    else if (each.is_refused() && !target.is_newer &&
             std::ranges::count(all, each.node, &Violation::node) == 0)
      return;  // The file was written for an older release.
  }
  for (Violation& each : all) each.may_be_new = new_keys.contains(each.node);
}

}  // namespace

std::vector<Violation> validate(const yaml::Node& root, std::string_view section,
                                const api::Target& target) {
  std::vector<Verdict> verdicts = verdicts_of(root, section, target.releases | target.tolerated);
  if (verdicts.empty()) return {};
  Verdict all;
  if (!target.is_stated) {
    all = *std::ranges::min_element(verdicts, {}, [](const Verdict& each) {
      return std::pair(std::ranges::count_if(each, &Violation::is_refused), each.size());
    });
  }
  for (const Verdict& verdict : verdicts) {
    for (const Violation& each : verdict) {
      if (Violation* known = find_like(all, each)) {
        known->releases |= each.releases;
      } else if (target.is_stated) {
        all.push_back(each);
      }
    }
  }
  const bool has_newest = (target.releases & api::kNewestRelease) != 0 &&
                          shape_of_file(section, api::kNewestRelease) != nullptr;
  settle_new_keys(all, has_newest ? &verdicts.front() : nullptr, target);
  // A newer Spack may take values that no known one does.
  if (target.is_newer) {
    std::erase_if(all, [](const Violation& each) {
      return each.replacement.empty() && each.kind != Violation::Kind::UnknownKey &&
             each.kind != Violation::Kind::UnreadKey;
    });
  }
  return all;
}

}  // namespace spacklint::config
