#pragma once

#include <array>
#include <deque>
#include <optional>
#include <set>

#include "lint/base/limits.h"
#include "lint/repo/index.h"
#include "lint/sat/core_finder.h"
#include "lint/solve/encoder.h"

namespace spacklint::solve {

/// A group of declared versions that no constraint distinguishes, so that one query answers for all
/// of them.
struct VersionClass {
  Conjunction literals;
  /// The versions in the group, highest first.
  std::span<const VersionDirective* const> versions;
};

/// The encoder for one package, alone or with its direct dependencies. It encodes only the
/// constraints that affect what is asked. A package may be at any version, unless a query enables
/// the layer `kDeclaredVersions`.
///
/// Get the literals of every query first, then call `finish`, and then call `solve` or `explain`.
class Neighbourhood final : public Encoder {
 public:
  enum class Depth : std::uint8_t {
    /// Only the package's variants and versions.
    Alone,
    /// Also the package's constraints and direct dependencies, but not what the standard base
    /// classes say about compilers and dependencies.
    Direct,
    DirectInFull,
  };

  /// The ways in which a recipe can refer to another package. Each way has its own node, since they
  /// may mean different builds of that package.
  enum class Relation : std::uint8_t {
    /// The package is named by `^x` or by `depends_on`.
    Dependency,
    /// The package is named by `%x`.
    Compiler,
    /// The package is looked up by `spec["x"]`, which gives the provider if x is a virtual.
    Provider,
  };

  /// A `depends_on` that has been encoded, with the literals for when it applies.
  struct Line {
    const DependencyDirective* directive;
    Conjunction applies;
  };

  /// `budget` is the number of solver steps that all queries together may take.
  Neighbourhood(const PackageFacts& recipe, const Index& index, Depth depth,
                std::size_t budget = limits::kSolverWork);

  Node& root() { return nodes_.front().node; }
  Node& node(std::string_view name, Relation relation);

  /// Encodes the constraints that affect the literals created so far. It may be called again after
  /// more literals are created.
  void add_constraints();
  void finish();

  const std::vector<Line>& dependency_lines() const { return lines_; }
  /// The root's declared versions in groups that no constraint distinguishes, highest first. Git
  /// versions are left out.
  std::vector<VersionClass> version_classes();

  /// Whether `goal` can hold under the constraints of `layers`. It is quickest if consecutive goals
  /// begin with the same literals.
  Answer solve(const Conjunction& goal, Layers layers = kEveryLayer);
  /// Returns the numbers of a minimal set of causes that rule `goal` out, without using those in
  /// `muted`. Returns nothing if the goal is possible or undecided.
  std::optional<std::vector<int>> explain(const Conjunction& goal, Layers layers,
                                          const std::set<int>& muted = {});
  /// Whether some query was left undecided because the budget ran out.
  bool ran_out() const { return ran_out_; }

  int add_cause(const Node& node, Cause::Kind kind, const Directive* directive = nullptr,
                std::string_view name = {}) override;

 private:
  /// A directive that has not been encoded yet. It may have to wait until the formula uses a
  /// variant that it names.
  struct Waiting {
    const Directive* directive;
    const ConflictDirective* conflict = nullptr;
    const RequirementDirective* requirement = nullptr;
    const DependencyDirective* dependency = nullptr;

    template <typename Test>
    bool any_spec(Test test) const;
  };

  struct Neighbour {
    Neighbour(Formula& formula, std::string_view name, const Outline* recipe, int number);

    Package package;
    Node node;
    std::vector<Waiting> waiting{};
    /// How many entries of `waiting` have been checked and found not to be due.
    std::size_t tested = 0;
    /// The `tested` entries are checked again once the node uses more than this many variants.
    std::size_t variants_then = 0;
  };

  Conjunction has_dependency(Node& node, const Spec& dependency) override;
  void open_scope(int /*scope*/) override {}
  void check_model() override {}

  /// The `conflicts` and `requires` of a recipe.
  static std::vector<Waiting> constraints_of(const Outline& recipe);
  Node& add_node(std::string_view name, const Outline* recipe);
  bool is_needed(const Outline::Edge& edge) const;
  const Outline* recipe_of_dependency(std::string_view name) const;
  bool declares_one_of(const Outline& recipe, const VersionList& versions) const;
  bool can_clash(const Outline::Edge& edge) const;
  bool is_followed(const Outline& of, const Waiting& waiting) const;
  void queue_dependencies();
  bool is_due(const Node& node, const Waiting& waiting) const;
  /// Encodes the neighbour's waiting directives that are now due. Returns whether there were any.
  bool add_those_due(Neighbour& neighbour);
  void add_dependency(const DependencyDirective& dependency);
  void tie_targets(const Node& node);
  void require_declared_version(const Node& node);
  Conjunction with_layers(const Conjunction& goal, Layers layers) const;

  const PackageFacts& recipe_;
  const Index& index_;
  Depth depth_;
  std::deque<Neighbour> nodes_;
  /// For each package name, its node for each `Relation`, or null where none has been created.
  NameTable<std::array<Node*, 3>> by_name_;
  Literals compilers_;
  /// The choice of a provider for each virtual. The key is the virtual's name, and whether the spec
  /// writes it with `%`.
  std::map<std::pair<std::string_view, bool>, Choice> providers_;
  /// The dependencies whose `depends_on` directives are not queued yet.
  std::vector<const Outline::Edge*> unqueued_;
  /// How many nodes there were when `queue_dependencies` last examined `unqueued_`.
  std::size_t nodes_then_ = 0;
  std::vector<Line> lines_;
  /// For each `Layer`, the literal that switches its clauses on, or 0 while the layer has no
  /// clauses.
  std::array<Literal, 5> switches_{};

  std::size_t budget_;
  bool ran_out_ = false;
  std::optional<sat::CoreFinder> core_finder_;
};

/// The directives behind a cause: all definitions of the variant for a `Variant` cause, and
/// otherwise the cause's own directive, if it has one.
std::vector<const Directive*> directives_of(const Cause& cause);

}  // namespace spacklint::solve
