#pragma once

#include <array>
#include <deque>
#include <map>
#include <string_view>

#include "lint/base/flat_map.h"
#include "lint/logic/dimensions.h"
#include "lint/logic/variant_model.h"

namespace spacklint::logic {

/// One package in the graph.
struct Node {
  Node(std::string_view its_name, Literal is_present, const PackageFacts* its_recipe)
      : name(its_name), present(is_present), recipe(its_recipe) {}

  std::string_view name;
  Literal present;
  /// Null if nothing is taken from its recipe.
  const PackageFacts* recipe;
  VersionOrder version;
  std::map<std::string_view, VariantModel> variants;
  TargetChoice target;
  Choice os;

  NameTable<VariantModel*> variants_by_name;

  bool uses(std::string_view variant_name) const {
    return variants_by_name.find(variant_name) != nullptr;
  }
  VariantModel& variant(std::string_view variant_name) {
    VariantModel*& model = variants_by_name[variant_name];
    if (model == nullptr)
      model = &variants.try_emplace(variant_name, recipe, variant_name).first->second;
    return *model;
  }
};

/// Turns specs into literals about a package, the root, and the packages around it. What is not
/// understood becomes a variable that nothing constrains.
class Atoms {
 public:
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
  /// Gives the recipe to take a dependency's variants from, or null.
  using RecipeOf = std::function<const PackageFacts*(std::string_view)>;
  using IsVirtual = std::function<bool(std::string_view)>;

  Atoms(Cnf& cnf, const PackageFacts& root, RecipeOf recipe_of, IsVirtual is_virtual);

  Node& root() { return nodes_.front(); }
  Node& node(std::string_view name, Relation relation);
  bool has_node(std::string_view name) const {
    const auto* nodes = by_name_.find(name);
    return nodes != nullptr && (*nodes)[static_cast<std::size_t>(Relation::Dependency)] != nullptr;
  }
  /// It grows as specs are read.
  std::deque<Node>& nodes() { return nodes_; }

  /// That `node` satisfies `spec`.
  Conjunction satisfies(Node& node, const Spec& spec);
  Conjunction satisfies(Node& node, const SpecText& text);
  Conjunction condition(Node& node, const When& when);
  /// That a directive is declared on the host, and its condition holds.
  Conjunction applies(Node& node, const Directive& directive);

  /// Adds the clauses that tie the literals together. Nothing may be asked afterwards.
  void finish();

 private:
  /// A variable for something that is not understood.
  Literal unknown();
  void add_spec(Node& node, const SpecText& text, Conjunction& all);
  void add_spec(Node& node, const Spec& spec, Conjunction& all);
  void add_parts(Node& node, const Spec& spec, Conjunction& all);
  void remember(const Node& node, const Spec& spec, std::span<const Literal> literals);
  void add_variant(Node& node, const VariantConstraint& variant, Conjunction& all);
  Literal setting(Node& node, const Setting& setting);
  void add_dependency(const Spec& dependency, Conjunction& all);
  Literal on_hosts(HostSet hosts);

  Cnf& cnf_;
  RecipeOf recipe_of_;
  IsVirtual is_virtual_;
  std::deque<Node> nodes_;
  /// For each `Relation`.
  NameTable<std::array<Node*, 3>> by_name_;
  std::map<std::string_view, Literal> compilers_;
  /// Where in `known_literals_` those of each spec stand.
  FlatMap<std::pair<const Node*, const Spec*>, Span> known_specs_;
  SmallVector<Literal, 64> known_literals_;
  std::size_t unknown_count_ = 0;
  Choice platform_;
  /// By virtual, and whether it is written with `%`.
  std::map<std::pair<std::string_view, bool>, Choice> providers_;
  std::vector<Literal> hosts_;
};

}  // namespace spacklint::logic
