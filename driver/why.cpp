#include "driver/why.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "lint/base/fault_report.h"
#include "lint/base/strings.h"
#include "lint/report/output.h"
#include "lint/solve/nearest.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

using solve::Answer;

std::string_view verdict_of(Answer answer) {
  if (answer == Answer::Undecided) return "undecided";
  return answer == Answer::Possible ? "possible" : "impossible";
}

/// The catalog to solve `spec` with. It is `usual` unless the spec names namespaces. In that case a
/// catalog with their recipes is made in `chosen`.
const solve::Catalog& with_namespaces(const solve::Catalog& usual, const Spec& spec,
                                      std::string_view text,
                                      std::optional<solve::Catalog>& chosen) {
  solve::RecipeChoice choice = usual.choice;
  choice.add_namespaces(spec, text);
  for (const auto& [package, wanted] : choice.namespaces) {
    if (usual.index.facts_in(wanted, package) == nullptr && !usual.index.is_virtual(package)) {
      throw Error(fmt::format("no repository of the namespace '{}' has {}; name it with --repo",
                              wanted, package));
    }
  }
  return choice.namespaces.empty() ? usual : chosen.emplace(usual, std::move(choice));
}

std::vector<std::string> advice_on(const Explanation& explanation) {
  std::vector<std::string> advice;
  if (!explanation.nearest.empty()) advice.push_back(fmt::format("{} works", explanation.nearest));
  if (explanation.works_with_deprecated) advice.emplace_back("it works with --deprecated");
  if (explanation.works_with_externals)
    advice.emplace_back("it works where that external is configured");
  return advice;
}

}  // namespace

Explanation explain_spec(const solve::Catalog& usual, const std::string& text,
                         solve::Allowances allowances, unsigned jobs,
                         const config::Contents* configured) {
  const Activity activity("solving", text);
  const Spec spec = solve::parse_request(text, usual.rules);
  std::optional<solve::Catalog> chosen;
  const solve::Catalog& catalog = with_namespaces(usual, spec, text, chosen);
  std::optional<solve::Site> site;
  if (configured != nullptr &&
      site.emplace(catalog, *configured, std::span(&spec, 1)).allows_deprecated())
    allowances.deprecated = true;
  const solve::Root root(catalog, spec.name, jobs, site ? &*site : nullptr);
  solve::Request request(root, text, allowances);
  Explanation explanation{text, request.answer()};
  if (const yaml::Node* key = request.unfollowed_key()) {
    explanation.obstacle = fmt::format("the solver does not follow all that '{}' in {} allows",
                                       key->text.value, relative_path(key->place.file->path()));
  }
  if (request.answer() == Answer::Possible) {
    explanation.nodes = solve::solution_of(request.graph());
    explanation.platform = request.graph().platform();
    // If the root's recipe could not be read, "possible" proves nothing, so the answer is
    // undecided.
    if (root.package.kind == solve::Package::Kind::Unknown)
      return {text, Answer::Undecided, "its recipe is not at hand, or cannot be read"};
  }
  if (request.answer() != Answer::Impossible) return explanation;
  for (const solve::Step& step : request.proof())
    explanation.proof.push_back({step.place ? Location::of(step.place) : Location(), step.text});
  const auto works_with = [&](solve::Cause::Kind lifted, solve::Allowances more) {
    return std::ranges::count(request.proof(), lifted, &solve::Step::kind) > 0 &&
           solve::Request(root, text, more).answer() == Answer::Possible;
  };
  explanation.works_with_deprecated =
      works_with(solve::Cause::Kind::Deprecated, {true, allowances.externals});
  explanation.works_with_externals =
      works_with(solve::Cause::Kind::Unbuildable, {allowances.deprecated, true});
  explanation.nearest = solve::nearest_request(request).value_or("");
  return explanation;
}

std::string explanation_as_text(const Explanation& explanation, bool shows_graph, bool colour) {
  std::string text =
      fmt::format("{} is {}", printable(explanation.spec), verdict_of(explanation.answer));
  if (explanation.answer == Answer::Undecided)
    return fmt::format("{}: {}\n", text, printable(explanation.obstacle));
  if (explanation.answer == Answer::Impossible)
    return text + ":\n" + render_notes(explanation.proof, advice_on(explanation), colour);
  if (!shows_graph) {
    const solve::SolvedNode& root = explanation.nodes.front();
    return fmt::format(
        "{} on {}, for example with {}{}{}{}.\nPass --graph to see one graph that the recipes "
        "allow. Spack may choose another.\n",
        text, explanation.platform, root.is_external ? "the external " : "", printable(root.name),
        root.version.empty() ? "" : "@", printable(root.version));
  }
  text += fmt::format(" on {}, for example as:\n", explanation.platform);
  for (const solve::SolvedNode& node : explanation.nodes) {
    text += fmt::format("  {}{}{}\n", &node == explanation.nodes.data() ? "" : "  ^",
                        printable(node.to_string()), node.is_external ? "  (external)" : "");
  }
  return text;
}

std::string explanations_as_json(const std::vector<Explanation>& explanations) {
  using Json = nlohmann::ordered_json;
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json all = Json::array();
  for (const Explanation& each : explanations) {
    Json nodes = Json::array();
    for (const solve::SolvedNode& node : each.nodes) {
      nodes.push_back({{"name", node.name},
                       {"version", or_null(node.version)},
                       {"variants", node.variants},
                       {"external", node.is_external}});
    }
    Json proof = Json::array();
    for (const auto& [location, message] : each.proof) {
      const bool has_line = !location.path.empty();
      proof.push_back({{"message", message},
                       {"path", has_line ? Json(relative_path(location.path)) : Json()},
                       {"line", has_line ? Json(location.begin.line) : Json()},
                       {"excerpt", or_null(location.source_line)}});
    }
    all.push_back(
        {{"spec", each.spec},
         {"verdict", verdict_of(each.answer)},
         {"undecided_because", each.answer == Answer::Undecided ? Json(each.obstacle) : Json()},
         {"platform", or_null(each.platform)},
         {"nodes", nodes},
         {"proof", proof},
         {"nearest", or_null(each.nearest)},
         {"works_with_deprecated", each.works_with_deprecated},
         {"works_with_externals", each.works_with_externals}});
  }
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace spacklint
