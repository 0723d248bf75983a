#include "driver/site_diagnosis.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/builtin_pins.h"
#include "driver/loose_recipes.h"
#include "lint/base/strings.h"
#include "lint/base/suggest.h"
#include "lint/config/discovery.h"
#include "lint/source/path.h"
#include "rules/rule.h"

namespace spacklint {
namespace {

std::string key_by_place(const Finding& each) {
  return fmt::format("{} {} {}", each.location.path, each.rule, each.location.bytes.begin);
}

std::string key_by_identity(const Finding& each) { return each.location.path + identity_key(each); }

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

}  // namespace

Survivors::Survivors(const std::vector<Finding>& findings) {
  for (const Finding& finding : findings) {
    keys_.insert(key_by_place(finding));
    keys_.insert(key_by_identity(finding));
  }
}

bool Survivors::include(const Finding& finding) const {
  return keys_.contains(key_by_place(finding)) || keys_.contains(key_by_identity(finding));
}

Checker& SiteDiagnosis::without_builtin() {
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

SiteCause SiteDiagnosis::other_era(const Site& site) {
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

SiteCause SiteDiagnosis::missing_companion(const Site& site) {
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
  // What an upgrade removes does not touch most of a site's recipes.
  const bool is_no_upgrade =
      plan_.spack_version == 0 || 2 * recipes > site.repository.folders().size();
  const std::size_t fewest =
      is_no_upgrade && recipes >= kFewestUses ? kFewestNames : kFewestNamesInDoubt;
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

const SiteCause& SiteDiagnosis::cause_in(const Site& site) {
  const auto [known, is_new] = causes_.try_emplace(&site.repository);
  Cause& cause = known->second;
  if (!is_new || site.repository.is_builtin() || site.repository.is_lone() ||
      !site.index.is_complete())
    return cause;
  cause = other_era(site);
  if (cause.kind == Cause::Kind::None) cause = missing_companion(site);
  return cause;
}

const SiteCause* SiteDiagnosis::cause_in_checkout(const std::string& path) {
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

SiteDiagnosis::Pins SiteDiagnosis::pins_in(const std::string& top) {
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

const SiteCause* SiteDiagnosis::other_commit(const std::string& path) {
  const std::string top = config::boundary_for(workspace_.files(), path);
  const auto [known, is_new] = pins_.try_emplace(top);
  Pins& pins = known->second;
  if (is_new) pins = pins_in(top);
  const auto own = pins.by_file.find(path);
  return own != pins.by_file.end() ? &own->second : &pins.of_others;
}

SiteDiagnosis::Misfits SiteDiagnosis::misfits_among(const std::vector<Finding>& findings) const {
  // Environments are committed once they work. So if many of their packages lack what they ask for,
  // the recipes at hand are likelier to be wrong than each of those lines.
  constexpr std::size_t kFewestPackages = 5;
  if (std::ranges::none_of(workspace_.lookup_repositories(), &Repository::is_builtin)) return {};
  constexpr std::size_t kMostEnvironmentsForEachFile = 4;
  std::map<std::string, std::pair<std::set<std::string>, std::set<std::string_view>>> by_checkout;
  for (const Finding& each : findings) {
    if (each.severity != Severity::Error || package_lacking(each).empty() ||
        rule_named(each.rule)->info.topic != kConfigTopic || is_typo(each, {}))
      continue;
    auto& [paths, packages] =
        by_checkout[config::boundary_for(workspace_.files(), each.location.path)];
    paths.insert(each.location.path);
    packages.insert(package_lacking(each));
  }
  Misfits misfits;
  for (const auto& [top, found] : by_checkout) {
    const auto& [paths, packages] = found;
    if (packages.size() < kFewestPackages) continue;
    // If most of the checkout's environments fit the recipes, the others are out of date.
    const Discovery* checkout = workspace_.discover(top);
    const auto is_environment = [](const auto& path) { return file_name(path) == "spack.yaml"; };
    if (checkout != nullptr &&
        std::cmp_greater(std::ranges::count_if(checkout->yaml_files, is_environment),
                         kMostEnvironmentsForEachFile * paths.size()))
      continue;
    misfits[top] = {
        .kind = Cause::Kind::OtherRecipes,
        .message = fmt::format("the configuration seems to be for other recipes than those at "
                               "hand, which lack what it asks of {} ({})",
                               count_of(packages.size(), "package"), some_of(packages)),
        .help = "pass the repositories that it is used with by --repo DIR, with the site's edits",
        .path = *paths.begin()};
  }
  return misfits;
}

const SiteCause* SiteDiagnosis::added_class(const Finding& finding, const Site& site) {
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

const SiteCause* SiteDiagnosis::backport(const Finding& finding, const Site& site) {
  const std::string_view name = package_lacking(finding);
  if (name.empty() || site.repository.is_stand_in() || site.repository.is_builtin()) return nullptr;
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

const SiteCause* SiteDiagnosis::misnamed_folder(const Finding& finding, const Site& site) {
  const Repository& repository = site.repository;
  const std::string name(package_lacking(finding));
  if (repository.api() != 2 || repository.is_builtin() || repository.has_package(name) ||
      !std::ranges::binary_search(repository.folders(), name) ||
      workspace_.files().kind(repository.recipe_in(name)) != FileKind::File)
    return nullptr;
  const Cause cause{.kind = Cause::Kind::Misnamed,
                    .message =
                        "some of the site's dependencies are in folders that Spack passes over, "
                        "as their names are not valid in package API 2",
                    .help = "rename those folders as `invalid-package-name` says",
                    .repository = &repository};
  return &misnamed_.try_emplace(&repository, cause).first->second;
}

}  // namespace spacklint
