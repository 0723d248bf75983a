#include "driver/site_causes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/builtin_pins.h"
#include "driver/loose_recipes.h"
#include "lint/base/strings.h"
#include "lint/base/suggest.h"
#include "lint/config/discovery.h"
#include "lint/report/not_checked.h"
#include "lint/source/path.h"
#include "rules/rule.h"

namespace spacklint {
namespace {

/// The first name that a message quotes, or "".
std::string_view quoted_in(std::string_view message) {
  const std::vector<std::string_view> parts = split(message, '\'');
  return parts.size() > 2 ? parts[1] : "";
}

/// The package that the finding says does not exist, or lacks a version or a variant. Returns ""
/// for any other finding.
std::string_view package_lacking(const Finding& finding) {
  return is_one_of(finding.rule, {"unknown-package", "unmatched-version", "unknown-variant",
                                  "unknown-variant-value", "unknown-config-package",
                                  "unknown-config-variant", "unknown-config-version"})
             ? std::string_view(finding.cause).substr(0, finding.cause.find(' '))
             : "";
}

/// The package that the finding says does not exist. Returns "" for any other finding.
std::string_view package_missing(const Finding& finding) {
  return is_one_of(finding.rule, {"unknown-package", "unknown-config-package"})
             ? package_lacking(finding)
             : "";
}

bool is_slip_for(std::string_view name, std::string_view meant) {
  constexpr std::size_t kLettersForEachEdit = 12;
  constexpr std::size_t kShortName = 3;
  constexpr std::size_t kLongestPrefix = 6;
  // A name that lacks only a short prefix, such as `numpy` for `py-numpy`, counts as a typo too.
  if (meant.ends_with(fmt::format("-{}", name)))
    return meant.size() - name.size() <= kLongestPrefix;
  // Nearly every short name is one letter away from some package's.
  return name.size() > kShortName &&
         edit_distance(name, meant) <= 1 + name.size() / kLettersForEachEdit;
}

/// Whether the finding is about a misspelt name, which is a fault even if the repositories are the
/// wrong ones. The names in `absent` are taken to be real packages, and never count as misspelt.
bool is_typo(const Finding& finding, const std::set<std::string, std::less<>>& absent) {
  const std::string_view name = quoted_in(finding.message);
  return finding.help.starts_with("did you mean '") && !absent.contains(name) &&
         is_slip_for(name, quoted_in(finding.help));
}

/// The findings of a second check, kept to tell which findings of the first check occur in both.
/// Findings match by their place or by their identity.
class Survivors {
 public:
  explicit Survivors(const std::vector<Finding>& findings) {
    for (const Finding& finding : findings) {
      keys_.insert(by_place(finding));
      keys_.insert(by_identity(finding));
    }
  }

  bool include(const Finding& finding) const {
    return keys_.contains(by_place(finding)) || keys_.contains(by_identity(finding));
  }

 private:
  static std::string by_place(const Finding& each) {
    return fmt::format("{} {} {}", each.location.path, each.rule, each.location.bytes.begin);
  }
  static std::string by_identity(const Finding& each) {
    return each.location.path + identity_key(each);
  }

