#pragma once

#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "lint/solve/version_ladder.h"
#include "lint/spec/architecture.h"

namespace spacklint::solve {

struct ListedExternal;
struct Node;

/// A choice of at most one of several names, such as the names of operating systems. Each name gets
/// a literal on first use, and all of them may be false.
class Choice {
 public:
  Literal is(Formula& formula, int scope, std::string_view name);
  const std::map<std::string_view, Literal>& names() const { return names_; }

 private:
  std::map<std::string_view, Literal> names_;
};

/// One candidate node for a dependency, a provider or a compiler, with the literal that is true if
/// it is chosen.
struct Option {
  Literal chosen = kTrue;
  /// The candidate's node, or null if nothing is known about the candidate.
  Node* node = nullptr;
};

/// A node's dependency on one name.
struct Link {
  const Package* to = nullptr;
  Literal active = -kTrue;
  /// The literal that is true if the link is active and of type link or run.
  Literal is_linked = -kTrue;
  /// The nodes that the link may lead to. Exactly one is chosen, even while the link is not active.
  /// A link to a language has none.
  std::vector<Option> options;
};

/// One variant of one node.
struct VariantState {
  struct Definition {
    const VariantDirective* directive;
    Literal in_force = kTrue;
  };

  Literal exists = kTrue;
  /// The variant's definitions. The list is empty if they are not known.
  std::vector<Definition> definitions;
  std::map<std::string_view, Literal> values;
  /// Whether the variant may have values besides those that its definitions list.
  bool is_open = true;
  /// For a lenient encoder, an unconstrained literal for each value that was asked about and that
  /// no definition allows.
  std::map<std::string_view, Literal> free_values;
  /// For a lenient encoder, the single cause that labels all clauses of this variant.
  int cause = sat::kNoCause;
  /// For a sticky variant, a literal that is true if some spec sets the variant. It is 0 where this
  /// is not tracked.
  Literal is_set = 0;
  /// For a sticky variant, a literal for each spec that could set the variant.
  Literals setters;
};

/// One compiler that a node may be built with. A node always has the same compiler for C and C++.
struct CompilerUse {
  /// The nodes that may stand for this compiler. One of them is chosen whenever the compiler is
  /// used.
  std::vector<Option> options;
  Literal for_c = -kTrue;
  Literal for_fortran = -kTrue;

  Literal compiles(std::string_view language) const {
    return language == "fortran" ? for_fortran : for_c;
  }
};

/// A `conflicts` whose spec starts with another package's name. It applies only if both packages
/// are in one unification set.
struct ForeignConflict {
  const ConflictDirective* directive;
  const Node* other;
  /// The literal that is true if both nodes are present and match the directive.
  Literal holds;
};

/// A variant value that a spec propagates to dependencies, with `++a` or `a==b`.
struct Propagation {
  Literal active;
  std::string_view variant;
  std::string_view value;
};

/// The variables of one possible instance of a package in a graph.
struct Node {
  enum class Role : std::uint8_t {
    /// A node that Spack builds, and that therefore obeys its recipe.
    Built,
    /// A node that is already installed. It has no dependencies in the graph, and may have any
    /// version and variants unless a configuration restricts them.
    External,
    /// An external that compiles other nodes.
    Compiler,
    Virtual,
  };

  const Package& package;
  Role role;
  /// The node's index among all nodes of its encoder.
  int number;
  Literal present;
  int scope;
  VersionLadder version;
  /// The literal that is true if the node has a version. Only a virtual may lack one, because Spack
  /// gives it a version only if something constrains it.
  Literal has_version = kTrue;
  /// Whether this is a duplicate: an earlier node has the same package and the same role.
  bool is_second = false;
  /// Whether the clauses of the node's recipe have been added to the formula.
  bool is_expanded = false;
  /// Whether the cycle check has added clauses that forbid cycles through this node.
  bool is_hub = false;

  std::map<std::string_view, VariantState> variants{};
  std::map<std::string_view, Link> links{};
  std::map<std::string_view, CompilerUse> compilers{};
  /// For a virtual, its possible providers. One is chosen if the virtual is present, and none
  /// otherwise.
  std::vector<Option> providers{};
  /// The configured externals that this node may be, each with the literal for when it is that one.
  /// A null pointer stands for an external that the configuration does not list.
  std::vector<std::pair<Literal, const ListedExternal*>> externals{};
  std::vector<std::pair<TargetSet, Literal>> targets{};
  Choice system{};
  std::vector<ForeignConflict> foreign_conflicts{};
  std::vector<Propagation> propagations{};

  bool is_built() const { return role == Role::Built; }
};

}  // namespace spacklint::solve
