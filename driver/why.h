#pragma once

#include <string>
#include <vector>

#include "lint/config/contents.h"
#include "lint/report/finding.h"
#include "lint/solve/request.h"
#include "lint/solve/solution.h"

namespace spacklint {

/// Whether the recipes allow one spec, and why. It points into nothing.
struct Explanation {
  std::string spec;
  solve::Answer answer = solve::Answer::Undecided;

  /// For an undecided spec: why.
  std::string obstacle = "the search ran into a limit";
  /// For a possible spec: one graph that works, and its platform.
  std::vector<solve::SolvedNode> nodes{};
  std::string platform{};

  /// For an impossible one. A step with no line to show has no path.
  std::vector<Related> proof{};
  /// A spec like it that works; empty if none was found.
  std::string nearest{};
  bool works_with_deprecated = false;
  bool works_with_externals = false;
};

/// Throws Error for a text that is no spec, or that names a package that does not exist.
Explanation explain_spec(const solve::Catalog& catalog, const std::string& text,
                         solve::Allowances allowances, unsigned jobs,
                         const config::Contents* configured = nullptr);

/// Most choices in the graph of a possible spec are arbitrary, so it is printed only on request.
std::string explanation_as_text(const Explanation& explanation, bool shows_graph, bool colour);
/// An array, with an object for each.
std::string explanations_as_json(const std::vector<Explanation>& explanations);

}  // namespace spacklint
