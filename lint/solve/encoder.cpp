#include "lint/solve/encoder.h"

#include "lint/base/strings.h"
#include "lint/solve/variants.h"

namespace spacklint::solve {

Literal Choice::is(Formula& formula, int scope, std::string_view name) {
  const auto [entry, is_new] = names_.try_emplace(name);
  if (!is_new) return entry->second;
  entry->second = formula.choice(scope, Rank::Other, false);
  for (const auto& [other, literal] : names_) {
    if (other != name) formula.require({entry->second, literal}, {});
  }
  return entry->second;
}

Encoder::Encoder(bool lenient) : formula(*this), is_lenient(lenient) {
  static const std::size_t usual =
      std::ranges::find(target_names(), "x86_64_v3") - target_names().begin();
  usual_target = usual;
}

void Encoder::add_hosts(int scope, bool has_cray) {
  if (!hosts_.empty()) return;
  std::vector<std::string_view> names = platform_names();
  if (has_cray) names.emplace_back("cray");
  Literals platforms;
  for (const std::string_view name : names)
    platforms.push_back(platforms_[name] = formula.choice(scope, Rank::Slot, true));
  for (const Host& host : kHosts) {
    hosts_.push_back(formula.choice(scope, Rank::Other, true));
    // A host excludes only the platforms of the other hosts. A platform on which no recipe was
    // evaluated may go with any host.
    for (const Host& other : kHosts) {
      if (other.platform != host.platform)
        formula.require({hosts_.back(), platforms_[other.platform]}, {});
    }
  }
  if (!is_lenient) formula.require({}, platforms);
  formula.at_most_one(kTrue, platforms);
  formula.require({}, hosts_);
  formula.at_most_one(kTrue, hosts_);
}

Literal Encoder::on_hosts(HostSet hosts) {
  if (hosts == kEveryHost) return kTrue;
  add_hosts(Formula::kNoScope, true);
  Literals members;
  for (std::size_t i = 0; i < hosts_.size(); ++i) {
    if ((hosts >> i & 1U) != 0) members.push_back(hosts_[i]);
  }
  return formula.any_of(std::move(members));
}

Literal Encoder::has_setting(Node& node, const Setting& setting) {
  if (setting.kind >= Setting::Kind::Flags) return unknown(node);
  if (setting.value == "*") return kTrue;
  if (setting.kind == Setting::Kind::Platform) {
    add_hosts(Formula::kNoScope, true);
    const auto found = platforms_.find(setting.value);
    return found != platforms_.end() ? found->second : is_lenient ? unknown(node) : -kTrue;
  }
  if (!node.is_built()) return unknown(node);
  if (setting.kind == Setting::Kind::Os) return node.system.is(formula, node.scope, setting.value);
  const auto targets = targets_in(setting.value);
  if (!targets) return unknown(node);
  // Each set of targets gets an independent literal here. The subclasses relate these literals
  // later, when they know all the sets.
  for (const auto& [set, literal] : node.targets) {
    if (set == *targets) return literal;
  }
  return node.targets
      .emplace_back(*targets, formula.choice(node.scope, Rank::Other, (*targets)[usual_target]))
      .second;
}

void Encoder::add_variant(Node& node, const VariantConstraint& variant, Conjunction& all) {
  using Form = VariantConstraint::Form;
  if (variant.propagates) {
    all.push_back(unknown(node));
    return;
  }
  if (variant.is_boolean())
    all.push_back(
        has_value(*this, node, variant.name, variant.form == Form::Enabled ? "True" : "False"));
  for (const std::string& value : variant.values)
    all.push_back(has_value(*this, node, variant.name, value));
  // Spack's solver ignores an `a=*`, but in a method that spec tests whether the variant exists.
  if (variant.form == Form::Present && is_lenient)
    all.push_back(variant_of(*this, node, variant.name).exists);
  if (variant.form != Form::Exactly) return;
  const VariantState& state = variant_of(*this, node, variant.name);
  if (state.is_open) all.push_back(unknown(node));
  for (const auto& [value, literal] : state.values) {
    if (!contains(all, literal)) all.push_back(-literal);
  }
}

Conjunction Encoder::own_literals(Node& node, const Spec& spec) {
  Conjunction all;
  if (spec.versions.has_git_ref() || (is_lenient && spec.versions.matches_nothing())) {
    all = {unknown(node)};
  } else if (spec.versions.is_constrained() && !spec.versions.matches_everything()) {
    all = node.version.within(spec.versions);
    all.push_back(node.has_version);
    all.erase_if([](Literal literal) { return literal == kTrue; });
  }
  for (const VariantConstraint& variant : spec.variants) add_variant(node, variant, all);
  for (const Setting& setting : spec.settings) all.push_back(has_setting(node, setting));
  return all;
}

Conjunction Encoder::holds(Node& node, const Spec& spec) {
  if (const Span* known = known_specs_.find({&node, &spec}))
    return Conjunction(std::span(known_literals_).subspan(known->begin, known->size()));
  const bool is_about_it = spec.name.empty() || spec.name == node.package.name;
  Conjunction all = is_about_it ? own_literals(node, spec) : Conjunction{unknown(node)};
  for (const Spec& dependency : spec.dependencies) {
    if (is_about_it) all.append(has_dependency(node, dependency));
  }
  if (is_lenient) {
    known_specs_[{&node, &spec}] =
        Span::of(known_literals_.size(), known_literals_.size() + all.size());
    known_literals_.insert(known_literals_.end(), all.begin(), all.end());
  }
  return all;
}

Conjunction Encoder::holds(Node& node, const SpecText& text) {
  return text.spec() != nullptr ? holds(node, *text.spec()) : Conjunction{unknown(node)};
}

Conjunction Encoder::holds(Node& node, const When& when) {
  Conjunction all;
  if (when.partly_unknown) all.push_back(unknown(node));
  for (const SpecText& part : when.parts) all.append(holds(node, part));
  return all;
}

Conjunction Encoder::applies(Node& node, const Directive& directive) {
  Conjunction all = holds(node, directive.when);
  if (directive.hosts != kEveryHost) all.push_back(on_hosts(directive.hosts));
  if (!directive.certain) all.push_back(unknown(node));
  return all;
}

void Encoder::add_conflict(Node& node, const ConflictDirective& conflict) {
  Conjunction forbidden = applies(node, conflict);
  forbidden.push_back(node.present);
  forbidden.append(holds(node, conflict.spec));
  formula.require(forbidden, {}, add_cause(node, Cause::Kind::Conflict, &conflict));
}

void Encoder::add_requirement(Node& node, const RequirementDirective& requirement,
                              const std::function<void(const Spec&, const Conjunction&)>& chosen) {
  Conjunction conditions = applies(node, requirement);
  conditions.push_back(node.present);
  const Literal active = formula.all_of(std::move(conditions));
  Literals alternatives;
  Literals exclusive;
  for (const SpecText& text : requirement.alternatives) {
    const Literal met = alternatives.push_back(formula.all_of(holds(node, text)));
    // Make the search decide `met`. A literal about an absent node would stay unassigned, and the
    // requirement would then look satisfied.
    formula.prefer(node.scope, Rank::Last, -met);
    if (text.spec() == nullptr) continue;
    if (chosen) chosen(*text.spec(), {active, met});
    // Spack may not count an alternative with a `%x` even though it holds, so such an alternative
    // is exempt from "exactly one".
    if (std::ranges::none_of(text.spec()->dependencies, &Spec::direct)) exclusive.push_back(met);
  }
  const int required = add_cause(node, Cause::Kind::Requirement, &requirement);
  formula.require(std::span(&active, 1), alternatives, required);
  if (requirement.exactly_one) formula.at_most_one(active, exclusive, required);
}

void Encoder::encode_soon(std::function<void()> encode) {
  constexpr int kMostNesting = 32;
  if (nesting_ == kMostNesting) return postponed_.push_back(std::move(encode));
  ++nesting_;
  encode();
  for (; nesting_ == 1 && !postponed_.empty(); postponed_.pop_front()) postponed_.front()();
  --nesting_;
}

}  // namespace spacklint::solve
