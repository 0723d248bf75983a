#include "lint/logic/atoms.h"

#include "lint/base/strings.h"

namespace spacklint::logic {

Atoms::Atoms(Cnf& cnf, const PackageFacts& root, RecipeOf recipe_of, IsVirtual is_virtual)
    : cnf_(cnf), recipe_of_(std::move(recipe_of)), is_virtual_(std::move(is_virtual)) {
  nodes_.emplace_back(root.name, kTrue, &root);
}

Node& Atoms::node(std::string_view name, Relation relation) {
  Node*& found = by_name_[name][static_cast<std::size_t>(relation)];
  if (found == nullptr) {
    const PackageFacts* recipe = relation == Relation::Dependency ? recipe_of_(name) : nullptr;
    found = &nodes_.emplace_back(name, cnf_.fresh(), recipe);
    if (relation == Relation::Compiler) compilers_[name] = found->present;
  }
  return *found;
}

Literal Atoms::unknown() {
  ++unknown_count_;
  return cnf_.fresh();
}

void Atoms::add_variant(Node& node, const VariantConstraint& variant, Conjunction& all) {
  using Form = VariantConstraint::Form;
  if (variant.propagates || variant.form == Form::Exactly) all.push_back(unknown());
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
  return targets ? node.target.is_in(cnf_, *targets) : unknown();
}

void Atoms::add_dependency(const Spec& dependency, Conjunction& all) {
  if (dependency.name.empty() || dependency.conditional_edge || dependency.name == root().name) {
    all.push_back(unknown());
    return;
  }
  Node& other =
      node(dependency.name, dependency.direct ? Relation::Compiler : Relation::Dependency);
  all.push_back(other.present);
  for (const std::string& provided : dependency.virtuals)
    all.push_back(providers_[{provided, dependency.direct}].is(cnf_, dependency.name));
  // A provider supplies a whole range of a virtual's versions at once.
  if (dependency.versions.is_constrained() && is_virtual_(dependency.name) &&
      known_specs_.find({&other, &dependency}) == nullptr)
    remember(other, dependency, std::array{unknown()});
  add_spec(other, dependency, all);
}

void Atoms::remember(const Node& node, const Spec& spec, std::span<const Literal> literals) {
  known_specs_[{&node, &spec}] =
      Span::of(known_literals_.size(), known_literals_.size() + literals.size());
  known_literals_.append(literals);
}

void Atoms::add_spec(Node& node, const Spec& spec, Conjunction& all) {
  if (const Span* known = known_specs_.find({&node, &spec}))
    return all.append({known_literals_.begin() + known->begin, known->size()});
  const std::size_t before = all.size();
  const std::size_t unknowns_before = unknown_count_;
  add_parts(node, spec, all);
  // What is not understood must be the same variable next time. The root's specs also come up so
  // often that keeping them is quicker.
  if (unknown_count_ > unknowns_before || &node == &root())
    remember(node, spec, std::span(all).subspan(before));
}

void Atoms::add_parts(Node& node, const Spec& spec, Conjunction& all) {
  if (!spec.name.empty() && !same_text(spec.name, node.name)) {
    all.push_back(unknown());
    return;
  }
  if (spec.versions.is_constrained()) {
    const bool is_plain = !spec.versions.has_git_ref() && !spec.versions.matches_nothing();
    all.push_back(is_plain ? node.version.is_in(cnf_, spec.versions) : unknown());
  }
  for (const VariantConstraint& variant : spec.variants) add_variant(node, variant, all);
  for (const Setting& each : spec.settings) all.push_back(setting(node, each));
  for (const Spec& dependency : spec.dependencies) {
    if (&node == &root()) {
      add_dependency(dependency, all);
    } else {
      all.push_back(unknown());
    }
  }
}

void Atoms::add_spec(Node& node, const SpecText& text, Conjunction& all) {
  if (text.spec() != nullptr) {
    add_spec(node, *text.spec(), all);
  } else {
    all.push_back(unknown());
  }
}

Conjunction Atoms::satisfies(Node& node, const Spec& spec) {
  Conjunction all;
  add_spec(node, spec, all);
  return all;
}

Conjunction Atoms::satisfies(Node& node, const SpecText& text) {
  Conjunction all;
  add_spec(node, text, all);
  return all;
}

Conjunction Atoms::condition(Node& node, const When& when) {
  Conjunction all;
  if (when.partly_unknown) all.push_back(unknown());
  for (const SpecText& part : when.parts) add_spec(node, part, all);
  return all;
}

Conjunction Atoms::applies(Node& node, const Directive& directive) {
  Conjunction all = condition(node, directive.when);
  if (directive.hosts != kEveryHost) all.push_back(on_hosts(directive.hosts));
  if (!directive.certain) all.push_back(unknown());
  return all;
}

Literal Atoms::on_hosts(HostSet hosts) {
  while (hosts_.size() < kHosts.size()) hosts_.push_back(cnf_.fresh());
  Conjunction members;
  for (std::size_t i = 0; i < kHosts.size(); ++i) {
    if ((hosts >> i & 1U) != 0) members.push_back(hosts_[i]);
  }
  return cnf_.any_of(members);
}

void Atoms::finish() {
  Conjunction compilers;
  for (const auto& [name, present] : compilers_) compilers.push_back(present);
  // Since Spack 1.0, each language may have a compiler of its own.
  if (root().recipe->dialect != Dialect::Current) cnf_.at_most_one(kTrue, compilers);
  for (Node& node : nodes_) {
    node.version.finish(cnf_);
    node.target.finish(cnf_);
    node.os.finish(cnf_);
    for (auto& [name, variant] : node.variants)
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
