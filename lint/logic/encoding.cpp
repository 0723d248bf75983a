#include "lint/logic/encoding.h"

#include <algorithm>
#include <utility>

#include "lint/recipe/module.h"

namespace spacklint::logic {
namespace {

bool declares_one_of(const PackageFacts& recipe, const VersionList& versions) {
  const auto is_among = [&](const auto* declared) { return versions.contains(declared->version); };
  return recipe.expects_other_versions() ||
         (recipe.has_git_version ? std::ranges::any_of(recipe.versions, is_among)
                                 : recipe.has_version_in(versions));
}

/// Tests are off unless asked for.
bool counts(const DependencyDirective* dependency) {
  return dependency->certain && dependency->types != kTest;
}

bool names_variants(const Spec& spec) { return !spec.variants.empty(); }
bool names_dependencies(const Spec& spec) { return !spec.dependencies.empty(); }

}  // namespace

template <typename Test>
bool Encoding::Waiting::any_spec(Test test) const {
  const auto passes = [&](const SpecText& text) {
    return text.spec() != nullptr && test(*text.spec());
  };
  return std::any_of(directive->when.parts.begin(), directive->when.parts.end(), passes) ||
         (conflict != nullptr && passes(conflict->spec)) ||
         (requirement != nullptr &&
          std::any_of(requirement->alternatives.begin(), requirement->alternatives.end(), passes));
}

template <typename Visit>
void Encoding::for_each_limit(const PackageFacts& recipe, Visit visit) {
  for (const auto* conflict : recipe.conflicts) visit({conflict, conflict});
  for (const auto* requirement : recipe.requirements) visit({requirement, nullptr, requirement});
}

Encoding::Encoding(const PackageFacts& recipe, const Index& index, Effort effort)
    : recipe_(recipe),
      index_(index),
      effort_(effort),
      atoms_(
          cnf_, recipe,
          [this](std::string_view name) {
            const Outline::Edge* edge = recipe_.edge_to(name);
            return edge != nullptr && is_needed(*edge) ? recipe_of_dependency(name) : nullptr;
          },
          [this](std::string_view name) { return index_.is_virtual(name); }) {
  unqueued_.reserve(recipe.edges.size());
  for (const Outline::Edge& edge : recipe.edges) {
    if (is_needed(edge)) unqueued_.push_back(&edge);
  }
}

bool Encoding::is_needed(const Outline::Edge& edge) const {
  return effort_ != Effort::Least && !edge.name.empty() && !same_text(edge.name, recipe_.name) &&
         std::ranges::any_of(edge.lines, counts);
}

const PackageFacts* Encoding::recipe_of_dependency(std::string_view name) const {
  const PackageFacts* found = index_.facts(name);
  return found != nullptr && !found->problem && !found->is_virtual ? found : nullptr;
}

bool Encoding::can_clash(const Outline::Edge& edge) const {
  const VersionList* common = nullptr;
  VersionList shared;
  bool is_platform_specific = false;
  for (const DependencyDirective* dependency : edge.lines) {
    if (!counts(dependency)) continue;
    const Spec& spec = *dependency->spec.spec();
    if (names_variants(spec) || !spec.settings.empty()) return true;
    if (spec.versions.is_constrained()) {
      common = common == nullptr ? &spec.versions : &(shared = common->intersection(spec.versions));
      if (common->matches_nothing()) return true;
    }
    is_platform_specific =
        is_platform_specific || Waiting{dependency}.any_spec([](const Spec& when) {
          return when.setting(Setting::Kind::Platform) != nullptr;
        });
  }
  if (common == nullptr) common = &shared;
  const bool is_constrained = !common->matches_everything() || is_platform_specific;
  const PackageFacts* recipe = is_constrained ? recipe_of_dependency(edge.name) : nullptr;
  if (recipe == nullptr) return false;
  return true || !declares_one_of(*recipe, *common);
}

bool Encoding::is_followed(const PackageFacts& of, const Waiting& waiting) const {
  const Directive& directive = *waiting.directive;
  if (!directive.certain || directive.when.partly_unknown) return false;
  // Nothing is known of a dependency's dependencies, so such a constraint can always be avoided.
  if (&of == &recipe_ && (effort_ == Effort::Thorough || directive.site.file == recipe_.file))
    return true;
  return !waiting.any_spec(names_dependencies) ||
         (&of == &recipe_ && !is_standard_file(*directive.site.file));
}

std::vector<Encoding::Waiting> Encoding::limits_of(const Node& node) const {
  std::vector<Waiting> all;
  if (node.recipe == nullptr || effort_ == Effort::Least) return all;
  all.reserve(node.recipe->conflicts.size() + node.recipe->requirements.size());
  for_each_limit(*node.recipe, [&](const Waiting& limit) {
    if (is_followed(*node.recipe, limit)) all.push_back(limit);
  });
  return all;
}

void Encoding::queue_dependencies() {
  const std::size_t nodes_before = std::exchange(nodes_then_, atoms_.nodes().size());
  if (nodes_before == nodes_then_) return;
  std::erase_if(unqueued_, [&](const Outline::Edge* edge) {
    if (!atoms_.has_node(edge->name) && (nodes_before > 0 || !can_clash(*edge))) return false;
    for (const DependencyDirective* dependency : edge->lines) {
      const Waiting waiting{dependency, nullptr, nullptr, dependency};
      if (counts(dependency) && is_followed(recipe_, waiting))
        queues_[0].waiting.push_back(waiting);
    }
    return true;
  });
}

bool Encoding::is_due(const Node& node, const Waiting& waiting) const {
  return (node.recipe == &recipe_ && recipe_.owns(*waiting.directive)) ||
         !waiting.any_spec(names_variants) || waiting.any_spec([&](const Spec& spec) {
           return std::any_of(spec.variants.begin(), spec.variants.end(),
                              [&](const auto& variant) { return node.uses(variant.name); });
         });
}

void Encoding::add_dependency(const DependencyDirective& dependency) {
  const Spec& spec = *dependency.spec.spec();
  if (last_needed_ == nullptr || !same_text(last_needed_->name, spec.name))
    last_needed_ = &atoms_.node(spec.name, Atoms::Relation::Dependency);
  Node& node = *last_needed_;
  // A range that matches nothing by itself is unmatched-version's to report.
  if (spec.versions.is_constrained() &&
      (node.recipe != nullptr ? !declares_one_of(*node.recipe, spec.versions)
                              : index_.is_virtual(spec.name))) {
    return;
  }
  const int cause = cnf_.add_cause({kDependsOn, &recipe_, &dependency});
  const Conjunction& applies =
      needs_.emplace_back(Need{&dependency, atoms_.applies(atoms_.root(), dependency)}).applies;
  cnf_.require(applies, std::span(&node.present, 1), cause);
  for (const Literal literal : atoms_.satisfies(node, spec))
    cnf_.require(applies, std::span(&literal, 1), cause);
}

void Encoding::add(Node& node, const Waiting& waiting) {
  if (waiting.dependency != nullptr) return add_dependency(*waiting.dependency);
  const int cause = cnf_.add_cause(
      {&node == &atoms_.root() ? kLimits : kDependencyLimits, node.recipe, waiting.directive});
  Conjunction applies = atoms_.applies(node, *waiting.directive);
  applies.push_back(node.present);
  Conjunction alternatives;
  if (waiting.conflict != nullptr) {
    applies.append(atoms_.satisfies(node, waiting.conflict->spec));
  } else {
    for (const SpecText& spec : waiting.requirement->alternatives)
      alternatives.push_back(cnf_.all_of(atoms_.satisfies(node, spec)));
    if (waiting.requirement->exactly_one && alternatives.size() > 1)
      cnf_.at_most_one(cnf_.all_of(applies), alternatives, cause);
  }
  cnf_.require(applies, alternatives, cause);
}

bool Encoding::add_those_due(Node& node, Queue& queue) {
  // Only a variant that has come into use since can change the answer for those that were tested.
  const std::size_t variants_in_use = node.variants.size();
  auto& [waiting, tested, variants_then] = queue;
  std::size_t kept = variants_then == variants_in_use ? tested : 0;
  for (const Waiting& next : std::span(waiting).subspan(kept)) {
    if (is_due(node, next)) {
      add(node, next);
    } else {
      waiting[kept++] = next;
    }
  }
  const bool added_any = kept < waiting.size();
  waiting.resize(tested = kept);
  variants_then = variants_in_use;
  return added_any;
}

void Encoding::add_constraints() {
  for (bool grew = true; grew;) {
    grew = false;
    for (std::size_t i = 0; i < atoms_.nodes().size(); ++i) {
      Node& node = atoms_.nodes()[i];
      if (i == queues_.size()) queues_.push_back({limits_of(node)});
      if (i == 0) queue_dependencies();
      for (auto& [name, variant] : node.variants) {
        if (variant.is_open()) continue;
        grew = true;
        variant.open(cnf_, [&](const VariantDirective& definition, const VariantValue* value) {
          return cnf_.all_of(value != nullptr ? atoms_.condition(node, value->when)
                                              : atoms_.applies(node, definition));
        });
      }
      grew |= add_those_due(node, queues_[i]);
    }
  }
}

void Encoding::finish() {
  add_constraints();
  atoms_.finish();
  for (const Node& node : atoms_.nodes()) {
    if (node.recipe != nullptr && node.version.is_used() && !node.recipe->expects_other_versions())
      node.version.require_declared(cnf_, *node.recipe, node.present);
  }
}

}  // namespace spacklint::logic
