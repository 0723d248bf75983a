#include "upstream/amend/revision.h"

#include <fmt/format.h>

#include "lint/facts/diff.h"
#include "lint/recipe/module.h"
#include "lint/recipe/sources.h"
#include "lint/report/edits.h"
#include "lint/spec/compilers.h"

namespace spacklint::upstream {
namespace {

bool only_adds_languages(const FactDiff& diff) {
  return diff.removed().empty() &&
         std::ranges::all_of(diff.added(), [](const FactDiff::Line& line) {
           const auto* dependency = std::get_if<DependencyDirective*>(&line.directive);
           return dependency != nullptr && is_language((*dependency)->name());
         });
}

/// The first URL of each version but `except`. Spack may derive it from the lines of other
/// versions.
std::map<std::string, std::string> first_urls(const Recipe& recipe, const Version& except) {
  std::map<std::string, std::string> urls;
  for (const VersionSource& source : find_sources(recipe).versions) {
    if (source.directive->version != except && !source.urls.empty())
      urls.emplace(source.directive->version.text(), source.urls[0].value);
  }
  return urls;
}

}  // namespace

const VersionDirective* Revision::version() const {
  const std::vector<const VersionDirective*> all = recipe().versions_on(kDefaultHost);
  const auto found = std::ranges::find(all, version_, &VersionDirective::version);
  return found != all.end() ? *found : nullptr;
}

bool Revision::try_edits(const Recipe& from, const std::vector<const Fix*>& fixes,
                         bool adds_a_language) {
  Loader::Draft draft = workspace_.loader().draft(*target_.repository, target_.path,
                                                  apply_fixes(from.file->text(), fixes).text);
  // Compare with the state that has all the earlier edits, so that only the latest edit is judged.
  const Recipe& was = fixes.size() == 1 ? from : recipe();
  const Recipe& is = draft.recipe;
  if (is.problem || (is.obstacle && !was.obstacle) || (is.unknown & ~was.unknown) != 0)
    return false;
  const FactDiff diff(was, is);
  const auto changes = [&](const VersionDirective* each) {
    return is_numbered(each->version) && each->version != version_ &&
           diff.kinds_that_differ_at(each->version) != 0;
  };
  if (std::ranges::any_of(was.versions, changes) && !(adds_a_language && only_adds_languages(diff)))
    return false;
  drafts_.push_back(std::move(draft));
  return true;
}

void Revision::add_version(const VersionDirective& model, const VersionLine& line) {
  const Recipe& original = workspace_.load(target_);
  RecipeEditor editor(original);
  if (!editor.add_version(version_, model, line))
    throw Error(
        fmt::format("version {} is neither a plain line nor the row of a table with one digest",
                    model.version.text()));
  const Fix fix{Applicability::Unsafe, editor.edits};
  const bool is_sound = try_edits(original, {&fix}, false) &&
                        first_urls(original, version_) == first_urls(recipe(), version_);
  const VersionDirective* added = is_sound ? version() : nullptr;
  const auto says = [&](std::string_view keyword, const std::string& value) {
    return value.empty() ||
           (added->text(keyword) != nullptr && added->text(keyword)->value == value);
  };
  if (added == nullptr || !says("sha256", line.sha256) || !says("commit", line.commit) ||
      !says("url", line.url))
    throw Error(fmt::format(
        "a line like that of version {} would change other versions, or not say what it should",
        model.version.text()));
  amendments = {
      {.identity = "version", .edits = std::move(editor.edits), .deeds = std::move(editor.deeds)}};
}

bool Revision::amend(std::vector<Amendment> asked) {
  const Recipe& from = recipe();
  std::deque<Fix> fixes;
  std::vector<const Fix*> kept;
  for (Amendment& amendment : asked) {
    if (std::ranges::count(amendments, amendment.identity, &Amendment::identity) > 0) continue;
    if (!amendment.edits.empty()) {
      kept.push_back(&fixes.emplace_back(Fix{Applicability::Unsafe, amendment.edits}));
      const bool overlaps = apply_fixes(from.file->text(), kept).applied.size() < kept.size();
      if (overlaps || !try_edits(from, kept, amendment.is_for_all_versions)) {
        kept.pop_back();
        // The amendment may have failed only because of the other edits, so leave it for a later
        // round.
        if (!kept.empty()) continue;
        amendment.edits.clear();
      }
    }
    amendments.push_back(std::move(amendment));
  }
  return !kept.empty();
}

}  // namespace spacklint::upstream
