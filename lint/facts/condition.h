#pragma once

#include <algorithm>
#include <cstdint>

#include "lint/methods/method_uses.h"

/// The one reading of a `when=` that needs no solver: whether it holds for a build of which some
/// things are known. The solver's encoder, in lint/solve, answers for all builds at once.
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
  /// Whether a method's test passes, and whether its guard does. A null guard always passes.
  Truth meets(const SpecUse& test) const;
  Truth meets(const python::Guard* guard, const MethodUses& methods) const;

 protected:
  /// The hosts on which the build may be.
  virtual HostSet hosts() const { return kEveryHost; }
  /// `versions` has no git ref.
  virtual Truth has_version_in(const VersionList& /*versions*/) const { return Truth::Maybe; }
  virtual Truth has_variant(const VariantConstraint& /*variant*/) const { return Truth::Maybe; }
  /// This one knows the platform if all `hosts` have the same.
  virtual Truth has_setting(const Setting& setting) const;
  virtual Truth has_dependency(const Spec& /*dependency*/) const { return Truth::Maybe; }

  const Outline* package_;
};

/// A method's test as a condition on the spec that it asks: `.value == "x"` is `name=x`. It is null
/// if no spec says the same. `package` is the recipe of the method.
const Spec* condition_of(const SpecUse& test, const Outline& package);

/// The package's own versions for which the condition may hold.
VersionList versions_where(const When& when);

/// Whether every build that matches `given` matches `asked`.
bool surely_satisfies(const SpecText& given, const SpecText& asked);

/// Whether `wider` is declared, and its condition holds, wherever that is so of `narrower`. It goes
/// by the conditions' parts one by one, and so may miss a case.
bool applies_wherever(const Directive& wider, const Directive& narrower);

/// Whether `other` adds nothing to a recipe that has `one`. These too may miss a case.
bool implies(const DependencyDirective& one, const DependencyDirective& other);
bool implies(const ConflictDirective& one, const ConflictDirective& other);

/// Whether the spec, or a part of the condition, asks for more than versions.
bool asks_beside_versions(const Spec& spec);
bool asks_beside_versions(const When& when);

}  // namespace spacklint
