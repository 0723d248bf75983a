#pragma once

#include "lint/source/path.h"
#include "rules/rule.h"
#include "upstream/bump.h"

namespace spacklint {

/// The releases that upstream lists for one recipe.
class ReleaseSubject : public Reporter {
 public:
  ReleaseSubject(const fetch::Survey& answered, bool with_prereleases)
      : survey(answered), takes_prereleases(with_prereleases) {}

  const fetch::Survey& survey;
  const bool takes_prereleases;

  /// Reports a release that the recipe lacks, at the line of the `nearest` version that it has.
  Finding& report(const fetch::Published& release, const VersionDirective& nearest,
                  std::string message) {
    const Recipe& recipe = *survey.recipe;
    Finding& finding =
        add(recipe.name, release.version.text(),
            Location::of(place_in(recipe, nearest.name->locate())), std::move(message));
    finding.help =
        fmt::format("to add it, run `spacklint bump {} --to {}`",
                    relative_path(parent_path(recipe.file->path())), release.version.text());
    finding.details = {{"version", release.version.text()},
                       {"declared", nearest.version.text()},
                       {"listed_at", survey.asked}};
    return finding;
  }
};

/// The subject of the rules of `bump`: the outcome of adding a version to one recipe.
class BumpSubject : public Reporter {
 public:
  /// `earlier` are the bumps of dependencies that this bump needs. Each is listed after the bumps
  /// that it needs in turn.
  BumpSubject(const upstream::Bump& outcome, std::vector<const upstream::Bump*> earlier,
              bool are_made)
      : bump(outcome), prerequisites(std::move(earlier)), are_prerequisites_made(are_made) {}

  const upstream::Bump& bump;
  const std::vector<const upstream::Bump*> prerequisites;
  const bool are_prerequisites_made;

  std::string spec() const { return fmt::format("{}@{}", bump.target.name, bump.version); }

  Finding& report(std::string identity, std::string message, const Location& location) {
    return add(bump.target.name, std::move(identity), location, std::move(message));
  }

  /// Reports at the new version's line, with upstream's line as a related place.
  Finding& report(const upstream::Amendment& amendment, std::string message) {
    Finding& finding = report(amendment.identity, std::move(message), bump.location);
    if (amendment.evidence) finding.related.push_back({*amendment.evidence, "upstream's line"});
    return finding;
  }
};

}  // namespace spacklint
