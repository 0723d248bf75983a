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

/// Whose spec a piece of code is talking to.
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
    /// `text in spec`.
    Contains,
    /// `spec.satisfies(text)`.
    Satisfies,
    /// `@when(text)`, or the `when=` of `@run_before` or `@run_after`.
    Decorator,
    /// `spec[text]`.
    Lookup,
    /// `spec["x"].libs`.
    Libraries,
    /// `spec.variants[variant]`, `define_from_variant` and their kin, which raise if it is absent.
    Variant,
    /// `variant in spec.variants` or `spec.variants.get(variant)`, which do not.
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
  /// `text` as a spec, for the first three kinds.
  const ParsedSpec* parsed = nullptr;
  /// The expression.
  Place site;
  /// What must hold for it to be reached, or null. Each `Test` in it is the index of a use.
  const python::Guard* guard = nullptr;
  /// It stands in a `try` that has a handler.
  bool caught = false;
  /// The string that names the variant also names a build option.
  bool names_an_option = false;
  /// One of Spack's helpers reads the variant, and allows for one that has a condition.
  bool is_by_helper = false;
  /// The code does not spell it out: it stands for one alternative of a value, or for a test that
  /// one of Spack's helpers makes. Its guard may be one that never holds.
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
  /// Without its `subject`, which does not outlive the evaluation.
  python::Raise raise;
  Reach reach;
  /// The subject was the package or a builder.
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
  /// That of `right`.
  Place place;
  Reach reach;
};

/// Something that a method uses, and that only a direct dependency gives it.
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
  /// Set if a limit stopped the analysis.
  std::optional<LoadProblem> problem;
  std::unique_ptr<python::Heap> heap;
};

MethodUses find_method_uses(const Recipe& recipe);

}  // namespace spacklint
