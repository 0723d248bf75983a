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

/// The base class that turns specs and directives into clauses. Each spec that is passed to an
/// encoder must outlive the encoder.
class Encoder : protected Search::Theory {
 public:
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;

  Formula formula;
  /// Whether a variant, value, platform or version range that cannot exist is treated as possible,
  /// because some other rule reports it.
  const bool is_lenient;
  /// Whether the search tries a Boolean variant's default first. Otherwise it tries False first.
  bool prefers_defaults = false;
  /// Whether a sticky variant keeps its default unless a spec sets it.
  bool heeds_sticky = false;
  /// The microarchitecture that the search tries first, as an index into `target_names()`.
  std::size_t usual_target;

  /// The literals that are all true if `node`, when present, satisfies the spec in the way that
  /// Spack's solver reads a condition.
  Conjunction holds(Node& node, const Spec& spec);
  Conjunction holds(Node& node, const SpecText& text);
  Conjunction holds(Node& node, const When& when);
  /// The literals that are all true if the directive is declared on the host and its condition
  /// holds for `node`.
  Conjunction applies(Node& node, const Directive& directive);
  /// The part of `holds` that is about the node itself, and not about its dependencies.
  Conjunction own_literals(Node& node, const Spec& spec);

  /// Adds a `conflicts` of the node's recipe, which must not start with another package's name.
  void add_conflict(Node& node, const ConflictDirective& conflict);
  /// Adds the clauses of a `requires`. It calls `chosen` for each alternative, with the
  /// alternative's spec and the literals that are all true if that alternative meets the
  /// requirement.
  void add_requirement(Node& node, const RequirementDirective& requirement,
                       const std::function<void(const Spec&, const Conjunction&)>& chosen = {});

  /// Returns a new, unconstrained variable, which stands for something that is not known about
  /// `node`.
  Literal unknown(const Node& node) { return formula.choice(node.scope, Rank::Other, false); }
  Literal on_hosts(HostSet hosts);
  /// Registers a cause that is about the recipe of `node`, and returns its number.
  virtual int add_cause(const Node& node, Cause::Kind kind, const Directive* directive = nullptr,
                        std::string_view name = {}) {
    return formula.add_cause({kind, &node.package, directive, name});
  }

  /// The literal under which a sticky variant may leave its default, if that is known before the
  /// search. It is 0 if the answer depends on which specs set the variant in a model.
  virtual Literal frees_sticky(const Node& /*node*/, std::string_view /*variant*/) { return 0; }

  /// Calls `encode` at once or, if calls are nested too deeply, before the outermost `encode_soon`
  /// returns. A variant's condition may name another variant, and a long chain of those would
  /// overflow the stack.
  void encode_soon(std::function<void()> encode);

 protected:
  explicit Encoder(bool lenient);

  /// The literals that are all true if the node satisfies `dependency`, which is a `^x` or a `%x`.
  virtual Conjunction has_dependency(Node& node, const Spec& dependency) = 0;
  /// Adds the variables that choose a platform and a host to the given search scope, unless they
  /// exist already.
  void add_hosts(int scope, bool has_cray);

  std::map<std::string_view, Literal> platforms_;

 private:
  Literal has_setting(Node& node, const Setting& setting);
  void add_variant(Node& node, const VariantConstraint& variant, Conjunction& all);

  Literals hosts_;
  /// A lenient encoder's cache for `holds`: each node and spec map to a span of `known_literals_`.
  /// Without it, the unknown parts of a spec would get new variables each time, and the encoder
  /// could not see that a test repeats an earlier one.
  FlatMap<std::pair<const Node*, const Spec*>, Span> known_specs_;
  std::vector<Literal> known_literals_;
  std::deque<std::function<void()>> postponed_;
  int nesting_ = 0;
};

}  // namespace spacklint::solve
