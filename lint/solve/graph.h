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

/// Every graph that the recipes allow, as a formula. A node's recipe goes into it when a search
/// first makes the node present.
class Graph final : public Encoder {
 public:
  /// `possible` is given for one request: then defaults are preferred, sticky variants stick, and
  /// every node of a model hangs from its root. Without it, small graphs are preferred, and one
  /// Graph can answer for many roots.
  explicit Graph(const Catalog& packages, const PossibleGraph* possible = nullptr,
                 const Site* configured = nullptr);

  const Catalog& catalog;
  const PossibleGraph* const request;
  /// Null for Spack's defaults alone.
  const Site* const site;

  /// Each question assumes these one way or the other.
  const Literal allows_deprecated;
  const Literal allows_externals;
  /// Assumption: a package with `buildable: false` may use an external that the configuration does
  /// not list, and so may a language. A scope that is not at hand may also set a sticky variant.
  const Literal allows_unlisted;

  /// What the request names with `^`, which the root's directives see as direct dependencies.
  std::map<std::string_view, std::vector<Option>> named;
  /// Nodes that are in the root's unification set if chosen. With these, no root need be set.
  std::vector<Option> further_roots;
  /// Called for each built node, before its recipe goes in.
  std::function<void(Node&)> before_expansion;

  /// Takes `package` for the catalog's of that name, of which no node may have been made.
  void replace(Package package);
  const Package& package(std::string_view name) { return *entry(name).package; }
  /// The nodes that a dependency on the package may lead to, the preferred one first.
  const std::vector<Node*>& nodes_of(const Package& package);
  std::size_t node_count() const { return nodes_.size(); }
  Node& node(std::size_t number) { return nodes_[number]; }
  /// Null if the node has no such dependency.
  Link* link(Node& node, std::string_view name);
  /// The options for the provider of a virtual's node.
  const std::vector<Option>& providers(Node& node);
  /// That `provider` is the one of the virtual `name`.
  Literal is_provider(const Node& provider, std::string_view name);
  /// A node for each of the site's externals of a compiler.
  const std::vector<Node*>& listed_compilers(const Package& package);
  Node& add_node(const Package& package, Node::Role role);

  /// Makes the package the root of the searches from now on, and returns its node. It may not be
  /// missing, or a language.
  Node& set_root(const Package& package);
  /// The same for one of its nodes.
  Node& set_root(Node& node);
  /// Null if none is set.
  Node* root_node() const { return root_; }
  Node& root() const { return *root_; }
  /// The literal that switches on the current root's clauses. Every search must assume it.
  Literal is_root() const { return is_root_; }
  Answer solve(const Conjunction& assumptions);

  /// The nodes of the last model, and the name of its platform.
  std::vector<Node*> present_nodes() const;
  std::string_view platform() const;

  /// A variable that says something of a node, such as that it is in a unification set. Nothing
  /// decides it: it is false unless clauses make it true. `number` tells apart those of one `kind`.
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
  /// Null for the first scope, which has the choices of the whole graph.
  std::vector<Node*> by_scope_;
  std::unordered_map<std::string_view, Entry> entries_;
  std::deque<Package> replacements_;

  std::map<std::tuple<int, int, std::string>, Literal> marks_;
  Node* root_ = nullptr;
  Literal is_root_ = -kTrue;
};

}  // namespace spacklint::solve