  std::set<std::string> keys_;
};

/// Checks all of the site's recipes with the default rules. The user's choice of rules is ignored,
/// so that it cannot change which cause is inferred.
std::vector<Finding> usual_findings(Workspace& workspace, const Site& site,
                                    const Selection& chosen) {
  Selection selection{.known = chosen.known, .excluded = chosen.excluded, .root = chosen.root};
  for (const Rule* rule : check_rules()) {
    if (rule->info.on_by_default) selection.enabled.emplace(rule->info.name);
  }
  std::vector<RecipeRef> targets;
  for (const std::string& path : site.recipes()) targets.push_back(workspace.target_for(path));
  return check_targets(workspace, targets, selection).findings;
}

/// Whether the finding is of a rule that typically fires when a recipe for Spack 0.x is checked for
/// Spack 1.x.
bool shows_older_recipe(const Finding& finding) {
  return is_one_of(finding.rule, {"failed-import", "undefined-name", "missing-build-dependency"});
}

/// The site's dependencies that no repository has, without likely typos. A typo is a name that only
/// one recipe uses and that is close to a known package's name.
AbsentPackages surely_absent(const Site& site) {
  AbsentPackages absent = absent_dependencies(site);
  std::erase_if(absent, [&](const auto& each) {
    if (each.second.size() > 1) return false;
    const std::optional<Suggestion> meant = suggest(each.first, site.index.names());
    return meant && is_slip_for(each.first, meant->text);
  });
  return absent;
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

Checker& SiteCauses::without_builtin() {
  if (without_builtin_) return *without_builtin_;
  CheckPlan plan = plan_;
  plan.store.updates = false;
  plan.uses_host = false;
  plan.lookup_repositories.clear();
  for (const Repository* each : workspace_.lookup_repositories()) {
    if (!each->is_builtin()) plan.lookup_repositories.push_back(each->root());
  }
  return without_builtin_.emplace(workspace_.files(), std::move(plan));
}

SiteCauses::Cause SiteCauses::other_era(const Site& site) {
  constexpr std::size_t kFewest = 3;
  // Only a builtin repository that was given for look-ups can be the wrong one. One that the
  // checkout holds is the site's own choice.
  if (std::ranges::none_of(workspace_.lookup_repositories(), &Repository::is_builtin)) return {};
  std::optional<EraSign> sign = sign_of_other_era(workspace_.files(), site, plan_.spack_version);
  if (!sign) return {};
  Cause cause{.kind = Cause::Kind::OtherEra, .repository = &site.repository};
  for (const auto& [name, users] : surely_absent(site)) cause.absent.insert(name);
  if (!sign->is_certain) {
    const Survivors real(usual_findings(without_builtin().workspace(), site, plan_.selection));
    // No Spack reads package API 2 together with a builtin repository for 0.x. That is strong
    // evidence already, so each finding counts towards `kFewest`, and not just each recipe.
    const bool counts_each = site.repository.api() == 2;
    std::set<std::string> affected;
    for (const Finding& each : usual_findings(workspace_, site, plan_.selection)) {
      if (!real.include(each) && !is_typo(each, cause.absent) &&
          (!sign->evidence.empty() || shows_older_recipe(each)))
        affected.insert(counts_each ? each.location.path + each.fingerprint : each.location.path);
    }
    if (affected.size() < kFewest) return {};
    if (sign->evidence.empty())
      sign->evidence = fmt::format("{} recipes work only in Spack 0.x", affected.size());
  }
  cause.message = fmt::format("the builtin repository is {} than the site's Spack, as {}",
                              sign->builtin_is_newer ? "newer" : "older", sign->evidence);
  cause.help = fmt::format("pass the builtin repository of {} with --repo DIR", sign->spack);
  if (sign->builtin_is_newer && plan_.spack_version == 0)
    cause.help += fmt::format(", or --spack-version {} for what an upgrade would break",
                              api::kReleaseNames.back());
  return cause;
}

SiteCauses::Cause SiteCauses::missing_companion(const Site& site) {
  // These thresholds allow for a few packages that were removed from the builtin repository. A
  // check for another Spack version must allow for more of them.
  constexpr std::size_t kFewestUses = 3;
  constexpr std::size_t kFewestNames = 5;
  constexpr std::size_t kFewestNamesInDoubt = 10;
  Cause cause{.kind = Cause::Kind::Companion, .repository = &site.repository};
  std::multiset<std::string> uses;
  std::vector<std::pair<std::size_t, std::string>> by_use;
  for (const auto& [name, users] : surely_absent(site)) {
    cause.absent.insert(name);
    uses.insert(users.begin(), users.end());
    by_use.emplace_back(users.size(), name);
  }
  if (uses.size() < kFewestUses) return {};
  const std::size_t recipes = std::set(uses.begin(), uses.end()).size();
  const std::size_t fewest =
      plan_.spack_version == 0 && recipes >= kFewestUses ? kFewestNames : kFewestNamesInDoubt;
  const std::string named =
      named_companion(workspace_, site, plan_.selection.exclusion_test(), plan_.uses_host);
  if (named.empty() && cause.absent.size() < fewest) return {};
  std::ranges::stable_sort(by_use, std::greater(), [](const auto& each) { return each.first; });
  std::vector<std::string> commonest;
  commonest.reserve(by_use.size());
  for (auto& [count, name] : by_use) commonest.push_back(std::move(name));
  cause.message = fmt::format(
      "a repository seems to be missing, as {}the site depends on {} that none at hand has ({})",
      named.empty() ? "" : named + ", and ", count_of(cause.absent.size(), "package"),
      some_of(commonest));
  cause.help = "add it with --repo DIR";
  return cause;
}

const SiteCauses::Cause& SiteCauses::cause_in(const Site& site) {
  const auto [known, is_new] = causes_.try_emplace(&site.repository);
  Cause& cause = known->second;
  if (!is_new || site.repository.is_builtin() || site.repository.is_lone() ||
      !site.index.is_complete())
    return cause;
  cause = other_era(site);
  if (cause.kind == Cause::Kind::None) cause = missing_companion(site);
  return cause;
}

/// The cause for the configuration file at `path`, or null. A configuration uses every repository
/// of its checkout, so it has a cause only if all of those have the same kind of cause.
const SiteCauses::Cause* SiteCauses::cause_in_checkout(const std::string& path) {
  const std::string top = config::boundary_for(workspace_.files(), path);
  const auto [known, is_new] = by_checkout_.try_emplace(top);
  if (!is_new) return known->second;
  const Cause* shared = nullptr;
  try {
    const Discovery* found = workspace_.discover(top);
    if (found == nullptr) return nullptr;
    for (const std::string& root : found->repositories) {
      const Index& index = workspace_.index_at(root);
      if (index.repositories().front()->is_builtin()) continue;
      const Cause& cause = cause_in({*index.repositories().front(), index});
      if (shared != nullptr && shared->kind != cause.kind) return nullptr;
      if (shared == nullptr) shared = &cause;
    }
  } catch (const Error&) {
    // No cause can be inferred if one of the repositories cannot be loaded.
    return nullptr;
  }
  return known->second = shared;
}

SiteCauses::Pins SiteCauses::pins_in(const std::string& top) {
  const FileTree& files = workspace_.files();
  BuiltinPins builtin(workspace_);
  Pins pins;
  for (const config::Origin& origin :
       config::FoundConfiguration(files, {top}, plan_.selection.exclusion_test(), plan_.scopes)
           .origins) {
    const config::Configuration configuration = origin.open(files);
    Cause cause;
    if (const yaml::Node* pin = builtin.unmet_in(configuration)) {
      const Finding note = note_on_pin(configuration, *pin);
      cause = {.kind = Cause::Kind::OtherCommit,
               .message = note.message,
               .help = note.help,
               .path = note.location.path};
      if (pins.of_others.kind == Cause::Kind::None) pins.of_others = cause;
    } else if (!configuration.is_environment()) {
      continue;
    }
    // If any environment whose pin is met reads a file, that file's findings are real. So the
    // absence of a cause overrides a cause from another environment.
    for (const config::Configuration::Layer& layer : configuration.layers()) {
      const auto [known, is_new] = pins.by_file.try_emplace(layer.file->source.path(), cause);
      if (cause.kind == Cause::Kind::None) known->second = cause;
    }
  }
  return pins;
}

const SiteCauses::Cause* SiteCauses::other_commit(const std::string& path) {
  const std::string top = config::boundary_for(workspace_.files(), path);
  const auto [known, is_new] = pins_.try_emplace(top);
  Pins& pins = known->second;
  if (is_new) pins = pins_in(top);
  const auto own = pins.by_file.find(path);
  return own != pins.by_file.end() ? &own->second : &pins.of_others;
}

void SiteCauses::find_misfits(const std::vector<Finding>& findings) {
  // Environments are committed once they work. So if many of their packages lack what they ask for,
  // the recipes at hand are likelier to be wrong than each of those lines.
  constexpr std::size_t kFewestPackages = 5;
  misfits_.clear();
  if (std::ranges::none_of(workspace_.lookup_repositories(), &Repository::is_builtin)) return;
  std::map<std::string, std::pair<std::string, std::set<std::string_view>>> by_checkout;
  for (const Finding& each : findings) {
    if (each.severity != Severity::Error || package_lacking(each).empty() ||
        rule_named(each.rule)->info.topic != kConfigTopic || is_typo(each, {}))
      continue;
    auto& [path, packages] =
        by_checkout[config::boundary_for(workspace_.files(), each.location.path)];
    if (path.empty()) path = each.location.path;
    packages.insert(package_lacking(each));
  }
  for (const auto& [top, found] : by_checkout) {
    const auto& [path, packages] = found;
    if (packages.size() < kFewestPackages) continue;
    misfits_[top] = {
        .kind = Cause::Kind::OtherRecipes,
        .message = fmt::format("the configuration seems to be for other recipes than those at "
                               "hand, which lack what it asks of {} ({})",
                               count_of(packages.size(), "package"), some_of(packages)),
        .help = "pass the repositories that it is used with by --repo DIR, with the site's edits",
        .path = path};
  }
}

/// Returns a cause if the finding is about an undefined base class that the site seems to have
/// added to Spack itself, and otherwise null. Sites did that before package API 2, as a repository
/// could not have build systems of its own.
const SiteCauses::Cause* SiteCauses::added_class(const Finding& finding, const Site& site) {
  const std::string name(quoted_in(finding.message));
  // A class that some release of Spack has is no addition of the site's. The finding for such a
  // class has an identity, or a help other than "did you mean".
  const bool is_stranger = finding.message.ends_with("is not defined") && !is_typo(finding, {}) &&
                           (finding.help.empty() || finding.help.starts_with("did you mean"));
  if (finding.rule != "undefined-name" || !is_stranger || site.repository.api() == 2 ||
      site.repository.is_builtin() || site.repository.is_lone())
    return nullptr;
  const auto [known, is_new] = added_classes_.try_emplace({&site.repository, name});
  if (is_new && is_usual_base(site, name)) {
    known->second = {
        .kind = Cause::Kind::AddedClass,
        .message =
            "the site seems to add classes to Spack itself, as its recipes derive from some that "
            "no known Spack has",
        .help = "define them in a recipe and import them, so that any Spack can load these recipes",
        .repository = &site.repository};
  }
  return known->second.kind != Cause::Kind::None ? &known->second : nullptr;
}

const SiteCauses::Cause* SiteCauses::backport(const Finding& finding, const Site& site) {
  const std::string_view name = package_lacking(finding);
  if (name.empty() || change_ != nullptr || site.repository.is_stand_in() ||
      site.repository.is_builtin())
    return nullptr;
  const auto [known, is_new] = backports_.try_emplace(&site.repository);
  auto& [cause, packages] = known->second;
  if (is_new) {
    const FileTree& files = workspace_.files();
    const Discovery* found =
        workspace_.discover(config::boundary_for(files, site.repository.root()));
    if (found == nullptr) return nullptr;
    const LooseRecipes loose(files, *found);
    packages = loose.rivals_in(site.index);
    cause = {
        .kind = Cause::Kind::Backports,
        .message = fmt::format("the recipes in {} have no repo.yaml, and may replace or add to "
                               "those that were looked up",
                               some_of(loose.folders)),
        .help = "if they do, give them a repo.yaml and pass it with --repo DIR",
        .repository = &site.repository};
  }
  return std::ranges::binary_search(packages, name) ? &cause : nullptr;
}

bool SiteCauses::was_absent(const Cause& cause, std::string_view name) {
  if (change_ == nullptr) return true;
  if (!before_)
    before_.emplace(change_->before(), workspace_.plan().for_earlier(change_->before()));
  const Index* index = before_->index_like(*cause.repository);
  return index != nullptr &&
         absent_dependencies({*index->repositories().front(), *index}).contains(name);
}

bool SiteCauses::follows_from_absence(const Finding& finding, const Cause& cause) {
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

const SiteCauses::Cause* SiteCauses::candidate_for(const Finding& finding,
                                                   const std::vector<RecipeRef>& targets) {
  const std::string& path = finding.location.path;
  const Rule* rule = rule_named(finding.rule);
  if (rule == nullptr || rule->info.topic == kFilesTopic ||
      !plan_.selection.runs(kNotChecked.name, path))
    return nullptr;
  const Cause* cause = nullptr;
  if (const RecipeRef* target = target_at(targets, path)) {
    const Site site{*target->repository, *target->index};
    if (const Cause* added = added_class(finding, site)) return added;
    cause = &cause_in(site);
    if (const Cause* loose = is_typo(finding, {}) ? nullptr : backport(finding, site);
        loose != nullptr && cause->kind != Cause::Kind::OtherEra)
      return loose;
  } else if (rule->info.topic == kConfigTopic && rule->reads_other_packages()) {
    cause = cause_in_checkout(path);
    if (cause == nullptr || cause->kind == Cause::Kind::None) cause = other_commit(path);
    if (cause->kind == Cause::Kind::None)
      cause = &misfits_[config::boundary_for(workspace_.files(), path)];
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
    const Cause cause = missing_companion({repository, *target.index});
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
  find_misfits(findings);
  std::vector<const Cause*> causes;
  std::vector<std::string> doubtful;
  for (const Finding& finding : findings) {
    const Cause* cause = causes.emplace_back(candidate_for(finding, targets));
    if (cause != nullptr && cause->blames_builtin()) doubtful.push_back(finding.location.path);
  }
  sort_unique(doubtful);
  // A finding that also occurs without the builtin repository is real, as a wrong builtin
  // repository cannot have caused it.
  const Survivors real(doubtful.empty() ? std::vector<Finding>()
                                        : recheck(without_builtin(), doubtful));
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
