#include <fmt/format.h>
#include <fmt/ranges.h>

#include "rules/graph_subject.h"
#include "rules/rule.h"

namespace spacklint::rules::unavoidable_cycle {
namespace {

/// Extends `path` along the dependencies in the proof until a package occurs in it twice. Returns
/// whether such a cycle was found.
bool close_path(const GraphSubject& subject, const solve::Proof& proof,
                std::vector<std::string_view>& path) {
  const std::string_view from = path.back();
  if (std::ranges::count(path, from) > 1) return true;
  std::vector<std::string_view> next;
  for (const solve::Step& step : proof) {
    if (step.kind != solve::Cause::Kind::Dependency) continue;
    if (step.package == from) next.emplace_back(step.name);
    if (contains(subject.index.providers(from), step.package)) next.emplace_back(step.package);
  }
  sort_unique(next);
  // Every dependency in the proof leads to a cycle, or the proof would not need it. So the first
  // one that can be followed will do, with no backtracking.
  const auto onward = std::ranges::find_if(next, [&](std::string_view name) {
    return subject.index.is_virtual(name) || std::ranges::any_of(proof, [&](const auto& step) {
             return step.package == name && step.kind == solve::Cause::Kind::Dependency;
           });
  });
  if (onward == next.end()) return false;
  path.push_back(*onward);
  return close_path(subject, proof, path);
}

void check(GraphSubject& subject) {
  for (const audit::Fault* fault : subject.faults) {
    if (!fault->is_cycle()) continue;
    std::vector<std::string_view> path = {fault->package->name};
    const bool is_closed = close_path(subject, fault->proof, path);
    report_graph_fault(subject, *fault, "cannot avoid a dependency cycle",
                       is_closed ? fmt::format("{}", fmt::join(path, " -> ")) : "");
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "unavoidable-cycle",
     .topic = "graph",
     .on_by_default = false,
     .summary = "A package, version or variant value whose every graph has a cycle",
     .explanation = R"(
Spack refuses such a graph, often with nothing but an internal error. The related lines are the edges.
A cycle that another version, variant or provider avoids is not reported, nor is one that a second
build of a tool such as `python` or `cmake` breaks.)"},
    check};

}  // namespace spacklint::rules::unavoidable_cycle
