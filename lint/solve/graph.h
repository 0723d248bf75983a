#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <unordered_map>

#include "lint/solve/encoder.h"

namespace spacklint::solve {

class PossibleGraph;
class Site;

/// A formula whose models are the dependency graphs that the recipes allow. A node's recipe is
/// encoded lazily, when a search first makes the node present.
class Graph final : public Encoder {
 public:
  /// Pass `possible` to solve one request: variants then prefer their defaults, sticky variants are
  /// enforced, and every node of a model must be reachable from the root. Without it, the search
  /// prefers small graphs, and one Graph can answer for many roots.
  explicit Graph(const Catalog& packages, const PossibleGraph* possible = nullptr,
                 const Site* configured = nullptr);

  const Catalog& catalog;
  const PossibleGraph* const request;
  /// The configuration to obey, or null if only Spack's defaults apply.
  const Site* const site;

  /// The assumption literal that allows deprecated versions. A search assumes it to be true or
  /// false.
  const Literal allows_deprecated;
  /// The assumption literal that allows externals of the packages that Spack never builds. A search
  /// assumes it to be true or false.
  const Literal allows_externals;
  /// Assumption literal: if true, a package with `buildable: false` may use an external that the
  /// configuration does not list, and a language may use an unlisted compiler. An unseen
  /// configuration scope may then also set a sticky variant.
  const Literal allows_unlisted;

  /// For each package that the request names with `^`, the nodes that the name may refer to. The
  /// root's directives see these like direct dependencies.
  std::map<std::string_view, std::vector<Option>> named;
  /// Additional roots: each node is in the root's unification set if its `chosen` literal is true.
  /// A caller that uses these need not call `set_root`.
  std::vector<Option> further_roots;
  /// A callback that is called for each built node, just before its recipe is encoded.
  std::function<void(Node&)> before_expansion;

  /// Makes the graph use `package` in place of the catalog's package of that name. No node of that
  /// package may exist yet.
  void replace(Package package);
  const Package& package(std::string_view name) { return *entry(name).package; }
  /// The nodes that a dependency on the package may lead to, the preferred one first.
  const std::vector<Node*>& nodes_of(const Package& package);
  std::size_t node_count() const { return nodes_.size(); }
  Node& node(std::size_t number) { return nodes_[number]; }
  /// The node's dependency on `name`, which is created on first use. It is null if the node is not
  /// built, or if its recipe has no such dependency.
  Link* link(Node& node, std::string_view name);
  /// The nodes that may provide the virtual `node`, each with the literal for when it does.
  const std::vector<Option>& providers(Node& node);
  /// The literal that is true if `provider` is the chosen provider of the virtual `name`.
  Literal is_provider(const Node& provider, std::string_view name);
  /// A node for each of the site's externals of a compiler.
  const std::vector<Node*>& listed_compilers(const Package& package);
  Node& add_node(const Package& package, Node::Role role);

  /// Makes the package the root of all later searches, and returns its node. The package must not
  /// be missing, and must not be a language.
  Node& set_root(const Package& package);
  /// Makes this particular node the root of all later searches, and returns it.
  Node& set_root(Node& node);
  /// The current root's node, or null if `set_root` has not been called.
  Node* root_node() const { return root_; }
  Node& root() const { return *root_; }
  /// The literal that switches on the current root's clauses. Every search must assume it.
  Literal is_root() const { return is_root_; }
  Answer solve(const Conjunction& assumptions);

  /// The nodes that are present in the last model.
  std::vector<Node*> present_nodes() const;
  /// The name of the platform that the last model has.
  std::string_view platform() const;

  /// An auxiliary variable for a property of a node, such as being in a unification set. The same
  /// arguments give the same variable. The search never decides it, so it is false unless clauses
  /// force it. `number` distinguishes marks of one `kind`.
  Literal mark(const Node& node, std::string_view kind, int number = 0);

 private:
  struct Entry {
    const Package* package = nullptr;
    std::vector<Node*> nodes{};
    std::vector<Node*> listed_compilers{};
  };

  Entry& entry(std::string_view name);
  std::vector<Option> choose_among(const Node& owner, const std::vector<Node*>& nodes);
  Literal frees_sticky(const Node& node, std::string_view variant) override;
  Conjunction has_dependency(Node& node, const Spec& dependency) override;
  void open_scope(int scope) override;
  void check_model() override;

  std::deque<Node> nodes_;
  /// The node of each search scope. The first entry is null, because that scope has the choices
  /// that concern the whole graph.
  std::vector<Node*> by_scope_;
  std::unordered_map<std::string_view, Entry> entries_;
  std::deque<Package> replacements_;

  std::map<std::tuple<int, int, std::string>, Literal> marks_;
  Node* root_ = nullptr;
  Literal is_root_ = -kTrue;
};

}  // namespace spacklint::solve
