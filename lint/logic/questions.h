#pragma once

#include <map>
#include <set>
#include <vector>

#include "lint/methods/method_uses.h"
#include "lint/solve/neighbourhood.h"

namespace spacklint {

/// What the logic rules ask of the encoder in lint/solve, at depths 0 and 1.
///
/// `Questions` gets a literal for each thing that a recipe offers or tests, and `find_clashes`
/// finds those that can never hold. `ConfigurationSearch` goes the other way: it finds a
/// configuration that certainly exists, in which a method fails. The first may leave out any
/// constraint, and the second counts whatever it does not understand against itself, so both report
/// only what is proved.

/// All that the logic rules ask about a recipe, as literals of one formula. It is the same
/// whichever of them are selected.
class Questions {
 public:
  /// One way in which a string of a condition is reached.
  struct Condition {
    const Text* text;
    Place site;
    /// What holds before the string is tested, and then the string.
    solve::Conjunction with_it;
    std::size_t literals_before = 0;
    /// For a directive, the strings of its condition up to this one, and its spec if that is meant.
    std::span<const SpecText> outer_parts{};
    const SpecText* conflict = nullptr;
    /// Whether it belongs to a `conflicts`, which may repeat what a `depends_on` says.
    bool is_of_conflict = false;
    /// For a method's test of the package's own spec.
    const Spec* tested = nullptr;

    solve::Conjunction before() const {
      return solve::Conjunction(std::span(with_it).first(literals_before));
    }
    /// For a directive, the string after those that stand around it.
    std::vector<SpecText> parts() const;
    /// The dependencies that it names with `^`. Empty for a conflict.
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
  /// By where the string is used, and by how many stand around it. Only those that could be dead.
  std::map<std::pair<Span, std::size_t>, std::vector<Condition>> conditions;
  std::vector<Choice> choices;
  /// That each variant that matters has its default, or does not exist.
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
