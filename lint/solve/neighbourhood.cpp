#include "lint/solve/neighbourhood.h"

#include <bit>

#include "lint/recipe/module.h"

namespace spacklint::solve {
namespace {

/// Whether the `depends_on` is encoded: it must certainly be declared, and must not be test-only,
/// because Spack leaves test dependencies out by default.
bool counts(const DependencyDirective* dependency) {
  return dependency->certain && dependency->types != kTest;
}

bool names_variants(const Spec& spec) { return !spec.variants.empty(); }
bool names_dependencies(const Spec& spec) { return !spec.dependencies.empty(); }

}  // namespace

std::vector<const Directive*> directives_of(const Cause& cause) {
  if (cause.variant().empty())
    return std::vector<const Directive*>(cause.directive != nullptr ? 1 : 0, cause.directive);
  const auto definitions = cause.package->outline->definitions_of(cause.variant());
  return {definitions.begin(), definitions.end()};
}

template <typename Test>
bool Neighbourhood::Waiting::any_spec(Test test) const {
  const auto passes = [&](const SpecText& text) {
    return text.spec() != nullptr && test(*text.spec());
  };
  return std::ranges::any_of(directive->when.parts, passes) ||
         (conflict != nullptr && passes(conflict->spec)) ||
         (requirement != nullptr && std::ranges::any_of(requirement->alternatives, passes));
}

Neighbourhood::Neighbour::Neighbour(Formula& formula, std::string_view name, const Outline* recipe,
                                    int number)
    : package{.name = std::string(name), .outline = recipe},
      node{package,
           Node::Role::Built,
           number,
           number == 0 ? kTrue : formula.fresh(),
           Formula::kNoScope,
           VersionLadder(formula, Formula::kNoScope, nullptr)} {}

Neighbourhood::Neighbourhood(const PackageFacts& recipe, const Index& index, Depth depth,
                             std::size_t budget)
    : Encoder(true), recipe_(recipe), index_(index), depth_(depth), budget_(budget) {
  add_node(recipe.name, &recipe);
  for (const Outline::Edge& edge : recipe.edges) {
    if (is_needed(edge)) unqueued_.push_back(&edge);
  }
}

std::vector<Neighbourhood::Waiting> Neighbourhood::constraints_of(const Outline& recipe) {
  std::vector<Waiting> all;
  all.reserve(recipe.conflicts.size() + recipe.requirements.size());
  for (const auto* conflict : recipe.conflicts) all.push_back({conflict, conflict});
  for (const auto* requirement : recipe.requirements)
    all.push_back({requirement, nullptr, requirement});
  return all;
}

Node& Neighbourhood::add_node(std::string_view name, const Outline* recipe) {
  Neighbour& added = nodes_.emplace_back(formula, name, recipe, static_cast<int>(nodes_.size()));
  if (recipe != nullptr && depth_ != Depth::Alone) {
    added.waiting = constraints_of(*recipe);
    std::erase_if(added.waiting, [&](const Waiting& each) { return !is_followed(*recipe, each); });
  }
  return added.node;
}

Node& Neighbourhood::node(std::string_view name, Relation relation) {
  Node*& found = by_name_[name][static_cast<std::size_t>(relation)];
  if (found != nullptr) return *found;
  const Outline::Edge* edge = relation == Relation::Dependency ? recipe_.edge_to(name) : nullptr;
  found =
      &add_node(name, edge != nullptr && is_needed(*edge) ? recipe_of_dependency(name) : nullptr);
  if (relation == Relation::Compiler) compilers_.push_back(found->present);
  return *found;
}

int Neighbourhood::add_cause(const Node& node, Cause::Kind kind, const Directive* directive,
                             std::string_view name) {
  Layer layer = kind == Cause::Kind::Variant ? kDefinitions : kOwnConstraints;
  if (&node != &root()) layer = kDependencyConstraints;
  if (kind == Cause::Kind::Dependency) layer = kDependsOn;
  if (kind == Cause::Kind::NoVersions) layer = kDeclaredVersions;
  Literal& active = switches_[std::countr_zero(unsigned{layer})];
  if (active == 0) active = formula.fresh();
  return formula.add_cause({kind, &node.package, directive, name, 0, layer}, active);
}

Conjunction Neighbourhood::has_dependency(Node& owner, const Spec& dependency) {
  // Only the root's unconditional edges to other named packages are modelled. Anything else, such
  // as a dependency's own dependency, is unknown.
  if (&owner != &root() || dependency.name.empty() || dependency.conditional_edge ||
      dependency.name == recipe_.name)
    return {unknown(owner)};
  Node& other =
      node(dependency.name, dependency.direct ? Relation::Compiler : Relation::Dependency);
  // A provider supplies a whole range of a virtual's versions at once, so a test of a virtual's
  // version is left unknown.
  const bool is_range_of_virtual =
      dependency.versions.is_constrained() && index_.is_virtual(dependency.name);
  Conjunction all = is_range_of_virtual ? Conjunction{unknown(other)} : holds(other, dependency);
  all.push_back(other.present);
  for (const std::string& provided : dependency.virtuals)
    all.push_back(
        providers_[{provided, dependency.direct}].is(formula, other.scope, dependency.name));
  return all;
}

bool Neighbourhood::is_needed(const Outline::Edge& edge) const {
  return depth_ != Depth::Alone && !edge.name.empty() && edge.name != recipe_.name &&
         std::ranges::any_of(edge.lines, counts);
}

const Outline* Neighbourhood::recipe_of_dependency(std::string_view name) const {
  const Outline* found = index_.outline(name);
  return found != nullptr && !found->problem && !found->is_virtual ? found : nullptr;
}

bool Neighbourhood::declares_one_of(const Outline& recipe, const VersionList& versions) const {
  if (recipe.expects_other_versions()) return true;
  if (recipe.has_git_version) {
    return std::ranges::any_of(index_.facts(recipe.name)->versions, [&](const auto* declared) {
      return versions.contains(declared->version);
    });
  }
  return std::ranges::any_of(versions.ranges(), [&](const VersionRange& range) {
    return index_.declares_version_in(recipe.name, range);
  });
}

bool Neighbourhood::can_clash(const Outline::Edge& edge) const {
  VersionList common;
  bool is_platform_specific = false;
  for (const DependencyDirective* dependency : edge.lines) {
    if (!counts(dependency)) continue;
    const Spec& spec = *dependency->spec.spec();
    if (names_variants(spec) || !spec.settings.empty()) return true;
    if (spec.versions.is_constrained()) common = common.intersection(spec.versions);
    if (common.matches_nothing()) return true;
    is_platform_specific =
        is_platform_specific || Waiting{dependency}.any_spec([](const Spec& when) {
          return when.setting(Setting::Kind::Platform) != nullptr;
        });
  }
  const bool is_constrained = !common.matches_everything() || is_platform_specific;
  const Outline* recipe = is_constrained ? recipe_of_dependency(edge.name) : nullptr;
  if (recipe == nullptr) return false;
  // A constraint that names a variant or another package is ignored here, because the dependency
  // can avoid it by choosing differently.
  const auto is_unavoidable = [&](const Waiting& each) {
    return !each.any_spec(names_variants) && is_followed(*recipe, each);
  };
  return std::ranges::any_of(recipe->conflicts,
                             [&](const auto* each) {
                               return is_unavoidable({each, each});
                             }) ||
         std::ranges::any_of(recipe->requirements,
                             [&](const auto* each) {
                               return is_unavoidable({each, nullptr, each});
                             }) ||
         !declares_one_of(*recipe, common);
}

bool Neighbourhood::is_followed(const Outline& of, const Waiting& waiting) const {
  const Directive& directive = *waiting.directive;
  if (!directive.certain || directive.when.partly_unknown) return false;
  if (&of == &recipe_ && (depth_ == Depth::DirectInFull || recipe_.owns(directive))) return true;
  return !waiting.any_spec(names_dependencies) ||
         (&of == &recipe_ && !is_standard_file(*directive.site.file));
}

void Neighbourhood::queue_dependencies() {
  const std::size_t nodes_before = std::exchange(nodes_then_, nodes_.size());
  if (nodes_before == nodes_then_) return;
  std::erase_if(unqueued_, [&](const Outline::Edge* edge) {
    const auto* nodes = by_name_.find(edge->name);
    const bool has_node =
        nodes != nullptr && (*nodes)[static_cast<std::size_t>(Relation::Dependency)] != nullptr;
    if (!has_node && (nodes_before > 0 || !can_clash(*edge))) return false;
    for (const DependencyDirective* dependency : edge->lines) {
      const Waiting waiting{dependency, nullptr, nullptr, dependency};
      if (counts(dependency) && is_followed(recipe_, waiting)) nodes_[0].waiting.push_back(waiting);
    }
    return true;
  });
}

bool Neighbourhood::is_due(const Node& node, const Waiting& waiting) const {
  const auto is_in_use = [&](const VariantConstraint& variant) {
    return node.variants.contains(variant.name);
  };
  return (node.number == 0 && recipe_.owns(*waiting.directive)) ||
         !waiting.any_spec(names_variants) || waiting.any_spec([&](const Spec& spec) {
           return std::ranges::any_of(spec.variants, is_in_use);
         });
}

void Neighbourhood::add_dependency(const DependencyDirective& dependency) {
  const Spec& spec = *dependency.spec.spec();
  Node& needed = node(spec.name, Relation::Dependency);
  const Outline* recipe = needed.package.outline;
  // Skip a range that matches no declared version, because the rule unmatched-version reports it. A
  // range of a virtual is skipped too.
  if (spec.versions.is_constrained() &&
      (recipe != nullptr ? !declares_one_of(*recipe, spec.versions) : index_.is_virtual(spec.name)))
    return;
  const int cause = add_cause(root(), Cause::Kind::Dependency, &dependency, spec.name);
  const Conjunction& conditions =
      lines_.emplace_back(Line{&dependency, applies(root(), dependency)}).applies;
  formula.require(conditions, std::span(&needed.present, 1), cause);
  for (const Literal literal : holds(needed, spec))
    formula.require(conditions, std::span(&literal, 1), cause);
}

bool Neighbourhood::add_those_due(Neighbour& neighbour) {
  auto& [package, node, waiting, tested, variants_then] = neighbour;
  // The directives that were checked before need checking again only if a new variant has come into
  // use since.
  const std::size_t variants_in_use = node.variants.size();
  std::size_t kept = variants_then == variants_in_use ? tested : 0;
  for (const Waiting& next : std::span(waiting).subspan(kept)) {
    if (!is_due(node, next)) {
      waiting[kept++] = next;
    } else if (next.dependency != nullptr) {
      add_dependency(*next.dependency);
    } else if (next.conflict != nullptr) {
      add_conflict(node, *next.conflict);
    } else {
      add_requirement(node, *next.requirement);
    }
  }
  const bool added_any = kept < waiting.size();
  waiting.resize(tested = kept);
  variants_then = variants_in_use;
  return added_any;
}

void Neighbourhood::add_constraints() {
  for (bool grew = true; grew;) {
    queue_dependencies();
    grew = false;
    // NOLINTNEXTLINE(modernize-loop-convert): `nodes_` grows in the loop.
    for (std::size_t i = 0; i < nodes_.size(); ++i) grew |= add_those_due(nodes_[i]);
  }
}

void Neighbourhood::tie_targets(const Node& node) {
  if (node.targets.size() < 2) return;
  // Require the literals of the target sets to agree with some one target. The first case stands
  // for a target that is in none of the sets.
  Literals cases;
  for (std::size_t target = 0; target <= target_names().size(); ++target) {
    Conjunction memberships;
    for (const auto& [set, literal] : node.targets)
      memberships.push_back(target > 0 && set[target - 1] ? literal : -literal);
    cases.push_back(formula.all_of(std::move(memberships)));
  }
  formula.require({}, cases);
}

void Neighbourhood::require_declared_version(const Node& node) {
  const Outline* recipe = node.package.outline;
  if (recipe == nullptr || node.version.bounds().empty() || recipe->expects_other_versions() ||
      recipe->has_git_version)
    return;
  int cause = sat::kNoCause;
  std::pair lower(VersionKey(), kTrue);
  const auto close_gap = [&](const VersionKey& key, Literal reached) {
    const VersionRange gap{lower.first, key};
    if (recipe == &recipe_ ? !recipe_.has_version_in(gap)
                           : !index_.declares_version_in(recipe->name, gap)) {
      if (cause == sat::kNoCause) cause = add_cause(node, Cause::Kind::NoVersions);
      formula.require({node.present, lower.second}, {reached}, cause);
    }
    lower = {key, reached};
  };
  for (const auto& [key, literal] : node.version.bounds()) close_gap(key, literal);
  close_gap(VersionKey::above_all(), -kTrue);
}

void Neighbourhood::finish() {
  add_constraints();
  // Before Spack 1.0, a package has only one compiler. Since then, each language may have its own.
  if (recipe_.dialect != Dialect::Current) formula.at_most_one(kTrue, compilers_);
  for (const Neighbour& each : nodes_) {
    tie_targets(each.node);
    require_declared_version(each.node);
  }
}

std::vector<VersionClass> Neighbourhood::version_classes() {
  const std::vector<const VersionDirective*>& versions = recipe_.ordered_versions;
  std::vector<VersionClass> classes;
  Literal upper = -kTrue;
  auto first = versions.begin();
  const auto close_gap = [&](Literal lower, decltype(first) last) {
    if (first != last) classes.push_back({{lower, -upper}, std::span(first, last)});
    upper = lower;
    first = last;
  };
  const auto& bounds = root().version.bounds();
  for (auto bound = bounds.rbegin(); bound != bounds.rend(); ++bound)
    close_gap(bound->second, recipe_.first_below(bound->first));
  close_gap(kTrue, versions.end());
  return classes;
}

Conjunction Neighbourhood::with_layers(const Conjunction& goal, Layers layers) const {
  Conjunction all;
  for (std::size_t i = 0; i < switches_.size(); ++i) {
    if (switches_[i] != 0 && (layers >> i & 1U) != 0) all.push_back(switches_[i]);
  }
  all.append(goal);
  return all;
}

Answer Neighbourhood::solve(const Conjunction& goal, Layers layers) {
  const Answer answer = formula.search.solve_near(with_layers(goal, layers),
                                                  std::min(budget_, limits::kQuestionSteps));
  budget_ -= std::min(budget_, formula.search.work());
  if (answer == Answer::Undecided) {
    // Give up on later queries too, because they would have to search the same hard clauses.
    budget_ = 0;
    ran_out_ = true;
  }
  return answer;
}

std::optional<std::vector<int>> Neighbourhood::explain(const Conjunction& goal, Layers layers,
                                                       const std::set<int>& muted) {
  if (solve(goal, layers) != Answer::Impossible) return std::nullopt;
  if (!core_finder_) core_finder_.emplace(formula.search.clauses(), budget_);
  std::vector<int> causes;
  for (int number = 0; number < std::ssize(formula.causes()); ++number) {
    if ((formula.cause(number).layer & layers) != 0 && !muted.contains(number))
      causes.push_back(number);
  }
  // Order the causes by how well they explain: constraints, then variants' definitions, then lists
  // of versions. The core finder drops the last causes if it can.
  std::ranges::stable_sort(causes, {}, [&](int number) {
    const Cause& cause = formula.cause(number);
    const bool is_of_dependency = cause.layer == kDependencyConstraints && !cause.variant().empty();
    return std::tuple(cause.layer == kDeclaredVersions, is_of_dependency, cause.variant());
  });
  auto core = core_finder_->explain(with_layers(goal, layers), std::move(causes));
  ran_out_ = ran_out_ || core_finder_->ran_out();
  return core;
}

}  // namespace spacklint::solve
