#include "lint/solve/request.h"

#include <fmt/format.h>

#include <algorithm>

#include "lint/base/error.h"
#include "lint/base/strings.h"
#include "lint/base/suggest.h"
#include "lint/solve/checks.h"
#include "lint/solve/dependencies.h"
#include "lint/solve/site.h"
#include "lint/solve/variants.h"

namespace spacklint::solve {
namespace {

const Package& existing(const Catalog& catalog, std::string_view name) {
  const Package& package = catalog.package(name);
  if (package.kind != Package::Kind::Missing) return package;
  const std::string hint = did_you_mean(suggest(name, catalog.index.names()));
  throw Error(fmt::format("there is no package '{}'{}{}", name, hint.empty() ? "" : "; ", hint));
}

const Package& as_root(const Catalog& catalog, std::string_view name) {
  const Package& package = existing(catalog, name);
  if (package.kind == Package::Kind::Language)
    throw Error(fmt::format("'{}' is a language; ask about a compiler", name));
  if (package.recipe == nullptr && package.providers.empty() && !catalog.choice.lacks_repository)
    throw Error(
        fmt::format("there is no package '{}' here; name its repository with --repo", name));
  return package;
}

Proof chain_to_defect(const Catalog& catalog, const PossibleGraph& possible, unsigned jobs) {
  const Package& root = *possible.packages()[0];
  const std::vector<Defect> defects = find_defects(catalog, possible, jobs);
  const Defect* defect = defect_that_breaks(defects, root);
  return defect != nullptr ? defect->chain_from(root) : Proof();
}

Spec followed_by(const Site* site, const Spec& spec) {
  return site != nullptr ? site->followed_part(spec).spec : spec;
}

}  // namespace

Root::Root(const Catalog& packages, std::string_view name, unsigned jobs, const Site* configured)
    : catalog(packages),
      site(configured),
      package(as_root(packages, name)),
      possible(packages, {&package}, jobs),
      defect(chain_to_defect(packages, possible, jobs)) {}

Spec parse_request(std::string_view text, const SolverRules& rules) {
  ParsedSpec parsed =
      parse_spec(text, rules.compilers_are_packages ? SpecSyntax::Current : SpecSyntax::Legacy);
  if (!parsed.spec) throw Error(fmt::format("'{}' is no spec: {}", text, parsed.error->message));
  parsed.spec->for_each_node([&](const Spec& node) {
    if (node.name.empty()) throw Error(fmt::format("'{}' lacks the name of a package", text));
  });
  return std::move(*parsed.spec);
}

Request::Request(const Root& of, std::string spec_text, Allowances allowed)
    : root(of),
      text(std::move(spec_text)),
      allowances(allowed),
      spec_(followed_by(of.site, parse_request(text, of.catalog.rules))),
      graph_(of.catalog, &of.possible, of.site) {
  for (RequestPart& part : parts_of(spec_, text)) parts_.push_back(std::move(part));
  if (is_rejected_unsolved()) return;
  add_versions();
  if (const Setting* target = spec_.setting(Setting::Kind::Target)) {
    const TargetSet targets = targets_in(target->value).value_or(TargetSet());
    for (std::size_t i = targets.size(); i-- > 0 && !targets[graph_.usual_target];) {
      if (targets[i]) graph_.usual_target = i;
    }
  }
  const Package& package = graph_.package(root.package.name);
  const std::vector<Node*>& nodes = graph_.nodes_of(package);
  if (root.site != nullptr && nodes.size() > 1 && !nodes[0]->is_built() &&
      may_be_external(*nodes[0]))
    return;
  graph_.set_root(package);
  std::ranges::for_each(spec_.dependencies, [&](const Spec& each) { name_dependency(each); });
  solve();
  if (answer_ == Answer::Impossible) explain();
}

void Request::solve() {
  assumptions_.clear();
  for (const RequestPart& part : parts_)
    assumptions_.push_back(add_part(part, static_cast<int>(assumptions_.size())));
  assumptions_.append(Conjunction{graph_.allows_deprecated * (allowances.deprecated ? 1 : -1),
                                  graph_.allows_externals * (allowances.externals ? 1 : -1),
                                  graph_.is_root()});
  if (root.site != nullptr) assumptions_.push_back(-graph_.allows_unlisted);
  reserve_setters();
  answer_ = graph_.solve(assumptions_);
}

/// As Spack does, this takes a site's external for the root before it builds one.
bool Request::may_be_external(Node& external) {
  if ((root.site->rules_for(external.package).externals.empty() && !root.site->is_open()) ||
      (!std::ranges::all_of(spec_.dependencies, &Spec::direct) &&
       !root.site->has_externals_with_dependencies()))
    return false;
  graph_.set_root(external);
  solve();
  return answer_ != Answer::Impossible;
}

bool Request::is_rejected_unsolved() {
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const Spec& node = parts_[i].node();
    // Before Spack 1.0, a compiler needed no recipe.
    if (node.direct && !root.catalog.rules.compilers_are_packages) continue;
    const Package& package = existing(root.catalog, node.name);
    if (auto why = find_invalid_variant(package, node); why && proof_.empty()) {
      proof_ = {{Cause::Kind::Variant, package.name, nullptr, package.recipe->class_name,
                 *why + blame_on_percent(node, package.recipe, root.package.recipe), "", *why}};
      failing_parts_ = {i};
    }
  }
  if (proof_.empty()) proof_ = root.defect;
  return !proof_.empty();
}

