#pragma once

#include <string>
#include <vector>

#include "lint/config/contents.h"
#include "lint/report/finding.h"
#include "lint/solve/request.h"
#include "lint/solve/solution.h"

namespace spacklint {

/// Whether the recipes allow one spec, and why. It owns its data, and so may outlive the catalog.
struct Explanation {
  std::string spec;
  solve::Answer answer = solve::Answer::Undecided;

  /// Why the answer is undecided, if it is.
  std::string obstacle = "the search ran into a limit";
  /// For a possible spec, the nodes of one graph that works.
  std::vector<solve::SolvedNode> nodes{};
  /// For a possible spec, the platform of the graph in `nodes`.
  std::string platform{};

  /// For an impossible spec, the steps of the proof. A step with no line to show has an empty path.
  std::vector<Related> proof{};
  /// For an impossible spec, a similar spec that works. Empty if none was found.
  std::string nearest{};
  bool works_with_deprecated = false;
  bool works_with_externals = false;
};

/// Solves the spec in `text`, and explains the answer. Throws Error if `text` is no spec, or names
/// a package that does not exist.
Explanation explain_spec(const solve::Catalog& catalog, const std::string& text,
                         solve::Allowances allowances, unsigned jobs,
                         const config::Contents* configured = nullptr);

/// Formats the explanation for a terminal. The example graph of a possible spec is printed only
/// with `shows_graph`, since most of its choices are arbitrary.
std::string explanation_as_text(const Explanation& explanation, bool shows_graph, bool colour);
/// Formats the explanations as a JSON array, with an object for each.
std::string explanations_as_json(const std::vector<Explanation>& explanations);

}  // namespace spacklint
