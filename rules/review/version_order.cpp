#include "lint/edit/editor.h"
#include "rules/rule.h"

namespace spacklint::rules::version_order {
namespace {

bool is_plain_number(const Version& version) {
  return std::ranges::all_of(version.text(), [](char c) { return is_digit(c) || c == '.'; });
}

/// Whether the version starts with a year or a date. Dates are not compared with ordinary numbers,
/// since Spack's order is wrong for a project that has changed from one to the other.
bool is_date(const Version& version) { return version.release().front().text.size() > 3; }

/// Whether `lower`, which stands below `upper`, belongs above it.
bool belongs_above(const VersionDirective& lower, const VersionDirective& upper) {
  if (!is_plain_number(upper.version) || lower.is_set("deprecated")) return false;
  if (lower.version.is_branch_like())
    return lower.argument("branch") != nullptr && !is_digit(lower.version.text()[0]);
  return is_plain_number(lower.version) && lower.version > upper.version &&
         !upper.is_set("preferred") && is_date(lower.version) == is_date(upper.version);
}

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  std::vector<const VersionDirective*> lines;
  std::ranges::copy_if(recipe.versions, std::back_inserter(lines),
                       [&](const VersionDirective* each) {
                         return recipe.owns(*each) && each->name->is_plain_literal() &&
                                each->site.span.contains(each->name->origin.span);
                       });
  std::ranges::sort(lines, {}, [](const VersionDirective* each) { return each->site.span; });
  const auto follows_directly = [&](std::size_t i) {
    const std::string_view gap =
        recipe.file->text({lines[i - 1]->site.span.end,
                           std::max(lines[i - 1]->site.span.end, lines[i]->site.span.begin)});
    return std::ranges::count(gap, '\n') == 1 ||
           (lines[i]->version.is_branch_like() && trim(gap).empty());
  };
  // A recipe that deliberately lists its versions from the oldest is not reported, as every line
  // would get a note.
  if (lists_oldest_first(recipe) && lines.size() > 3) return;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    std::size_t top = i;
    for (std::size_t at = i; at > 0 && follows_directly(at); --at) {
      const Version& upper = lines[at - 1]->version;
      // An older pre-release is no reason to move a line, but a line that moves goes above it.
      const bool is_passed = !is_plain_number(upper) && !upper.is_branch_like() &&
                             !upper.is_git() && lines[i]->version > upper &&
                             !lines[at - 1]->is_set("preferred");
      if (!is_passed && !belongs_above(*lines[i], *lines[at - 1])) break;
      if (!is_passed || top != i) top = at - 1;
    }
    if (top == i) continue;
    Finding& finding = subject.report(
        *lines[i]->name, lines[i]->site,
        fmt::format("{} is listed after {}", lines[i]->name->value,
                    lines[i]->version.is_branch_like() ? "a release" : "an older version"),
        "list branches first, and then releases from the newest");
    relate(finding, lines[top]->name->locate(), "it belongs above this");
    subject.offer_edits(finding, Applicability::Safe,
                        [&](RecipeEditor& editor) { editor.move_above(*lines[i], *lines[top]); });
  }
}

}  // namespace

extern const Rule rule = {{.name = "version-order",
                           .topic = kReviewTopic,
                           .severity = Severity::Note,
                           .on_by_default = false,
                           .summary = "A version that is listed after an older one",
                           .explanation = R"x(
Versions are listed from the newest to the oldest, with branches first. Only versions that are made of
numbers are compared, and only within one paragraph. A preferred version may stand on top, and a
deprecated one at the end. The fix moves the line. Source: Spack's review guide, "`version` directive
order".)x",
                           .wrong = R"x(
git = "https://demo.test/demo.git"
version("3.0", commit="5d1f0c7e9a3b4c6d8e0f2a4b6c8d0e1f3a5b7c9d")
version("main", branch="main"))x",
                           .right = R"x(
git = "https://demo.test/demo.git"
version("main", branch="main")
version("3.0", commit="5d1f0c7e9a3b4c6d8e0f2a4b6c8d0e1f3a5b7c9d"))x"},
                          check};

}  // namespace spacklint::rules::version_order