/// `@=1.2` and a git ref give the package a version that its recipe need not declare.
void Request::add_versions() {
  for (const RequestPart& part : parts_) {
    const VersionList& versions = part.node().versions;
    if (versions.ranges().size() != 1 || !versions.ranges()[0].exact) continue;
    Package package = graph_.package(part.node().name);
    const VersionKey key = versions.ranges()[0].low;
    const auto next = std::ranges::lower_bound(package.releases, key, {}, &Release::key);
    if (versions.has_git_ref()) {
      package.has_other_versions = true;
    } else if (next == package.releases.end() || next->key != key) {
      const std::string_view written =
          std::string_view(text).substr(part.span.begin, part.span.size());
      package.releases.insert(next, {key, written.substr(written.find_first_not_of("@= "))});
    }
    graph_.replace(std::move(package));
  }
}

/// A `^x` stands for one node of x: a direct dependency of the root, or one in its unification set.
void Request::name_dependency(const Spec& dependency) {
  const Package& package = graph_.package(dependency.name);
  Node& top = graph_.root();
  if (dependency.direct || dependency.conditional_edge || &package == &top.package ||
      graph_.named.contains(package.name))
    return;
  Formula& formula = graph_.formula;
  const Spec by_name{.name = package.name};
  // Which provider of a virtual root has which direct dependencies is left open.
  std::vector<Option> options =
      top.is_built() ? visible(graph_, top, by_name) : std::vector<Option>();
  for (Node* node : graph_.nodes_of(package)) {
    // The two nodes of a package are alike, so the one in the root's set is taken to be the first.
    if (node->package.kind == Package::Kind::Runtime || node->is_second) continue;
    const Literal is_meant = formula.choice(top.scope, Rank::Last, false);
    formula.require({is_meant}, {node->present});
    Literals in_set;
    if (!top.is_built() || node->role != Node::Role::Virtual)
      in_set = {top.is_built() ? in_root_set(graph_, *node) : kTrue};
    for (const Option& provider : graph_.providers(*node)) {
      in_set.push_back(formula.choice(node->scope, Rank::Last, false));
      formula.require({in_set.back()}, {provider.chosen});
      formula.require({in_set.back()}, {in_root_set(graph_, *provider.node)});
    }

    formula.require(std::span(&is_meant, 1), in_set);
    options.push_back({is_meant, node});
  }
  graph_.named[package.name] = std::move(options);
}

void Request::impose_named(const Spec& dependency, Literal asked, int cause) {
  const auto named = graph_.named.find(dependency.name);
  if (named == graph_.named.end()) return;
  Literals ways;
  for (const Option& option : named->second) {
    ways.push_back(option.chosen);
    if (option.node == nullptr) continue;
    impose(graph_, *option.node, dependency, {asked, option.chosen}, cause);
    for (const std::string& name : dependency.virtuals) {
      if (!is_language(name) && option.node->role != Node::Role::Compiler)
        graph_.formula.require({asked, option.chosen}, {graph_.is_provider(*option.node, name)},
                               cause);
    }
  }
  graph_.formula.require(std::span(&asked, 1), ways, cause);
}

Literal Request::add_part(const RequestPart& part, int number) {
  const Literal asked = graph_.formula.fresh();
  const int cause = graph_.formula.add_cause({.kind = Cause::Kind::Request, .number = number});
  impose(graph_, graph_.root(), part.spec, {asked}, cause);
  for (const Spec& dependency : part.spec.dependencies) {
    if (!dependency.direct && !dependency.conditional_edge) impose_named(dependency, asked, cause);
  }
  return asked;
}

/// A search lists a sticky variant's setters once, so those of later questions need a place in
/// time.
void Request::reserve_setters() {
  Node& top = graph_.root();
  if (!top.is_built()) return;
  for (const VariantDirective* variant : top.package.recipe->variants) {
    const std::string_view name = variant->name->value;
    if (!variant->sticky || later_setters_.contains(name)) continue;
    const Literal sets = later_setters_[name] = graph_.formula.fresh();
    variant_of(graph_, top, name).setters.push_back(sets);
    assumptions_.push_back(-sets);
  }
}

void Request::explain() {
  const std::vector<Cause> causes = real_causes(graph_, assumptions_);
  if (root.site != nullptr) unfollowed_key_ = root.site->concretizer.key_that_may_undo(causes);
  if (unfollowed_key_ != nullptr) {
    answer_ = Answer::Undecided;
    return;
  }
  std::vector<const Spec*> asked;
  for (const Cause& cause : causes) {
    if (cause.kind != Cause::Kind::Request) continue;
    failing_parts_.push_back(cause.number);
    asked.push_back(&parts_[cause.number].node());
  }
  sort_unique(failing_parts_);
  proof_ = chain_of(graph_, {&graph_.root().package}, causes, asked);
}

bool Request::allows_instead(std::size_t number, std::optional<RequestPart> instead) {
  if (assumptions_.empty()) return true;
  Conjunction changed = assumptions_;
  const bool is_replaced = instead.has_value();
  changed[number] = instead ? add_part(other_parts_.emplace_back(std::move(*instead)), 0) : kTrue;
  const Spec* added = is_replaced ? &other_parts_.back().spec : nullptr;
  return graph_.solve(with_setters(std::move(changed), added)) == Answer::Possible;
}

bool Request::may_allow_too(const Spec& more, bool frees_sticky) {
  if (assumptions_.empty()) return false;
  Conjunction changed = assumptions_;
  for (const auto& [name, sets] : later_setters_) {
    if (frees_sticky) std::ranges::replace(changed, -sets, sets);
  }
  changed.append(graph_.holds(graph_.root(), more));
  return graph_.solve(with_setters(std::move(changed), &more)) != Answer::Impossible;
}

Conjunction Request::with_setters(Conjunction assumptions, const Spec* spec) const {
  for (const auto& [name, sets] : later_setters_) {
    if (spec != nullptr && spec->variant(name) != nullptr)
      std::ranges::replace(assumptions, -sets, sets);
  }
  return assumptions;
}

}  // namespace spacklint::solve
