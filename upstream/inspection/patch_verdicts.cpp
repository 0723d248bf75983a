#include <fmt/format.h>

#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "upstream/inspection/inspection.h"

namespace spacklint::upstream {
namespace {

using Outcome = PatchOutcome::Kind;

/// Applies each of `patches` whose condition holds with a certainty of at least `least`, and equal
/// patches only once. Returns false if the text of one is unknown, since it may have changed any
/// file.
bool apply_all(std::span<const Patch> patches, const Configuration& configuration, Truth least,
               Files& files) {
  std::set<std::uint64_t> done;
  bool is_known = true;
  for (const Patch& patch : patches) {
    if (configuration.applies(*patch.directive) < least || !done.insert(patch.hash).second)
      continue;
    if (patch.diff) apply_patch(*patch.diff, patch.options, files);
    is_known = is_known && patch.diff;
  }
  return is_known;
}

/// Decides whether `patch` applies after the `earlier` patches. It is tried with and without the
/// earlier patches whose conditions cannot be decided, since it may need one of them.
PatchVerdict judge(const Inspection& inspection, std::span<const Patch> earlier, const Patch& patch,
                   const Diff& diff, const Configuration& configuration) {
  PatchVerdict verdict{patch.directive, &inspection.version};
  for (const Truth least : {Truth::Maybe, Truth::Yes}) {
    Files files = inspection.patched;
    const bool is_known = apply_all(earlier, configuration, least, files);
    const PatchOutcome outcome = apply_patch(diff, patch.options, files);
    if (outcome.kind == Outcome::Applies) return {patch.directive, &inspection.version};
    const bool is_open =
        outcome.kind == Outcome::Unknown || (!is_known && outcome.kind == Outcome::Fails);
    if (least == Truth::Yes || !is_known)
      verdict.outcome =
          is_open ? PatchOutcome{Outcome::Unknown,
                                 is_known ? outcome.reason : "an earlier patch is not known"}
                  : outcome;
    if (!is_known && is_open) break;
  }
  if (!verdict.outcome.line.path.empty())
    verdict.location = inspection.locate(verdict.outcome.line);
  return verdict;
}

}  // namespace

void Inspection::apply_patches(const std::vector<Patch>& patches) {
  const Configuration plain(recipe, version.version);
  for (std::size_t i = 0; i < patches.size(); ++i) {
    const Patch& patch = patches[i];
    const std::span<const Patch> earlier = std::span(patches).first(i);
    Configuration configuration = plain;
    configuration.assume(patch.directive->when);
    const auto is_same = [&](const Patch& other) {
      return other.hash == patch.hash && configuration.applies(*other.directive) != Truth::No;
    };
    const Truth applies = configuration.meets(patch.directive->when);
    if (applies == Truth::No || !configuration.is_valid() || std::ranges::any_of(earlier, is_same))
      continue;
    const Text& url = *patch.directive->location;
    const auto leave_open = [&](std::string_view reason) {
      pass_over(
          fmt::format("the patch {} was", file_name(url.value.substr(0, url.value.find('?')))),
          reason, url.locate());
    };
    if (!patch.directive->certain || applies == Truth::Maybe) {
      if (covers(*patch.directive, version.version))
        leave_open("its condition could not be decided");
      continue;
    }
    verdicts.push_back(patch.diff ? judge(*this, earlier, patch, *patch.diff, configuration)
                                  : PatchVerdict{patch.directive,
                                                 &version,
                                                 {Outcome::Unknown, std::string(patch.obstacle)}});
    if (const PatchOutcome& outcome = verdicts.back().outcome; outcome.kind == Outcome::Unknown)
      leave_open(outcome.reason.empty() ? "the text of a file that it changes is not known"
                                        : outcome.reason);
  }
  apply_all(patches, plain, Truth::Yes, patched);
}

}  // namespace spacklint::upstream
