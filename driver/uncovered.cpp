#include "driver/uncovered.h"

#include <fmt/format.h>

#include "lint/base/strings.h"
#include "lint/repo/loader.h"
#include "lint/report/edits.h"
#include "lint/report/not_checked.h"

namespace spacklint {
namespace {

/// The most parts of a change that are undone to find the cause of a finding. Each costs one check
/// of the recipe.
constexpr std::size_t kMostUndoneParts = 200;

/// The identities of the findings that `text` gets as the target's recipe. Returns nothing if
/// `text` is less well understood than `whole`, since their findings could then not be compared.
std::optional<std::set<std::string>> identities_in(Checker& checker, const RecipeRef& target,
                                                   const std::string& text, const Recipe& whole) {
  const Workspace& workspace = checker.workspace();
  const auto draft = workspace.loader().draft(*target.repository, target.path, text);
  if (draft.recipe.problem || (draft.recipe.unknown & ~whole.unknown) != 0) return std::nullopt;
  std::set<std::string> identities;
  for (const Finding& finding :
       check_draft(workspace, target, text, checker.plan().selection, false))
    identities.insert(identity_key(finding));
  return identities;
}

}  // namespace

void drop_uncovered(CheckResult& result, Checker& before, const RecipeRef& was, Checker& after,
                    const RecipeRef& is) {
  const Recipe& earlier = before.workspace().load(was);
  const Recipe& later = after.workspace().load(is);
  // Nothing is dropped if the recipe still does not load, or if the change makes no more of it
  // understood.
  if (later.problem || (!earlier.problem && (earlier.unknown & ~later.unknown) == 0)) return;
  const std::string text(later.file->text());
  std::vector trials = {identities_in(before, was, text, later)};
  for (const std::string& partly : partly_undone(earlier.file->text(), text, kMostUndoneParts))
    trials.push_back(identities_in(after, is, partly, later));

  std::set<std::string_view> old_lines;
  for (const std::string_view line : split(earlier.file->text(), '\n'))
    old_lines.insert(trim(line));
  const auto is_older = [&](const Finding& finding) {
    const std::string_view line = trim(finding.location.source_line);
    return finding.location.path == is.path && !line.empty() && old_lines.contains(line) &&
           std::ranges::all_of(trials, [&](const auto& found) {
             return !found || found->contains(identity_key(finding));
           });
  };
  // Findings of the topic `review` are never reported on unchanged lines, so the note does not
  // count them.
  std::erase_if(result.findings, [&](const Finding& finding) {
    return rule_named(finding.rule)->info.topic == kReviewTopic && is_older(finding);
  });
  const std::size_t count = std::erase_if(result.findings, is_older);
  if (count == 0) return;
  result.not_checked.push_back(
      not_checked(later.name, Location::of_path(is.path),
                  fmt::format("{} on unchanged lines could not be compared, as the earlier recipe "
                              "could not be read in full",
                              count_of(count, "finding")),
                  "check the recipe by itself to see each finding"));
}

}  // namespace spacklint
