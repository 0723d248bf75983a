#pragma once

#include <map>
#include <set>
#include <vector>

#include "lint/methods/method_uses.h"
#include "lint/solve/neighbourhood.h"

namespace spacklint {

/// The queries that the logic rules put to the encoder in lint/solve, about one package and its
/// direct dependencies.
///
/// `Questions` gets a literal for each thing that a recipe offers or tests, and `find_clashes`
/// finds those that can never hold. `ConfigurationSearch` goes the other way: it finds a
/// configuration that certainly exists, and in which a method fails. `find_clashes` may leave out
/// any constraint, and `ConfigurationSearch` assumes that whatever it does not understand prevents
/// the failure. Both therefore report only what is proved.

/// All that the logic rules ask about a recipe, as literals of one formula. The formula is the same
/// whichever rules are selected.
class Questions {
 public:
  /// One spec string in a condition, in one of the contexts in which it is evaluated.
  struct Condition {
    const Text* text;
    Place site;
    /// The literals of the enclosing conditions, followed by those of the string itself.
    solve::Conjunction with_it;
    /// How many literals at the start of `with_it` are those of the enclosing conditions.
    std::size_t literals_before = 0;
    /// For a directive, the strings of its `when` up to and including this one.
    std::span<const SpecText> outer_parts{};
    /// Set if this string is the spec of a `conflicts`.
    const SpecText* conflict = nullptr;
    /// Whether the string belongs to a `conflicts`, which may repeat what a `depends_on` says.
    bool is_of_conflict = false;
    /// The spec that a method tests the package's own spec against. It is null for any other
    /// condition.
    const Spec* tested = nullptr;

    solve::Conjunction before() const {
      return solve::Conjunction(std::span(with_it).first(literals_before));
    }
    /// For a directive, the enclosing conditions' strings followed by this string.
    std::vector<SpecText> parts() const;
    /// The dependencies that this condition and the enclosing `when`s name with `^`. It is empty
    /// for a `conflicts`.
    std::set<std::string_view> dependencies() const;
  };

  /// A value of one of the recipe's own variants.
  struct Choice {
    const VariantDirective* variant;
    const Text* value;
    solve::Literal chosen;
  };

  Questions(const Recipe& recipe, const Index& index, const MethodUses& methods);

  const solve::Cause& cause(int number) const { return near.formula.cause(number); }

  solve::Neighbourhood near;
  /// The conditions that might never hold. The key is the span where the string is used and its
  /// nesting depth in a directive's condition, which is 0 for a test in a method.
  std::map<std::pair<Span, std::size_t>, std::vector<Condition>> conditions;
  std::vector<Choice> choices;
  /// The literals that are all true if each variant in the formula has its default value or does
  /// not exist.
  solve::Conjunction defaults;
  std::vector<solve::VersionClass> version_classes;

 private:
  void add_condition(const Directive& directive, const SpecText* conflict);
  void add_method_tests(const MethodUses& methods);
  void add_choices();
  void add_defaults();

  const Recipe& recipe_;
};

}  // namespace spacklint
