#include "rules/prefix_subject.h"
#include "upstream/inspection/needs.h"
#include "upstream/inspection/package_names.h"
#include "upstream/python/requirement.h"

namespace spacklint::rules::unmet_python_requirement {
namespace {

using namespace installed;

using upstream::Need;

bool marker_holds_here(const Need& need, const Installation& installation) {
  const std::vector<ConcreteNode>& nodes = installation.graph.nodes;
  const auto python = std::ranges::find(nodes, "python", &ConcreteNode::name);
  const auto version =
      python != nodes.end() ? upstream::numbers_of(python->version) : upstream::Numbers();
  return upstream::marker_holds(need.marker, version, kHosts.at(this_host().value_or(0))) ==
         Truth::Yes;
}

void check_need(PrefixSubject& subject, const Need& need, const Location& location) {
  const Installation& installation = subject.installation;
  const std::string package = installation.package_for(need);
  const std::string name = upstream::normal_name(need.name);
  const std::string usual = package.empty() ? "py-" + name : package;
  // Spack gives a program the Python modules of its run dependencies, and of their dependencies in
  // turn.
  std::vector<std::size_t> givers = installation.graph.below(0, kRun | kLink);
  std::erase_if(givers,
                [&](std::size_t node) { return !installation.may_meet(node, need, package); });
  const auto is_named = [&](std::size_t node) {
    return installation.graph.nodes[node].name == usual;
  };
  NewDependency wanted{
      {usual}, kBuild | kRun, "", upstream::condition_of_marker(need).value_or("")};
  std::string predicate = fmt::format("needs the Python package {} when it runs, ", need.name);
  if (givers.empty()) {
    if (installation.lines_on({usual}).empty() && upstream::counts_versions_alike(need, usual))
      wanted.range = need.bounds.as_spack_range();
    predicate += installation.edge_to(usual) != nullptr
                     ? "but the dependency is not of the type 'run'"
                     : "but does not depend on " + usual;
  } else if (const auto giver = std::ranges::find_if(givers, is_named);
             giver != givers.end() && installation.misses_bounds(*giver, need)) {
    wanted.range = need.bounds.as_spack_range();
    predicate = fmt::format("needs {} {} when it runs, but its spec has {}", need.name,
                            need.bounds.text, installation.graph.nodes[*giver].label());
  } else {
    return;
  }
  const bool has_fix = (!package.empty() || !installation.index.is_complete()) &&
                       (givers.empty() || !wanted.range.empty());
  Finding& finding = has_fix
                         ? subject.report_undeclared(wanted, name, predicate)
                         : subject.report(line_about(installation, wanted.names), name, predicate);
  if (!has_fix && givers.empty())
    finding.help = "no repository has such a package, so write a recipe for it";
  finding.related.push_back({location, "the installed metadata asks for it here"});
}

void check(PrefixSubject& subject) {
  const std::vector<Distribution>& distributions = subject.installation.contents.distributions;
  for (const Distribution& distribution : distributions) {
    for (const auto& [need, location] : distribution.needs) {
      if (std::ranges::count(distributions, upstream::normal_name(need.name),
                             &Distribution::name) == 0 &&
          !upstream::comes_with_the_system(need) && marker_holds_here(need, subject.installation))
        check_need(subject, need, location);
    }
  }
}

}  // namespace

extern const Rule rule = {
    .info =
        {.name = "unmet-python-requirement",
         .topic = "prefix",
         .severity = Severity::Warning,
         .summary =
             "An installed Python distribution requires what its spec does not give at run time",
         .explanation = R"x(
Spack has pip install a package without its requirements, so the fault shows only when a user imports
it. spacklint reads the `Requires-Dist` of each installed distribution, leaves out its extras, and
compares the rest with the run dependencies of the spec and their versions. The fix adds the
`depends_on`, its type `run` or its range.)x"},
    .check = check};

}  // namespace spacklint::rules::unmet_python_requirement
