#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lint/source/source_file.h"
#include "lint/spec/version_list.h"

namespace spacklint {

/// A spec's constraint on one variant: `+a`, `~a`, `a=b,c`, `a:=b,c` or `a=*`. Its spans are
/// offsets into the spec's text.
struct VariantConstraint {
  enum class Form : std::uint8_t { Enabled, Disabled, Contains, Exactly, Present };

  std::string name;
  /// The values as they are written. The list is empty unless the form is `Contains` or `Exactly`.
  std::vector<std::string> values;
  Form form = Form::Enabled;
  /// Whether it is written `++a` or `a==b`, which propagates to dependencies. Such a constraint
  /// also holds for a package that lacks the variant.
  bool propagates = false;
  Span span;
  Span name_span;
  Span value_span;

  bool is_boolean() const { return form == Form::Enabled || form == Form::Disabled; }
  /// The span of `values[index]` in the spec's text.
  Span span_of_value(std::size_t index) const;
};

/// A `key=value` of a spec that is not a variant, such as `target=` or `cflags=`.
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
  /// The package's name, which is empty for an anonymous spec. After `%`, an old compiler name is
  /// replaced by the name of its package.
  std::string name;
  std::vector<VariantConstraint> variants;
  std::vector<Setting> settings;
  /// The dependencies written with `%` after this node. The root also has all those written with
  /// `^`.
  std::vector<Spec> dependencies;
  [[no_unique_address]] VersionList versions;

  bool has_namespace = false;
  /// Whether this node is a direct dependency, written with `%` and not with `^`.
  bool direct = false;
  /// Whether the edge to this node has `[when=...]`, so that the spec may hold without this
  /// dependency.
  bool conditional_edge = false;
  /// Whether the edge to this node has `[deptypes=...]`.
  bool typed_edge = false;
  std::vector<std::string> virtuals;

  /// The span of the name in the spec's text, including any namespace before it.
  Span name_span;
  /// The span of the versions after the `@` in the spec's text.
  Span version_span;

  const VariantConstraint* variant(std::string_view variant_name) const;
  const Setting* setting(Setting::Kind kind) const;

  /// Whether every concrete spec that matches this one matches `other`. It compares only the two
  /// specs, and consults no recipe.
  bool satisfies(const Spec& other) const;
  /// Whether some concrete spec could match both specs. It compares only the two specs, and
  /// consults no recipe.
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
