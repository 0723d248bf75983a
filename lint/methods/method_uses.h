#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lint/methods/build_steps.h"
#include "lint/methods/method_entry.h"
#include "lint/python/faults.h"
#include "lint/python/heap.h"
#include "lint/recipe/recipe.h"

namespace spacklint {

/// Whose spec a method is querying: the package's own, a dependency's, or an unknown one.
struct Receiver {
  enum class Kind : std::uint8_t { Own, Dependency, Unknown };
  Kind kind = Kind::Unknown;
  /// For a dependency, the name it was looked up by, which may be a virtual's.
  std::string_view name;

  bool is_own() const { return kind == Kind::Own; }
  bool operator==(const Receiver&) const = default;
};

/// Something that a method asks of a spec.
struct SpecUse {
  enum class Kind : std::uint8_t {
    /// The test `text in spec`.
    Contains,
    /// The test `spec.satisfies(text)`.
    Satisfies,
    /// `@when(text)`, or the `when=` of `@run_before` or `@run_after`.
    Decorator,
    /// The look-up of a dependency, `spec[text]`.
    Lookup,
    /// A read of a dependency's libraries, `spec["x"].libs`.
    Libraries,
    /// `spec.variants[variant]`, or a helper such as `define_from_variant`. These raise if the spec
    /// lacks the variant.
    Variant,
    /// `variant in spec.variants` or `spec.variants.get(variant)`, which do not raise if the spec
    /// lacks the variant.
    HasVariant,
    /// `spec.variants[variant].value == text`.
    ValueEquals,
    /// `text in spec.variants[variant].value`.
    ValueContains,
    /// `if spec.variants[variant].value`.
    ValueAsTest,
    /// `if spec.variants[variant]`, with no `.value`.
    VariantAsTest,
    /// `spec.variants[variant] == text`, with no `.value`.
    VariantEquals,
    /// A member called `text` that specs do not have.
    UnknownMember,
    /// `name == text` in `flag_handler`.
    FlagName,
  };

  Kind kind = Kind::Contains;
  Receiver receiver;
  const Text* text = nullptr;
  const Text* variant = nullptr;
  /// `text` parsed as a spec, for the kinds `Contains`, `Satisfies` and `Decorator`. Otherwise
  /// null.
  const ParsedSpec* parsed = nullptr;
  /// The place of the expression that queries the spec.
  Place site;
  /// The condition under which the use is reached, or null if it always is. Each `Test` in the
  /// condition is an index into `MethodUses::uses`.
  const python::Guard* guard = nullptr;
  /// Whether the use is inside a `try` that has a handler.
  bool caught = false;
  /// Whether the string that names the variant also names a build option, as in
  /// `with_or_without("mpi")`.
  bool names_an_option = false;
  /// Whether one of Spack's helpers, such as `define_from_variant`, reads the variant. Those allow
  /// for a conditional variant that the spec lacks.
  bool is_by_helper = false;
  /// Whether the use is not written in the code, but stands for one possible value of an
  /// expression, or for a test that one of Spack's helpers makes. Its guard may then never hold.
  bool is_implied = false;
  const MethodEntry* entry = nullptr;

  Reach reach() const { return {entry, guard, caught}; }
  const Spec* spec() const { return parsed != nullptr && parsed->spec ? &*parsed->spec : nullptr; }
};

/// A directive that is called from a method.
struct LateDirective {
  std::string_view name;
  Place call;
};

struct MethodFault {
  /// The exception, with its `subject` cleared, since that object does not outlive the evaluation.
  python::Raise raise;
  Reach reach;
  /// Whether the exception is about `self`, which is the package or a builder.
  bool is_of_self = false;
};

struct MethodMistake {
  python::Mistake mistake;
  Reach reach;
};

/// A place where two strings are joined, of which the second may begin with a flag.
struct Seam {
  python::Value left;
  python::Value right;
  /// The place of the second string, `right`.
  Place place;
  Reach reach;
};

/// A global such as `make`, or a compiler, that a method uses and that only a direct dependency
/// provides.
struct BuildNeed {
  enum class Kind : std::uint8_t { Language, Global };
  Kind kind = Kind::Global;
  /// The global, such as `make`, or the language. Empty if any language will do.
  std::string_view name;
  Place place;
  Reach reach;
};

/// What the methods in a recipe's own file do with specs, and what is wrong in them. An expression
/// that is reached in several ways, as in a loop or a helper, has a use for each. Each list is in
/// the order of the evaluation.
struct MethodUses {
  std::vector<SpecUse> uses;
  std::vector<LateDirective> directives;
  std::vector<MethodFault> faults;
  std::vector<MethodMistake> mistakes;
  std::vector<BuildNeed> needs;
  std::vector<Seam> seams;
  BuildSteps steps;
  std::deque<MethodEntry> entries;
  /// The problem to report if a limit stopped the analysis. Otherwise it is unset.
  std::optional<LoadProblem> problem;
  std::unique_ptr<python::Heap> heap;
};

MethodUses find_method_uses(const Recipe& recipe);

}  // namespace spacklint
