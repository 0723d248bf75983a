#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lint/source/source_file.h"
#include "lint/spec/version_list.h"

namespace spacklint {

/// `+a`, `~a`, `a=b,c`, `a:=b,c` or `a=*`. Spans count in the spec's text.
struct VariantConstraint {
  enum class Form : std::uint8_t { Enabled, Disabled, Contains, Exactly, Present };

  std::string name;
  /// As written; empty unless the form is `Contains` or `Exactly`.
  std::vector<std::string> values;
  Form form = Form::Enabled;
  /// `++a`, `a==b`: also holds where the variant is not declared.
  bool propagates = false;
  Span span;
  Span name_span;
  Span value_span;

  bool is_boolean() const { return form == Form::Enabled || form == Form::Disabled; }
  /// Where `values[index]` stands.
  Span span_of_value(std::size_t index) const;
};

/// A `key=value` that is no variant.
struct Setting {
  /// `Reserved` is `commit=`, `patches=`, a hash and the like.
  enum class Kind : std::uint8_t { Platform, Os, Target, Flags, Reserved };

  Kind kind = Kind::Reserved;
  std::string key;
  std::string value;
  Span value_span;
};

/// An abstract spec: one node, and the dependencies written after it.
struct Spec {
  /// Empty for an anonymous spec. After `%`, an old compiler name is turned into its package's.
  std::string name;
  std::vector<VariantConstraint> variants;
  std::vector<Setting> settings;
  /// Each `^x` of the root, and each `%x` of this node.
  std::vector<Spec> dependencies;
  [[no_unique_address]] VersionList versions;

  bool has_namespace = false;
  /// Written with `%`, not `^`.
  bool direct = false;
  /// Has `[when=...]`, so it may hold without the dependency.
  bool conditional_edge = false;
  /// Has `[deptypes=...]`.
  bool typed_edge = false;
  std::vector<std::string> virtuals;

  /// With any namespace before the name.
  Span name_span;
  /// What follows the `@`.
  Span version_span;

  const VariantConstraint* variant(std::string_view variant_name) const;
  const Setting* setting(Setting::Kind kind) const;

  /// Whether every concrete spec that matches this one matches `other`. Knows no repository.
  bool satisfies(const Spec& other) const;
  /// Whether some concrete spec could match both. Knows no repository.
  bool intersects(const Spec& other) const;

  /// Calls `visit` on this node, then on every node below it.
  template <typename Visit>
  void for_each_node(Visit&& visit) const {
    visit(*this);
    for (const Spec& dependency : dependencies) dependency.for_each_node(visit);
  }
};

/// Names that Spack keeps for itself, so that no recipe may declare them as variants.
bool is_reserved_variant_name(std::string_view name);

}  // namespace spacklint
