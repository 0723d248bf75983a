#include "driver/site_causes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/base/strings.h"
#include "lint/config/discovery.h"
#include "lint/report/not_checked.h"
#include "lint/source/path.h"
#include "rules/rule.h"

namespace spacklint {
namespace {

bool follows_from_absence(const Finding& finding, const SiteCause& cause) {
  if (!package_missing(finding).empty()) return cause.absent.contains(package_missing(finding));
  // A solver's proof that a spec is impossible has a step that names the missing package. That step
  // may be a related line, the end of the message, or a part of the help.
  std::vector<std::string_view> steps = split(finding.help, ';');
  steps.push_back(finding.message);
  for (const Related& step : finding.related) steps.push_back(step.message);
  return rule_named(finding.rule)->takes<GraphSubject, SiteSubject>() &&
         std::ranges::any_of(steps, [&](std::string_view step) {
           constexpr std::string_view kLack = "no repository has a package ";
           const std::size_t at = step.rfind(kLack);
           return at != std::string_view::npos &&
                  cause.absent.contains(step.substr(at + kLack.size()));
         });
}

/// Makes the `not-checked` finding that replaces the `consequences` of one cause. It is reported at
/// `path`, or if that is empty at the `repo.yaml` of `repository`, which may be null. The last
/// resort is the file of a consequence.
Finding finding_for(std::string message, std::string help, const Repository* repository,
                    std::string path, const std::vector<const Finding*>& consequences,
                    const Selection& selection) {
  std::set<std::string> files;
  std::set<std::string> packages;
  std::set<std::string> names;
  std::map<std::string_view, std::size_t> by_rule;
  Severity worst = Severity::Note;
  for (const Finding* each : consequences) {
    files.insert(each->location.path);
    if (!package_missing(*each).empty()) packages.emplace(package_missing(*each));
    if (each->rule == "undefined-name") names.emplace(quoted_in(each->message));
    ++by_rule[each->rule];
    worst = std::max(worst, each->severity);
  }
  const bool has_name = repository != nullptr && !repository->is_stand_in();
  if (path.empty()) path = has_name ? join_path(repository->root(), "repo.yaml") : *files.begin();
  // The finding's path selects the settings that decide whether it fails the run. If those are not
  // the settings of its consequences, it is moved to the file of one of them.
  if (!is_within(path, selection.root) || !selection.runs(kNotChecked.name, path))
    path = *files.begin();
  Finding finding = not_checked(
      has_name ? repository->name_space() : consequences[0]->package, Location::of_path(path),
      fmt::format("{}; this stands for {} in {}", message, count_of(consequences.size(), "finding"),
                  count_of(files.size(), "file")),
      std::move(help) + "; --ignore not-checked lists each finding");
  finding.severity = worst;
  finding.identity = std::move(message) + relative_path(path);
  std::vector<std::string> tallies;
  tallies.reserve(by_rule.size());
  for (const auto& [rule, count] : by_rule) tallies.push_back(fmt::format("{} {}", count, rule));
  finding.details.emplace_back("passed over", fmt::format("{}", fmt::join(tallies, ", ")));
  if (!packages.empty())
    finding.details.emplace_back("unknown packages", fmt::format("{}", fmt::join(packages, ", ")));
  if (!names.empty())
    finding.details.emplace_back("unknown names", fmt::format("{}", fmt::join(names, ", ")));
  return finding;
}

}  // namespace

bool SiteCauses::was_absent(const Cause& cause, std::string_view name) {
  if (change_ == nullptr) return true;
  if (!before_)
    before_.emplace(change_->before(), workspace_.plan().for_earlier(change_->before()));
  const Index* index = before_->index_like(*cause.repository);
  return index != nullptr &&
         absent_dependencies({*index->repositories().front(), *index}).contains(name);
}

const SiteCause* SiteCauses::candidate_for(const Finding& finding,
                                           const std::vector<RecipeRef>& targets,
                                           const SiteDiagnosis::Misfits& misfits) {
  const std::string& path = finding.location.path;
  const Rule* rule = rule_named(finding.rule);
  if (rule == nullptr || rule->info.topic == kFilesTopic ||
      !plan_.selection.runs(kNotChecked.name, path))
    return nullptr;
  const Cause* cause = nullptr;
  if (const RecipeRef* target = target_at(targets, path)) {
    const Site site{*target->repository, *target->index};
    if (const Cause* added = diagnosis_.added_class(finding, site)) return added;
    if (const Cause* misnamed =
            change_ == nullptr ? diagnosis_.misnamed_folder(finding, site) : nullptr)
      return misnamed;
    cause = &diagnosis_.cause_in(site);
    if (const Cause* loose = change_ != nullptr || is_typo(finding, {})
                                 ? nullptr
                                 : diagnosis_.backport(finding, site);
        loose != nullptr && cause->kind != Cause::Kind::OtherEra)
      return loose;
  } else if (rule->info.topic == kConfigTopic && rule->reads_other_packages()) {
    cause = diagnosis_.cause_in_checkout(path);
    if (cause == nullptr || cause->kind == Cause::Kind::None) cause = diagnosis_.other_commit(path);
    if (cause->kind == Cause::Kind::None && !misfits.empty()) {
      const auto misfit = misfits.find(config::boundary_for(workspace_.files(), path));
      if (misfit != misfits.end()) cause = &misfit->second;
    }
    // Other recipes of the same era explain only what a package lacks, and what follows from that.
    const bool may_follow = !package_lacking(finding).empty() || rule->takes<SiteSubject>() ||
                            finding.rule == "unknown-provider";
    if (cause->kind != Cause::Kind::OtherEra && !may_follow) return nullptr;
  }
  if (cause == nullptr || cause->kind == Cause::Kind::None || is_typo(finding, cause->absent) ||
      (cause->kind == Cause::Kind::Companion && !follows_from_absence(finding, *cause)))
    return nullptr;
  if (cause->repository == nullptr) return change_ == nullptr ? cause : nullptr;
  const std::string_view missing = package_missing(finding);
  return missing.empty() || was_absent(*cause, missing) ? cause : nullptr;
}

std::vector<Finding> SiteCauses::notes_on_missing_repositories(
    const std::vector<RecipeRef>& targets) {
  std::vector<Finding> notes;
  std::set<const Repository*> seen;
  for (const RecipeRef& target : targets) {
    const Repository& repository = *target.repository;
    if (repository.is_builtin() || repository.is_stand_in() || !seen.insert(&repository).second)
      continue;
    const Cause cause = diagnosis_.missing_companion({repository, *target.index});
    if (cause.kind == Cause::Kind::Companion)
      notes.push_back(not_checked(repository.name_space(),
                                  Location::of_path(join_path(repository.root(), "repo.yaml")),
                                  cause.message, cause.help));
  }
  return notes;
}

SiteCauses::Folded SiteCauses::fold(std::vector<Finding>& findings,
                                    const std::vector<RecipeRef>& targets, const Recheck& recheck) {
  // If the settings give `not-checked` any severity but error, nothing is folded. The finding for a
  // cause could otherwise be less severe than the findings that it replaces.
  const auto graded = plan_.selection.severities.find(kNotChecked.name);
  if (graded != plan_.selection.severities.end() && graded->second != Severity::Error) return {};
  const SiteDiagnosis::Misfits misfits = diagnosis_.misfits_among(findings);
  std::vector<const Cause*> causes;
  std::vector<std::string> doubtful;
  for (const Finding& finding : findings) {
    const Cause* cause = causes.emplace_back(candidate_for(finding, targets, misfits));
    if (cause != nullptr && cause->blames_builtin()) doubtful.push_back(finding.location.path);
  }
  sort_unique(doubtful);
  // A finding that also occurs without the builtin repository is real, as a wrong builtin
  // repository cannot have caused it.
  const Survivors real(doubtful.empty() ? std::vector<Finding>()
                                        : recheck(diagnosis_.without_builtin(), doubtful));
  std::map<std::string_view, std::pair<const Cause*, std::vector<const Finding*>>> by_message;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (causes[i] != nullptr && causes[i]->blames_builtin() && real.include(findings[i]))
      causes[i] = nullptr;
    if (causes[i] == nullptr) continue;
    auto& [first, members] = by_message[causes[i]->message];
    if (first == nullptr) first = causes[i];
    members.push_back(&findings[i]);
  }
  // An unmet pin of the builtin repository's commit already has a note. If it explains only one or
  // two findings, those are more useful as they are, and are not folded.
  std::erase_if(by_message, [&](const auto& each) {
    constexpr std::size_t kFewest = 3;
    const auto& [cause, members] = each.second;
    if (cause->kind != Cause::Kind::OtherCommit || members.size() >= kFewest) return false;
    for (const Finding* member : members) causes[member - findings.data()] = nullptr;
    return true;
  });
  Folded folded;
  if (by_message.empty()) return folded;
  for (const auto& [message, group] : by_message) {
    const auto& [cause, members] = group;
    folded.causes.push_back(finding_for(cause->message, cause->help, cause->repository, cause->path,
                                        members, plan_.selection));
  }
  std::vector<Finding> kept;
  for (std::size_t i = 0; i < findings.size(); ++i)
    (causes[i] != nullptr ? folded.consequences : kept).push_back(std::move(findings[i]));
  findings = std::move(kept);
  return folded;
}

}  // namespace spacklint
