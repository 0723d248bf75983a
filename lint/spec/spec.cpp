#include "lint/spec/spec.h"

#include <algorithm>

#include "lint/base/strings.h"
#include "lint/spec/architecture.h"

namespace spacklint {
namespace {

using Form = VariantConstraint::Form;

bool includes_all(const VariantConstraint& outer, const VariantConstraint& inner) {
  return std::all_of(inner.values.begin(), inner.values.end(),
                     [&](const std::string& value) { return contains(outer.values, value); });
}

bool variant_satisfies(const VariantConstraint& a, const VariantConstraint& b) {
  if (b.form == Form::Present) return true;
  if (b.form == Form::Contains) return includes_all(a, b);
  return a.form == b.form && includes_all(a, b) && includes_all(b, a);
}

bool variant_intersects(const VariantConstraint& a, const VariantConstraint& b) {
  const auto is_open = [](Form form) { return form == Form::Contains || form == Form::Present; };
  if (!is_open(a.form)) return variant_satisfies(a, b);
  return is_open(b.form) || variant_satisfies(b, a);
}

bool settings_agree(const Setting& a, const Setting& b) {
  if (a.value == b.value || a.value == "*" || b.value == "*") return true;
  if (a.kind != Setting::Kind::Target) return false;
  const auto mine = targets_in(a.value);
  const auto theirs = targets_in(b.value);
  return mine && theirs && (*mine & *theirs).any();
}

const Setting* same_setting(const Spec& spec, const Setting& wanted) {
  for (const Setting& setting : spec.settings) {
    if (setting.kind == wanted.kind && setting.key == wanted.key) return &setting;
  }
  return nullptr;
}

bool names_differ(const Spec& a, const Spec& b) {
  return !a.name.empty() && !b.name.empty() && a.name != b.name;
}

}  // namespace

Span VariantConstraint::span_of_value(std::size_t index) const {
  std::size_t begin = value_span.begin;
  for (std::size_t i = 0; i < index; ++i) begin += values[i].size() + 1;
  return Span::of(begin, begin + values[index].size());
}

const VariantConstraint* Spec::variant(std::string_view variant_name) const {
  for (const VariantConstraint& constraint : variants) {
    if (constraint.name == variant_name) return &constraint;
  }
  return nullptr;
}

const Setting* Spec::setting(Setting::Kind kind) const {
  for (const Setting& candidate : settings) {
    if (candidate.kind == kind) return &candidate;
  }
  return nullptr;
}

bool Spec::satisfies(const Spec& other) const {
  if (names_differ(*this, other) || !versions.satisfies(other.versions)) return false;
  for (const VariantConstraint& wanted : other.variants) {
    const VariantConstraint* mine = variant(wanted.name);
    if (mine != nullptr ? !variant_satisfies(*mine, wanted) : !wanted.propagates) return false;
  }
  for (const Setting& wanted : other.settings) {
    // Spack takes overlapping target ranges as satisfying each other.
    const Setting* mine = same_setting(*this, wanted);
    if (mine == nullptr || !settings_agree(*mine, wanted)) return false;
  }
  return std::all_of(other.dependencies.begin(), other.dependencies.end(), [&](const Spec& wanted) {
    return std::any_of(dependencies.begin(), dependencies.end(), [&](const Spec& mine) {
      return (mine.direct || !wanted.direct) && mine.satisfies(wanted);
    });
  });
}

bool Spec::intersects(const Spec& other) const {
  if (names_differ(*this, other) || !versions.intersects(other.versions)) return false;
  for (const VariantConstraint& theirs : other.variants) {
    const VariantConstraint* mine = variant(theirs.name);
    if (mine != nullptr && !variant_intersects(*mine, theirs)) return false;
  }
  for (const Setting& theirs : other.settings) {
    const Setting* mine = same_setting(*this, theirs);
    if (mine != nullptr && theirs.kind < Setting::Kind::Flags && !settings_agree(*mine, theirs)) {
      return false;
    }
  }
  for (const Spec& theirs : other.dependencies) {
    for (const Spec& mine : dependencies) {
      if (mine.name == theirs.name && !mine.intersects(theirs)) return false;
    }
  }
  return true;
}

bool is_reserved_variant_name(std::string_view name) {
  return is_one_of(name, {"arch", "architecture", "branch", "commit", "dev_path", "namespace",
                          "operating_system", "os", "patches", "platform", "ref", "tag", "target"});
}

}  // namespace spacklint
