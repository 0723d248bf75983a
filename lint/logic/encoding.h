#pragma once

#include <vector>

#include "lint/logic/atoms.h"
#include "lint/repo/index.h"

namespace spacklint::logic {

/// A package and its direct dependencies as a formula. Leaving a constraint out never makes
/// something impossible, so only those that bear on what is asked are put in.
///
/// Ask `atoms()` for the literals of every question, then call `finish`.
class Encoding {
 public:
  /// `Least` has only the package's variants and versions. `Quick` leaves out the standard base
  /// classes' constraints on compilers and dependencies.
  enum class Effort : std::uint8_t { Least, Quick, Thorough };

  /// A `depends_on` that was put in.
  struct Need {
    const DependencyDirective* directive;
    Conjunction applies;
  };

  Encoding(const PackageFacts& recipe, const Index& index, Effort effort);

  Cnf& cnf() { return cnf_; }
  const Cnf& cnf() const { return cnf_; }
  Atoms& atoms() { return atoms_; }

  /// Puts in the constraints that bear on the literals so far. It may be called again.
  void add_constraints();
  void finish();

  const std::vector<Need>& needs() const { return needs_; }

 private:
  /// A directive that is put in once a variant that it names is in use.
  struct Waiting {
    const Directive* directive;
    const ConflictDirective* conflict = nullptr;
    const RequirementDirective* requirement = nullptr;
    const DependencyDirective* dependency = nullptr;

    template <typename Test>
    bool any_spec(Test test) const;
  };

  /// What waits for one node.
  struct Queue {
    std::vector<Waiting> waiting;
    /// How many of `waiting` are already tested. They are tested again once the node uses more than
    /// `variants_then` variants.
    std::size_t tested = 0;
    std::size_t variants_then = 0;
  };

  /// Its `conflicts` and `requires`.
  template <typename Visit>
  static void for_each_limit(const PackageFacts& recipe, Visit visit);
  /// Whether the package has a `depends_on` that counts.
  bool is_needed(const Outline::Edge& edge) const;
  const PackageFacts* recipe_of_dependency(std::string_view name) const;
  bool can_clash(const Outline::Edge& edge) const;
  bool is_followed(const PackageFacts& of, const Waiting& waiting) const;
  std::vector<Waiting> limits_of(const Node& node) const;
  void queue_dependencies();
  bool is_due(const Node& node, const Waiting& waiting) const;
  void add(Node& node, const Waiting& waiting);
  /// Returns whether there were any.
  bool add_those_due(Node& node, Queue& queue);
  void add_dependency(const DependencyDirective& dependency);

  const PackageFacts& recipe_;
  const Index& index_;
  Effort effort_;
  Cnf cnf_;
  Atoms atoms_;
  /// The packages that it needs, and whose `depends_on`s are not queued yet.
  std::vector<const Outline::Edge*> unqueued_;
  /// How many nodes there were when those were last looked at.
  std::size_t nodes_then_ = 0;
  /// For each node.
  std::vector<Queue> queues_;
  std::vector<Need> needs_;
  /// The directives on one package are put in one after the other.
  Node* last_needed_ = nullptr;
};

}  // namespace spacklint::logic
