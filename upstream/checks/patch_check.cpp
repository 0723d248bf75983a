#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "upstream/checks/checks.h"
#include "upstream/rules.h"

namespace spacklint::upstream {
namespace {

using Outcome = PatchOutcome::Kind;

/// Applies those of `patches` whose conditions hold at least that surely, each text once. Returns
/// false if one of them is not known, and so may have changed any file.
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

/// A patch that fails may need an earlier one whose condition cannot be decided.
PatchVerdict judge(const Inspection& inspection, std::span<const Patch> earlier, const Patch& patch,
                   const Diff& diff, const Configuration& configuration) {
  PatchVerdict verdict{patch.directive, &inspection.version};
  for (const Truth least : {Truth::Maybe, Truth::Yes}) {
    Files files = inspection.files;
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

/// `@1.2:1.4`, open at an end where the patch's own condition is; empty if a version between fails.
std::string range_of(const Recipe& recipe, std::span<const PatchVerdict> rising) {
  const auto applies = [](const PatchVerdict& each) {
    return each.outcome.kind == Outcome::Applies;
  };
  const auto first = std::ranges::find_if(rising, applies);
  if (first == rising.end()) return "";
  const auto last = std::find_if(rising.rbegin(), rising.rend(), applies);
  if (std::any_of(first, last.base(),
                  [](const auto& each) { return each.outcome.kind > Outcome::Unknown; }))
    return "";
  const auto bound = [&](const Version& version, auto is_beyond) {
    return std::ranges::any_of(recipe.versions,
                               [&](const auto* each) { return is_beyond(each->version, version); })
               ? version.text()
               : "";
  };
  const std::string low = bound(first->version->version, std::less());
  const std::string high = bound(last->version->version, std::greater());
  return low == high ? "@" + low : fmt::format("@{}:{}", low, high);
}

void offer_range(Finding& finding, const PatchDirective& patch, const std::string& range) {
  if (patch.call != patch.site || patch.when.partly_unknown) return;
  const auto own = std::ranges::find(patch.when.parts, false, &SpecText::heads_a_block);
  const Place name = patch.location->origin;
  if (own == patch.when.parts.end()) {
    // A keyword can follow only the last argument.
    std::uint32_t end = name.span.end;
    for (const Argument& argument : patch.arguments) end = std::max(end, argument.value.span.end);
    if (patch.call.span.contains(name.span) && end < patch.call.span.end)
      finding.fix =
          Fix{Applicability::Unsafe,
              {Edit::of({patch.call.file, {end, end}}, fmt::format(", when=\"{}\"", range))}};
    return;
  }
  const Spec& spec = *own->spec();
  const bool has_range = spec.versions.is_constrained();
  const Place old = own->text->literal(
      has_range ? Span{spec.version_span.begin - 1, spec.version_span.end} : Span{0, 0});
  if (old.file == patch.call.file && patch.call.span.contains(old.span))
    finding.fix = Fix{Applicability::Unsafe, {Edit::of(old, has_range ? range : range + " ")}};
}

Finding report_patch(const Recipe& recipe, std::span<const PatchVerdict> rising) {
  const PatchDirective& patch = *rising[0].patch;
  std::map<Outcome, std::vector<std::string>> versions;
  const PatchVerdict* shown = nullptr;
  for (const PatchVerdict& each : rising) {
    versions[each.outcome.kind].push_back(each.version->version.text());
    if (each.outcome.kind > Outcome::Unknown &&
        (shown == nullptr || each.outcome.kind >= shown->outcome.kind))
      shown = &each;
  }
  std::vector<std::string> failures;
  if (versions.contains(Outcome::Fails))
    failures.push_back("does not apply to " + some_of(versions[Outcome::Fails]));
  if (versions.contains(Outcome::AlreadyApplied))
    failures.push_back("is already applied in " + some_of(versions[Outcome::AlreadyApplied]));
  const std::string_view url = patch.location->value;
  const std::string name(file_name(url.substr(0, url.find('?'))));
  const Place place = patch.location->locate();
  Finding finding{.rule = std::string(kPatchDoesNotApply.name),
                  .package = recipe.name,
                  .location = Location::of(place.file == recipe.file ? place
                                           : recipe.owns(patch)      ? patch.site
                                                                     : recipe.class_name),
                  .message = fmt::format("{} {}: {}", name, fmt::join(failures, ", and "),
                                         shown->outcome.reason),
                  .identity = name};
  if (shown->location)
    finding.related.push_back({*shown->location, "in " + shown->version->version.text()});
  for (const auto& [kind, key] :
       {std::pair(Outcome::Fails, "fails"), std::pair(Outcome::AlreadyApplied, "already_applied"),
        std::pair(Outcome::Applies, "applies")}) {
    if (!versions[kind].empty())
      finding.details.emplace_back(key, fmt::format("{}", fmt::join(versions[kind], ", ")));
  }
  const std::string range = range_of(recipe, rising);
  if (range.empty()) return finding;
  finding.help = fmt::format("it applies to {}", range);
  const auto is_covered = [&](const VersionDirective* each) {
    return covers(patch, each->version) && !each->version.is_branch_like();
  };
  // A range from some of the versions would drop the patch for those that were not read.
  if (recipe.owns(patch) && versions[Outcome::Unknown].empty() &&
      std::ranges::count_if(recipe.versions, is_covered) <= std::ssize(rising))
    offer_range(finding, patch, range);
  return finding;
}

}  // namespace

std::vector<PatchVerdict> check_patches(Inspection& inspection, const std::vector<Patch>& patches) {
  std::vector<PatchVerdict> verdicts;
  const Configuration plain(inspection.recipe, inspection.version.version);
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
    const auto pass_over = [&](std::string_view reason) {
      inspection.pass_over(
          fmt::format("the patch {} was", file_name(url.value.substr(0, url.value.find('?')))),
          reason, url.locate());
    };
    if (!patch.directive->certain || applies == Truth::Maybe) {
      if (covers(*patch.directive, inspection.version.version))
        pass_over("its condition could not be decided");
      continue;
    }
    verdicts.push_back(patch.diff ? judge(inspection, earlier, patch, *patch.diff, configuration)
                                  : PatchVerdict{patch.directive,
                                                 &inspection.version,
                                                 {Outcome::Unknown, std::string(patch.obstacle)}});
    if (const PatchOutcome& outcome = verdicts.back().outcome; outcome.kind == Outcome::Unknown)
      pass_over(outcome.reason.empty() ? "the text of a file that it changes is not known"
                                       : outcome.reason);
  }
  apply_all(patches, plain, Truth::Yes, inspection.files);
  return verdicts;
}

std::vector<Finding> report_patches(const Recipe& recipe, std::vector<PatchVerdict> verdicts) {
  std::ranges::stable_sort(verdicts, {},
                           [](const PatchVerdict& each) { return each.version->version; });
  std::vector<Finding> findings;
  for (const PatchDirective* patch : recipe.patches) {
    std::vector<PatchVerdict> own = verdicts;
    std::erase_if(own, [&](const PatchVerdict& each) { return each.patch != patch; });
    if (std::ranges::any_of(
            own, [](const PatchVerdict& each) { return each.outcome.kind > Outcome::Unknown; }))
      findings.push_back(report_patch(recipe, own));
  }
  return findings;
}

}  // namespace spacklint::upstream
