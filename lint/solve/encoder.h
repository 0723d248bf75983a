#pragma once

#include <deque>
#include <functional>
#include <map>

#include "lint/solve/node.h"

/// Spack's rules as a formula. There is one encoder, and it is used at three depths.
///
/// `Encoder` says what a spec, a `when=`, a variant, a `conflicts` and a `requires` mean for one
/// node. Its two subclasses differ only in how far they follow dependencies. A `Neighbourhood` has
/// one package alone or with its direct dependencies, and answers the logic rules. A `Graph` has
/// everything below, and answers `why`, the topic `graph` and the rules on environments.
///
/// What must hold is that "impossible" is a proof. So whatever is not understood becomes a variable
/// that nothing constrains, and leaving a constraint out is always allowed. Each clause names its
/// `Cause`, so that a refutation can be shown as lines of recipes.
namespace spacklint::solve {

/// Each spec that is given to it must outlive it.
class Encoder : protected Search::Theory {
 public:
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;

  Formula formula;
  /// A variant, a value, a platform or a range that cannot exist is taken as possible, because some
  /// other rule reports it.
  const bool is_lenient;
  /// Whether variants prefer their defaults, and whether sticky ones stick.
  bool prefers_defaults = false;
  bool heeds_sticky = false;
  /// The microarchitecture that is tried first, by its place in `target_names()`.
  std::size_t usual_target;

  /// That `node`, if it is present, satisfies the spec, as Spack's solver reads a condition.
  Conjunction holds(Node& node, const Spec& spec);
  Conjunction holds(Node& node, const SpecText& text);
  Conjunction holds(Node& node, const When& when);
  /// That the directive is declared on the host, and its condition holds.
  Conjunction applies(Node& node, const Directive& directive);
  /// The part of `holds` that is about the node itself, and not about its dependencies.
  Conjunction own_literals(Node& node, const Spec& spec);

  /// Adds a `conflicts` of the node's recipe, which must not start with another package's name.
  void add_conflict(Node& node, const ConflictDirective& conflict);
  /// Adds a `requires`. For each alternative, `chosen` gets its spec and the literals for when the
  /// requirement is met by it.
  void add_requirement(Node& node, const RequirementDirective& requirement,
                       const std::function<void(const Spec&, const Conjunction&)>& chosen = {});

  /// A variable for something that is not known about `node`.
  Literal unknown(const Node& node) { return formula.choice(node.scope, Rank::Other, false); }
  Literal on_hosts(HostSet hosts);
  /// Returns the number of a cause that is about the recipe of `node`.
  virtual int add_cause(const Node& node, Cause::Kind kind, const Directive* directive = nullptr,
                        std::string_view name = {}) {
    return formula.add_cause({kind, &node.package, directive, name});
  }

  /// The literal under which a sticky variant may leave its default, if that is known beforehand.
  /// It is 0 if it hangs on which specs of a model set the variant.
  virtual Literal frees_sticky(const Node& /*node*/, std::string_view /*variant*/) { return 0; }

  /// Calls `encode` now, or before the outermost such call returns. A variant's condition may name
  /// another, and a chain of those can be longer than the stack allows.
  void encode_soon(std::function<void()> encode);

 protected:
  explicit Encoder(bool lenient);

  /// That the node satisfies `dependency`, which is a `^x` or a `%x`.
  virtual Conjunction has_dependency(Node& node, const Spec& dependency) = 0;
  /// Adds the choice of a platform and of a host, in the scope, if that was not done before.
  void add_hosts(int scope, bool has_cray);

  std::map<std::string_view, Literal> platforms_;

 private:
  Literal has_setting(Node& node, const Setting& setting);
  void add_variant(Node& node, const VariantConstraint& variant, Conjunction& all);

  Literals hosts_;
  /// What is not understood must be the same variable each time, or a lenient encoder could not see
  /// that a test repeats the one before it. These are the places in `known_literals_` for each
  /// spec.
  FlatMap<std::pair<const Node*, const Spec*>, Span> known_specs_;
  std::vector<Literal> known_literals_;
  std::deque<std::function<void()>> postponed_;
  int nesting_ = 0;
};

}  // namespace spacklint::solve
