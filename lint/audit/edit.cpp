#include "lint/audit/edit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>

#include "lint/base/strings.h"

namespace spacklint::audit {
namespace {

using solve::Package;
using solve::Release;

constexpr unsigned kConstraints = kVariants | kDependencies | kConflicts | kProvides;

/// Whether `package` has the release, on the same hosts and with the same deprecation status.
bool has_release(const Package& package, const Release& release) {
  const auto found = std::ranges::lower_bound(package.releases, release.key, {}, &Release::key);
  return found != package.releases.end() && found->key == release.key &&
         found->hosts == release.hosts && found->is_deprecated == release.is_deprecated;
}

auto traits_of(const Package& package) {
  return std::tuple(package.kind, package.has_other_versions, package.is_build_tool,
                    package.recipe != nullptr ? package.recipe->unknown : 0,
                    package.recipe != nullptr && package.recipe->obstacle,
                    package.recipe != nullptr ? package.recipe->externality : Externality::None);
}

}  // namespace

PackageEdit::PackageEdit(const Package& was, const Package& is) : before(was), after(is) {
  if (was.recipe != nullptr && is.recipe != nullptr) diff_.emplace(*was.recipe, *is.recipe);
  const bool keeps_all =
      traits_of(was) == traits_of(is) && was.providers == is.providers &&
      std::ranges::all_of(was.releases, [&](const Release& each) { return has_release(is, each); });
  if (!keeps_all || (was.recipe == nullptr) != (is.recipe == nullptr)) return;
  const bool keeps_constraints = !diff_ || (diff_->kinds_that_differ() & kConstraints) == 0;
  changes_nothing_ = keeps_constraints && was.releases.size() == is.releases.size();
  only_adds_ =
      keeps_constraints ||
      (!was.has_other_versions && std::ranges::none_of(was.releases, [&](const Release& each) {
        return (diff_->kinds_that_differ_at(each.directive->version) & kConstraints) != 0;
      }));
}

}  // namespace spacklint::audit
