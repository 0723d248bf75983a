#include "lint/spec/variant_text.h"
#include "rules/rule.h"
#include "rules/support/config_names.h"
#include "rules/support/locked_roots.h"
#include "rules/support/site_faults.h"

namespace spacklint::rules::outdated_lock {
namespace {

/// A package, version or variant of a locked spec that the recipes no longer have, or have
/// deprecated.
struct Loss {
  std::size_t node;
  /// Describes the loss. It completes the message "spack.lock has <spec>, but ...".
  std::string words;
  /// Distinguishes this loss from the other losses of the same spec, in the finding's identity.
  std::string identity;
  /// The recipe's line, if there is one to show.
  Place place{};
};

class LossFinder {
 public:
  LossFinder(const LinkedConfigSubject& subject, const ConcreteGraph& locked)
      : index_(subject.catalog->index) {
    for (const ConfiguredNode& at : configured_nodes(subject)) {
      if (at.package != nullptr && subject.contents.defines_version(at.use, at.node) &&
          at.use.string->part(at.node.version_span).starts_with('='))
        defined_.emplace(at.package->name, &at.node.versions);
    }
    for (; number_ < locked.nodes.size(); ++number_) look_at(locked.nodes[number_]);
  }

  std::vector<Loss> losses;
  /// The locked specs whose versions are newer than every version in their recipes.
  std::set<std::string> ahead;
  /// The namespaces of locked specs whose repositories are not at hand.
  std::set<std::string_view> absent;

 private:
  void look_at(const ConcreteNode& node) {
    if (node.is_external) return;
    // Spack takes a locked spec's recipe from the repository that it was concretized with.
    if (node.name_space.empty() || !contains_namespace(node.name_space)) {
      absent.emplace(node.name_space);
    } else if (const PackageFacts* recipe = index_.facts_in(node.name_space, node.name)) {
      // A runtime package, such as gcc-runtime, takes its version from its compiler, so it is not
      // compared with its recipe.
      if (recipe->problem || recipe->has_tag("runtime") == true) return;
      if (recipe->knows(kVersions) && !node.is_developed) check_version(node, *recipe);
      if (recipe->knows(kVariants)) check_variants(node, *recipe);
    } else {
      losses.push_back(
          {number_, fmt::format("the repository {} no longer has that package", node.name_space),
           ""});
    }
  }

  bool contains_namespace(std::string_view name) const {
    return std::ranges::count(index_.repositories(), name, &Repository::name_space) > 0;
  }

  void check_version(const ConcreteNode& node, const PackageFacts& recipe) {
    const std::optional<Version> version = Version::parse(node.version);
    if (!version || version->is_git() || recipe.expects_other_versions()) return;
    const VersionDirective* declared = nullptr;
    for (const VersionDirective* each : recipe.versions) {
      if (each->version == *version) declared = each;
    }
    const auto [first, end] = defined_.equal_range(node.name);
    const auto defines_it = [&](const auto& each) { return each.second->contains(*version); };
    if (declared == nullptr && std::none_of(first, end, defines_it)) {
      if (is_ahead_of(recipe, version->key())) ahead.insert(node.label());
      losses.push_back(
          {number_, "its recipe does not have that version", "version", recipe.class_name});
    } else if (declared != nullptr && declared->certain && declared->is_set("deprecated")) {
      losses.push_back(
          {number_, "its recipe has deprecated that version", "deprecated", declared->call});
    }
  }

  void check_variants(const ConcreteNode& node, const PackageFacts& recipe) {
    std::vector<std::string> lost;
    for (const auto& [name, values] : node.variants) {
      const VariantDefinitions definitions = recipe.definitions_of(name);
      for (const std::string& value : values) {
        if (std::ranges::none_of(definitions,
                                 [&](const auto* each) { return each->may_take(value); }))
          lost.push_back(variant_text(name, value));
      }
    }
    if (lost.empty()) return;
    const std::string all = fmt::format("{}", fmt::join(lost, " "));
    losses.push_back({number_, "its recipe no longer has " + all, all, recipe.class_name});
  }

