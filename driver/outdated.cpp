#include "driver/outdated.h"

#include "lint/base/parallel.h"
#include "lint/report/not_checked.h"
#include "rules/release_subject.h"

namespace spacklint {

fetch::Evidence find_outdated(const Errand& errand, const fetch::SurveyOptions& options,
                              fetch::Journal& journal) {
  const Workspace& workspace = errand.recipes.workspace;
  const std::vector<RecipeRef>& targets = errand.recipes.targets;
  std::vector<const Recipe*> recipes(targets.size());
  const auto load = [&errand, &recipes](std::size_t i) {
    const fetch::RecipeSet& set = errand.recipes;
    const RecipeRef& target = set.targets[i];
    const Recipe& recipe = set.workspace.load(target);
    if (set.before != nullptr) {
      const RecipeRef* former = target_at(set.before->targets, target.path);
      if (former != nullptr &&
          set.before->workspace.load(*former).file->text() == recipe.file->text())
        return;
    }
    recipes[i] = &recipe;
  };
  parallel_for(targets.size(), workspace.jobs(), load);
  std::erase(recipes, nullptr);

  fetch::Evidence evidence;
  fetch::Tally tally;
  for (const fetch::Survey& survey :
       survey_releases(recipes, options, errand.network, journal, evidence, workspace.jobs())) {
    const Recipe& recipe = *survey.recipe;
    if (survey.obstacle.empty()) {
      evidence.packages.push_back(recipe.name);
      tally.add(survey.latest(options.takes_prereleases) != nullptr ? "outdated" : "up to date");
      std::ranges::move(
          apply_rules(errand.rules, ReleaseSubject(survey, options.takes_prereleases)),
          std::back_inserter(errand.findings));
      continue;
    }
    tally.add(survey.has_channel ? "whose list of releases could not be fetched"
                                 : "with no known list of releases");
    evidence.needs_a_host = evidence.needs_a_host || survey.has_channel;
    Finding note = not_checked(
        recipe.name,
        recipe.class_name ? Location::of(recipe.class_name)
                          : Location::of_path(recipe.file->path()),
        fmt::format("the releases of {} are not known: {}", recipe.name, survey.obstacle),
        contains(survey.obstacle, "private") ? "if you trust these recipes, pass --allow-private"
                                             : "");
    note.identity = "releases of " + recipe.name;
    // A package whose list of releases could not be fetched is marked as unconfirmed, so that it
    // never looks up to date.
    if (survey.has_channel) note.gap = Gap::Unconfirmed;
    evidence.notes.push_back(std::move(note));
  }
  tally.summarize("recipe", "looked up", evidence);
  return evidence;
}

}  // namespace spacklint
