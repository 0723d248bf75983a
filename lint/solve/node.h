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

/// One of several names, such as an operating system's. It may be none of those that were asked
/// about.
class Choice {
 public:
  Literal is(Formula& formula, int scope, std::string_view name);
  const std::map<std::string_view, Literal>& names() const { return names_; }

 private:
  std::map<std::string_view, Literal> names_;
};

/// A node that something may lead to, and the literal for when it does.
struct Option {
  Literal chosen = kTrue;
  /// Null if nothing is known of it.
  Node* node = nullptr;
};

/// A node's dependency on one name.
struct Link {
  const Package* to = nullptr;
  Literal active = -kTrue;
  /// It is active, and of type link or run.
  Literal is_linked = -kTrue;
  /// Exactly one is chosen, even while the link is not active. A language has none.
  std::vector<Option> options;
};

/// One variant of one node.
struct VariantState {
  struct Definition {
    const VariantDirective* directive;
    Literal in_force = kTrue;
  };

  Literal exists = kTrue;
  /// Empty if they are not known.
  std::vector<Definition> definitions;
  std::map<std::string_view, Literal> values;
  /// There may be values besides those of the definitions.
  bool is_open = true;
  /// For a lenient encoder, the values that no definition allows.
  std::map<std::string_view, Literal> free_values;
  /// For a lenient encoder, the one cause of all its clauses.
  int cause = sat::kNoCause;
  /// For a sticky variant: that something sets it, and the literals of what does. Else 0.
  Literal is_set = 0;
  Literals setters;
};

/// One compiler that a node may be built with. C and C++ always share theirs.
struct CompilerUse {
  /// One is chosen wherever the compiler is used.
  std::vector<Option> options;
  Literal for_c = -kTrue;
  Literal for_fortran = -kTrue;

  Literal compiles(std::string_view language) const {
    return language == "fortran" ? for_fortran : for_c;
  }
};

/// A `conflicts` that starts with another package's name, which counts within a unification set.
struct ForeignConflict {
  const ConflictDirective* directive;
  const Node* other;
  /// Both nodes are there, and as the directive says.
  Literal holds;
};

/// A `++a` or `a==b`.
struct Propagation {
  Literal active;
  std::string_view variant;
  std::string_view value;
};

/// One package as it may be in a graph.
struct Node {
  enum class Role : std::uint8_t {
    /// It obeys its recipe.
    Built,
    /// It may have any version and variants, and has no dependencies.
    External,
    /// An external that compiles other nodes.
    Compiler,
    Virtual,
  };

  const Package& package;
  Role role;
  /// Its place among all nodes.
  int number;
  Literal present;
  int scope;
  VersionLadder version;
  /// Spack gives a virtual a version only if something constrains it.
  Literal has_version = kTrue;
  /// An earlier node of its package has the same role.
  bool is_second = false;
  /// The clauses of its recipe are in the formula.
  bool is_expanded = false;
  /// Cycles through it were forbidden.
  bool is_hub = false;

  std::map<std::string_view, VariantState> variants{};
  std::map<std::string_view, Link> links{};
  std::map<std::string_view, CompilerUse> compilers{};
  /// For a virtual. One is chosen if it is present, and none if not.
  std::vector<Option> providers{};
  /// For an external that is one of a site's: each of those, with the literal for when it is that
  /// one. A null stands for an external that the site does not list.
  std::vector<std::pair<Literal, const ListedExternal*>> externals{};
  std::vector<std::pair<TargetSet, Literal>> targets{};
  Choice system{};
  std::vector<ForeignConflict> foreign_conflicts{};
  std::vector<Propagation> propagations{};

  bool is_built() const { return role == Role::Built; }
};

}  // namespace spacklint::solve
