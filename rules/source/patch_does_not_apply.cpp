#include "lint/source/path.h"
#include "rules/source_subject.h"

namespace spacklint::rules::patch_does_not_apply {
namespace {

using namespace upstream;

using Outcome = PatchOutcome::Kind;

/// The range of versions to which the patch applies, such as `@1.2:1.4`. An end is left open if the
/// recipe has no version beyond it. Empty if the patch applies to none, or fails on a version in
/// between.
std::string range_of(const Recipe& recipe, std::span<const PatchVerdict> rising) {
  const auto applies = [](const PatchVerdict& each) {
    return each.outcome.kind == Outcome::Applies;
  };
  const auto first = std::ranges::find_if(rising, applies);
  if (first == rising.end()) return "";
  const auto last = std::find_if(rising.rbegin(), rising.rend(), applies);
  if (std::ranges::any_of(first, last.base(), &PatchVerdict::fails)) return "";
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
    // The new `when=` goes after the call's last argument, since a keyword argument cannot precede
    // a positional one.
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

void report_patch(PatchSubject& subject, std::span<const PatchVerdict> rising) {
  const Recipe& recipe = subject.recipe;
  const PatchDirective& patch = *rising[0].patch;
  std::map<Outcome, std::vector<std::string>> versions;
  const PatchVerdict* shown = nullptr;
  for (const PatchVerdict& each : rising) {
    versions[each.outcome.kind].push_back(each.version->version.text());
    if (each.fails() && (shown == nullptr || each.outcome.kind >= shown->outcome.kind))
      shown = &each;
  }
  std::vector<std::string> failures;
  if (versions.contains(Outcome::Fails))
    failures.push_back("does not apply to " + some_of(versions[Outcome::Fails]));
  if (versions.contains(Outcome::AlreadyApplied))
    failures.push_back("is already applied in " + some_of(versions[Outcome::AlreadyApplied]));
  if (versions.contains(Outcome::LosesHunks))
    failures.push_back("applies only in part to " + some_of(versions[Outcome::LosesHunks]));
  const std::string_view url = patch.location->value;
  const std::string name(file_name(url.substr(0, url.find('?'))));
  const Place place = patch.location->locate();
  Finding& finding = subject.add(
      recipe.name, name,
      Location::of(place.file == recipe.file ? place : place_in(recipe, patch.site)),
      fmt::format("{} {}: {}", name, fmt::join(failures, ", and "), shown->outcome.reason));
  if (shown->location)
    finding.related.push_back({*shown->location, "in " + shown->version->version.text()});
  for (const auto& [kind, key] :
       {std::pair(Outcome::Fails, "fails"), std::pair(Outcome::AlreadyApplied, "already_applied"),
        std::pair(Outcome::Applies, "applies")}) {
    if (!versions[kind].empty())
      finding.details.emplace_back(key, fmt::format("{}", fmt::join(versions[kind], ", ")));
  }
  const std::string range = range_of(recipe, rising);
  if (range.empty()) return;
  finding.help = fmt::format("it applies to {}", range);
  const auto is_covered = [&](const VersionDirective* each) {
    return covers(patch, each->version) && !each->version.is_branch_like();
  };
  // The fix is offered only if every version that the patch covers was tried. Otherwise the new
  // range could drop the patch for versions that need it.
  if (recipe.owns(patch) && versions[Outcome::Unknown].empty() &&
      std::ranges::count_if(recipe.versions, is_covered) <= std::ssize(rising))
    offer_range(finding, patch, range);
}

void check(PatchSubject& subject) {
  std::ranges::stable_sort(subject.verdicts, {},
                           [](const PatchVerdict& each) { return each.version->version; });
  for (const PatchDirective* patch : subject.recipe.patches) {
    std::vector<PatchVerdict> own = subject.verdicts;
    std::erase_if(own, [&](const PatchVerdict& each) { return each.patch != patch; });
    if (std::ranges::any_of(own, &PatchVerdict::fails)) report_patch(subject, own);
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "patch-does-not-apply",
                                   .topic = "source",
                                   .summary = "A patch fails on a version that its `when` covers",
                                   .explanation = R"(
Reported by `spacklint source`, with the verdict that GNU patch would give after the patches
before it. The finding says where the patch is already applied, and on which versions it does
apply. If those are a range, the fix makes that the `when`.)"},
                          .check = check};

}  // namespace spacklint::rules::patch_does_not_apply
