#pragma once

#include <string>
#include <vector>

#include "lint/solve/graph.h"

namespace spacklint::solve {

/// One node of a graph that the recipes allow.
struct SolvedNode {
  std::string name;
  /// The chosen version. It is empty if any version would do.
  std::string version;
  /// The chosen variants in spec syntax, such as `+shared` and `libs=a,b`.
  std::vector<std::string> variants;
  bool is_external = false;

  /// The node as a spec, such as `name@=version +shared`.
  std::string to_string() const;
};

/// The nodes of the graph's model, the root first and then by distance from it.
std::vector<SolvedNode> solution_of(Graph& graph);

}  // namespace spacklint::solve
