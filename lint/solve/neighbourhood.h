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

/// Declared versions that no constraint tells apart.
struct VersionClass {
  Conjunction literals;
  /// Highest first.
  std::span<const VersionDirective* const> versions;
};

/// The encoder at depths 0 and 1: one package, and perhaps its direct dependencies. Only
/// constraints that bear on what is asked are put in. A package may be at any version, unless a
/// question counts the layer `kDeclaredVersions`.
///
/// Get the literals of every question, call `finish`, and then ask.
class Neighbourhood final : public Encoder {
 public:
  enum class Depth : std::uint8_t {
    /// Only the package's variants and versions.
    Alone,
    /// Also its constraints and its direct dependencies, but not what the standard base classes say
    /// of
    /// compilers and dependencies.
    Direct,
    DirectInFull,
  };

  /// How another package is spoken of. Each way has its own node, since they may be different
  /// builds.
  enum class Relation : std::uint8_t {
    /// `^x` and `depends_on`.
    Dependency,
    /// `%x`.
    Compiler,
    /// `spec["x"]` for a name that may be a virtual's.
    Provider,
  };

  /// A `depends_on` that was put in.
  struct Line {
    const DependencyDirective* directive;
    Conjunction applies;
  };

  /// All questions together may take `budget` steps.
  Neighbourhood(const PackageFacts& recipe, const Index& index, Depth depth,
                std::size_t budget = limits::kSolverWork);

  Node& root() { return nodes_.front().node; }
  Node& node(std::string_view name, Relation relation);

  /// Puts in the constraints that bear on the literals so far. It may be called again.
  void add_constraints();
  void finish();

  const std::vector<Line>& dependency_lines() const { return lines_; }
  /// The root's versions, highest first. Git versions are left out.
  std::vector<VersionClass> version_classes();

  /// Whether `goal` can hold under the constraints of `layers`. It is quickest if goals that begin
  /// alike come in a row.
  Answer solve(const Conjunction& goal, Layers layers = kEveryLayer);
  /// The numbers of a minimal set of causes, outside `muted`, that rule `goal` out. Nothing if the
  /// goal is possible or undecided.
  std::optional<std::vector<int>> explain(const Conjunction& goal, Layers layers,
                                          const std::set<int>& muted = {});
  /// Whether some question was left undecided.
  bool ran_out() const { return ran_out_; }

  int add_cause(const Node& node, Cause::Kind kind, const Directive* directive = nullptr,
                std::string_view name = {}) override;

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

  struct Neighbour {
    Neighbour(Formula& formula, std::string_view name, const Outline* recipe, int number);

    Package package;
    Node node;
    std::vector<Waiting> waiting{};
    /// How many of `waiting` are already tested. They are tested again once the node uses more than
    /// `variants_then` variants.
    std::size_t tested = 0;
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
  /// Returns whether there were any.
  bool add_those_due(Neighbour& neighbour);
  void add_dependency(const DependencyDirective& dependency);
  void tie_targets(const Node& node);
  void require_declared_version(const Node& node);
  Conjunction with_layers(const Conjunction& goal, Layers layers) const;

  const PackageFacts& recipe_;
  const Index& index_;
  Depth depth_;
  std::deque<Neighbour> nodes_;
  /// For each `Relation`.
  NameTable<std::array<Node*, 3>> by_name_;
  Literals compilers_;
  /// By virtual, and whether it is written with `%`.
  std::map<std::pair<std::string_view, bool>, Choice> providers_;
  /// The needed packages whose `depends_on`s are not queued yet, and how many nodes there were when
  /// those were last looked at.
  std::vector<const Outline::Edge*> unqueued_;
  std::size_t nodes_then_ = 0;
  std::vector<Line> lines_;
  /// For each `Layer`, the literal that switches its clauses on; 0 while it has none.
  std::array<Literal, 5> switches_{};

  std::size_t budget_;
  bool ran_out_ = false;
  std::optional<sat::CoreFinder> core_finder_;
};

/// The directive of a cause, or every definition of its variant.
std::vector<const Directive*> directives_of(const Cause& cause);

}  // namespace spacklint::solve
