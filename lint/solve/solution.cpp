#include "lint/solve/solution.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "lint/solve/model.h"
#include "lint/solve/variants.h"

namespace spacklint::solve {
namespace {

std::string version_of(const Node& node) {
  const auto alike = node.version.alike(node.package.releases, node.version.reached());
  if (!node.is_built() || alike.empty()) return {};
  // Of the versions that fit the model, take the highest that is not above the preferred one. That
  // avoids branches such as `develop` where possible.
  const auto above = std::ranges::upper_bound(alike, node.package.preferred_key, {}, &Release::key);
  return std::string((above != alike.begin() ? std::prev(above) : above)->text);
}

std::vector<std::string> variants_of(const Formula& formula, const Node& node) {
  std::vector<std::string> settings;
  for (const auto& [name, variant] : node.variants) {
    std::vector<std::string_view> values;
    for (const auto& [value, literal] : variant.values) {
      if (formula.holds(literal)) values.push_back(value);
    }
    if (!values.empty())
      settings.push_back(variant_text(name, fmt::format("{}", fmt::join(values, ","))));
  }
  // Boolean variants come first, because a `+a` straight after a `b=c` would be read as a part of
  // the value.
  std::stable_partition(settings.begin(), settings.end(), [](const std::string& setting) {
    return setting[0] == '+' || setting[0] == '~';
  });
  return settings;
}

}  // namespace

std::string SolvedNode::to_string() const {
  std::string text = name;
  if (!version.empty()) text += (version.starts_with("git.") ? "@" : "@=") + version;
  for (const std::string& variant : variants) text += " " + variant;
  return text;
}

std::vector<SolvedNode> solution_of(Graph& graph) {
  const Model model(graph);
  std::vector<SolvedNode> nodes;
  for (const Node* node : model.below({&model.root()}, false)) {
    nodes.push_back({node->package.name, version_of(*node), variants_of(graph.formula, *node),
                     !node->is_built()});
  }
  return nodes;
}

}  // namespace spacklint::solve
