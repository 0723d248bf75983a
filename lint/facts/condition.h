#pragma once

#include <algorithm>
#include <cstdint>

#include "lint/methods/method_uses.h"

/// Evaluates a `when=` without a solver, for one build of which only some things are known. All
/// such evaluation belongs here. The solver's encoder, in lint/solve, answers for all builds at
/// once.
namespace spacklint {

enum class Truth : std::uint8_t { No, Maybe, Yes };

constexpr Truth truth_of(bool holds) { return holds ? Truth::Yes : Truth::No; }
constexpr Truth both(Truth one, Truth other) { return std::min(one, other); }
constexpr Truth either(Truth one, Truth other) { return std::max(one, other); }
constexpr Truth opposite(Truth truth) {
  return truth == Truth::Maybe ? truth : truth_of(truth == Truth::No);
}

/// What is known of one build of a package. A subclass overrides the tests that it can answer.
class Circumstances {
 public:
  explicit Circumstances(const Outline& package) : package_(&package) {}
  virtual ~Circumstances() = default;

  virtual Truth meets(const Spec& spec) const;
  Truth meets(const SpecText& text) const;
  Truth meets(const When& when) const;
  /// Whether the directive is declared on the build's host, and its condition holds.
  Truth applies(const Directive& directive) const;
  /// Whether a method's test of a spec passes, or whether a guard made of such tests does. A null
  /// guard always passes.
  Truth meets(const SpecUse& test) const;
  Truth meets(const python::Guard* guard, const MethodUses& methods) const;

 protected:
  /// The hosts on which the build may be.
  virtual HostSet hosts() const { return kEveryHost; }
  /// Whether the build's version is in `versions`, which never has a git ref.
  virtual Truth has_version_in(const VersionList& /*versions*/) const { return Truth::Maybe; }
  virtual Truth has_variant(const VariantConstraint& /*variant*/) const { return Truth::Maybe; }
  /// Whether the build has the setting. The default implementation can decide only a `platform=`,
  /// from `hosts()`.
  virtual Truth has_setting(const Setting& setting) const;
  virtual Truth has_dependency(const Spec& /*dependency*/) const { return Truth::Maybe; }

  const Outline* package_;
};

/// Translates a method's test into an equivalent spec: `.value == "x"` becomes `name=x`, for
/// example. Returns null if no spec says the same. `package` is the recipe that has the method.
const Spec* condition_of(const SpecUse& test, const Outline& package);

/// The package's own versions for which the condition may hold.
VersionList versions_where(const When& when);

/// Whether every build that matches `given` matches `asked`.
bool surely_satisfies(const SpecText& given, const SpecText& asked);

/// Whether `wider` applies to every build that `narrower` applies to. It compares the conditions'
/// parts one by one, and so may return false although that is so.
bool applies_wherever(const Directive& wider, const Directive& narrower);

/// Whether `other` is redundant in a recipe that has `one`. Both overloads may return false for a
/// directive that is in fact redundant.
bool implies(const DependencyDirective& one, const DependencyDirective& other);
bool implies(const ConflictDirective& one, const ConflictDirective& other);

/// Whether the spec, or a part of the condition, asks for more than versions.
bool asks_beside_versions(const Spec& spec);
bool asks_beside_versions(const When& when);

}  // namespace spacklint
