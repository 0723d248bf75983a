#include "lint/logic/atoms.h"

#include "lint/base/strings.h"

namespace spacklint::logic {
namespace {

constexpr std::size_t kUsualLiterals = 6;

void append(Conjunction& all, const Conjunction& more) {
  all.insert(all.end(), more.begin(), more.end());
}

}  // namespace

Atoms::Atoms(Cnf& cnf, const Recipe& root, RecipeOf recipe_of, IsVirtual is_virtual)
    : cnf_(cnf), recipe_of_(std::move(recipe_of)), is_virtual_(std::move(is_virtual)) {
  nodes_.push_back({root.name, kTrue, &root});
}

Node& Atoms::node(std::string_view name, Relation relation) {
  Node*& found = by_name_[{name, relation}];
  if (found == nullptr) {
    const Recipe* recipe = relation == Relation::Dependency ? recipe_of_(name) : nullptr;
    found = &nodes_.emplace_back(Node{name, cnf_.fresh(), recipe});
  }
  return *found;
}

void Atoms::add_variant(Node& node, const VariantConstraint& variant, Conjunction& all) {
  using Form = VariantConstraint::Form;
  if (variant.propagates || variant.form == Form::Exactly) all.push_back(cnf_.fresh());
  if (variant.propagates) return;
  VariantModel& model = node.variant(variant.name);
  if (variant.form == Form::Present) all.push_back(model.exists(cnf_));
  if (variant.is_boolean())
    all.push_back(model.has_value(cnf_, variant.form == Form::Enabled ? "True" : "False"));
  for (const std::string& value : variant.values) all.push_back(model.has_value(cnf_, value));
}

Literal Atoms::setting(Node& node, const Setting& setting) {
  if (setting.kind < Setting::Kind::Flags && setting.value == "*") return kTrue;
  if (setting.kind == Setting::Kind::Platform) return platform_.is(cnf_, setting.value);
  if (setting.kind == Setting::Kind::Os) return node.os.is(cnf_, setting.value);
  const auto targets =
      setting.kind == Setting::Kind::Target ? targets_in(setting.value) : std::nullopt;
  return targets ? node.target.is_in(cnf_, *targets) : cnf_.fresh();
}

void Atoms::add_dependency(const Spec& dependency, Conjunction& all) {
  if (dependency.name.empty() || dependency.conditional_edge || dependency.name == root().name) {
    all.push_back(cnf_.fresh());
    return;
  }
  Node& other =
      node(dependency.name, dependency.direct ? Relation::Compiler : Relation::Dependency);
  all.push_back(other.present);
  for (const std::string& provided : dependency.virtuals)
    all.push_back(providers_[{provided, dependency.direct}].is(cnf_, dependency.name));
  // A provider supplies a whole range of a virtual's versions at once.
  if (dependency.versions.is_constrained() && is_virtual_(dependency.name)) {
    const auto [entry, is_new] = other.known_specs.try_emplace(&dependency);
    if (is_new) entry->second = {cnf_.fresh()};
  }
  append(all, satisfies(other, dependency));
}

const Conjunction& Atoms::satisfies(Node& node, const Spec& spec) {
  if (const auto found = node.known_specs.find(&spec); found != node.known_specs.end())
    return found->second;
  Conjunction all;
  all.reserve(kUsualLiterals);
  if (!spec.name.empty() && spec.name != node.name) {
    all.push_back(cnf_.fresh());
    return node.known_specs[&spec] = std::move(all);
  }
  if (spec.versions.is_constrained()) {
    const bool is_plain = !spec.versions.has_git_ref() && !spec.versions.matches_nothing();
    all.push_back(is_plain ? node.version.is_in(cnf_, spec.versions) : cnf_.fresh());
  }
  for (const VariantConstraint& variant : spec.variants) add_variant(node, variant, all);
  for (const Setting& each : spec.settings) all.push_back(setting(node, each));
  for (const Spec& dependency : spec.dependencies) {
    if (&node == &root()) {
      add_dependency(dependency, all);
    } else {
      all.push_back(cnf_.fresh());
    }
  }
  return node.known_specs[&spec] = std::move(all);
}

void Atoms::add_spec(Node& node, const SpecText& text, Conjunction& all) {
  if (text.spec() != nullptr) {
    append(all, satisfies(node, *text.spec()));
  } else {
    all.push_back(cnf_.fresh());
  }
}

Conjunction Atoms::satisfies(Node& node, const SpecText& text) {
  Conjunction all;
  add_spec(node, text, all);
  return all;
}

Conjunction Atoms::condition(Node& node, const When& when) {
  Conjunction all;
  all.reserve(kUsualLiterals);
  if (when.partly_unknown) all.push_back(cnf_.fresh());
  for (const SpecText& part : when.parts) add_spec(node, part, all);
  return all;
}

Conjunction Atoms::applies(Node& node, const Directive& directive) {
  Conjunction all = condition(node, directive.when);
  if (directive.hosts != kEveryHost) all.push_back(on_hosts(directive.hosts));
  if (!directive.certain) all.push_back(cnf_.fresh());
  return all;
}

Literal Atoms::on_hosts(HostSet hosts) {
  while (hosts_.size() < kHosts.size()) hosts_.push_back(cnf_.fresh());
  std::vector<Literal> members;
  for (std::size_t i = 0; i < kHosts.size(); ++i) {
    if ((hosts >> i & 1U) != 0) members.push_back(hosts_[i]);
  }
  return cnf_.any_of(std::move(members));
}

void Atoms::finish() {
  std::vector<Literal> compilers;
  for (const auto& [key, node] : by_name_) {
    if (key.second == Relation::Compiler) compilers.push_back(node->present);
  }
  // Since Spack 1.0, each language may have a compiler of its own.
  if (root().recipe->dialect != Dialect::Current) cnf_.at_most_one(kTrue, compilers);
  for (const Node& node : nodes_) {
    node.version.finish(cnf_);
    node.target.finish(cnf_);
    node.os.finish(cnf_);
    for (const auto& [name, variant] : node.variants)
      variant.finish(cnf_, node.present, &node == &root() ? kDefinitions : kDependencyLimits);
  }
  for (const auto& [key, choice] : providers_) choice.finish(cnf_);
  platform_.finish(cnf_);
  if (hosts_.empty()) return;
  cnf_.require({}, hosts_);
  cnf_.at_most_one(kTrue, hosts_);
  for (const auto& [platform, literal] : platform_.names()) {
    std::vector<Literal> matching;
    for (std::size_t i = 0; i < kHosts.size(); ++i) {
      if (kHosts[i].platform == platform) matching.push_back(hosts_[i]);
    }
    if (!matching.empty()) cnf_.require(std::span(&literal, 1), matching);
  }
}

}  // namespace spacklint::logic