  const Index& index_;
  std::multimap<std::string_view, const VersionList*> defined_;
  std::size_t number_ = 0;
};

/// Whether Spack 0.x wrote the lockfile and the recipes are for 1.x, or the other way round.
bool is_of_another_era(const ConcreteGraph& locked, const api::Target& target) {
  constexpr int kFirstFormatOfSpack1 = 6;
  const api::Releases era = locked.format >= kFirstFormatOfSpack1 ? api::kSince1 : api::kBefore1;
  return !target.is_stated && (target.releases & era) == 0;
}

void check(SiteSubject& subject) {
  const ConcreteGraph* locked = subject.lockfile().graph();
  if (locked == nullptr) return;
  const LossFinder found(subject, *locked);
  const Place whole = place_of_specs(subject);
  if (!found.absent.empty()) {
    subject
        .report(whole,
                fmt::format("the locked specs from {} were not compared with their recipes",
                            some_of(found.absent)),
                "add the repository of that namespace with --repo DIR")
        .severity = Severity::Note;
  }
  if (found.losses.size() > 1 && is_of_another_era(*locked, subject.contents.target)) {
    subject.allow_same_place();
    subject.report(
        whole,
        fmt::format("spack.lock is from {}, and differs in {} from these recipes, which are for {}",
                    locked->writer.empty() ? "another Spack" : "Spack " + locked->writer,
                    count_of(found.losses.size(), "place"),
                    api::describe(subject.contents.target.releases)),
        "give --repo the builtin repository of that Spack, or give --spack-version to list what an "
        "upgrade changes");
    return;
  }

  if (found.ahead.size() >= kFewestAhead) {
    subject.allow_same_place();
    subject.report(
        whole,
        fmt::format("spack.lock was made with newer recipes than these, as it has {}, and so it "
                    "differs from them in {}",
                    some_of(found.ahead), count_of(found.losses.size(), "place")),
        "give --repo the repositories that it was concretized with");
    return;
  }

  // Each locked spec is reported at one root of the environment. That is the root that asks for the
  // spec itself, or else the first root that depends on it.
  const RootMatches matches(subject, *locked);
  std::vector<const config::Root*> brought_by(locked->nodes.size());
  for (const bool is_direct : {true, false}) {
    for (std::size_t i = 0; !found.losses.empty() && i < locked->roots.size(); ++i) {
      for (const std::size_t node :
           locked->below(locked->roots[i].node, is_direct ? 0 : kAnyType)) {
        if (brought_by[node] == nullptr) brought_by[node] = matches.wanted_by[i];
      }
    }
  }
  std::set<std::string> seen;
  for (const Loss& loss : found.losses) {
    const std::string label = locked->nodes[loss.node].label();
    if (!seen.insert(label + " " + loss.identity).second) continue;
    const config::Root* root = brought_by[loss.node];
    subject.allow_same_place();
    Finding& finding = subject.report(
        root != nullptr ? place_of(*root) : whole,
        fmt::format("spack.lock has {}, but {}", label, loss.words),
        "run `spack concretize --force --fresh`, or use the recipes that it was made with");
    finding.identity = label + " " + loss.identity;
    finding.cause = subject.configuration.lockfile_path();
    if (loss.place) relate(finding, loss.place, "this is the recipe");
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "outdated-lock",
             .topic = kConfigTopic,
             .severity = Severity::Warning,
             .reads_lockfile = true,
             .summary =
                 "A locked package, version or variant that the recipes have lost or deprecated",
             .explanation = R"(
Such a spec stays installed, but cannot be built again from the lockfile as it was, and the next
concretization replaces it. The finding stands at the root that needs the spec. With
`--repo-since`, these findings are what an upgrade of the recipes does to the deployed stack.
Externals are not judged, nor the versions of git references and of packages under `develop`.
Locked specs from a repository that is not at hand cannot be compared with their recipes, and get
one note.)"},
    .check = check};

}  // namespace spacklint::rules::outdated_lock
