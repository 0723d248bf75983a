#include "lint/audit/blame.h"

#include <algorithm>
#include <map>

#include "lint/base/parallel.h"
#include "lint/base/strings.h"

namespace spacklint::audit {
namespace {

using solve::Answer;
using solve::Cause;
using solve::Conjunction;
using solve::Graph;
using Kind = Cause::Kind;

/// The explanation of one failure: its proof, and the other failures that it follows from.
struct Blame {
  solve::Proof proof;
  /// The packages that the proof is about.
  std::set<const Package*> involved;
  bool is_reportable = false;
  /// The indices of the failures from which this one follows. It is empty if this failure has a
  /// cause of its own.
  std::vector<std::size_t> follows_from;
};

/// Whether the recipe rules the claim out on purpose: by a single `conflicts` or `requires`, or by
/// deprecating the only versions that have a variant.
bool is_deliberate(const Failure& failure, const std::vector<Cause>& causes) {
  const auto count = [&](Kind kind) { return std::ranges::count(causes, kind, &Cause::kind); };
  const bool is_own = std::ranges::all_of(causes, [&](const Cause& cause) {
    return cause.package == failure.package && cause.kind != Kind::Dependency;
  });
  const auto limits = count(Kind::Conflict) + count(Kind::Requirement);
  return is_own && (failure.verdict == Verdict::NeedsDeprecated || limits == 1);
}

class Blamer {
 public:
  Blamer(const solve::Catalog& catalog, const std::vector<Failure>& failures, unsigned jobs)
      : catalog_(catalog), failures_(failures), blames_(failures.size()) {
    std::vector<const Package*> packages;
    for (std::size_t i = 0; i < failures.size(); ++i) {
      std::vector<std::size_t>& own = by_package_[failures[i].package];
      if (own.empty()) packages.push_back(failures[i].package);
      own.push_back(i);
    }
    // Each package gets its own Graph, so that its proofs do not depend on which other packages are
    // checked.
    parallel_for(packages.size(), jobs, [&](std::size_t i) { prove(*packages[i]); });
    parallel_for(packages.size(), jobs, [&](std::size_t i) { trace(*packages[i]); });
  }

  std::vector<Fault> faults() {
    std::vector<std::vector<std::size_t>> consequences(failures_.size());
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < failures_.size(); ++i) {
      for (const std::size_t cause : blames_[i].follows_from) consequences[cause].push_back(i);
      if (blames_[i].is_reportable) order.push_back(i);
    }
    // Among failures that follow from each other, as in a cycle, the one with the shortest proof is
    // reported.
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
      return blames_[i].follows_from.empty() ? 0 : blames_[i].proof.size();
    });
    std::vector<bool> is_accounted(failures_.size());
    std::map<std::size_t, Fault> found;
    for (const std::size_t cause : order) {
      if (is_accounted[cause]) continue;
      Fault& fault = found.emplace(cause, fault_of(cause)).first->second;
      std::set<std::size_t> reached = {cause};
      for (std::vector<std::size_t> waiting = {cause}; !waiting.empty();) {
        const std::size_t next = waiting.back();
        waiting.pop_back();
        is_accounted[next] = true;
        if (failures_[next].package != fault.package)
          fault.dependents.insert(failures_[next].package->name);
        for (const std::size_t each : consequences[next]) {
          if (reached.insert(each).second) waiting.push_back(each);
        }
      }
    }
    std::vector<Fault> all;
    all.reserve(found.size());
    for (auto& [number, fault] : found) all.push_back(std::move(fault));
    return all;
  }

 private:
  /// Returns a minimal set of causes for the failure, or nothing if the search runs out of its
  /// budget.
  static std::optional<std::vector<Cause>> causes_of(Graph& graph, const Failure& failure,
                                                     Conjunction assumptions) {
    assumptions.append(root_assumptions(graph, failure.verdict == Verdict::Impossible));
    assumptions.append(literals_of(graph, graph.root(), failure.claim));
    if (graph.solve(assumptions) != Answer::Impossible) return std::nullopt;
    return solve::minimal_causes(graph, assumptions);
  }

  void prove(const Package& package) {
    std::optional<Graph> graph;
    for (const std::size_t number : by_package_.at(&package)) {
      const Failure& failure = failures_[number];
      Blame& blame = blames_[number];
      blame.is_reportable = !is_stock_value(*package.recipe, failure.claim);
      if (failure.defect != nullptr) blame.proof = failure.defect->chain_from(package);
      if (!blame.is_reportable || failure.defect != nullptr ||
          failure.verdict == Verdict::Undecided)
        continue;
      if (!graph) graph.emplace(catalog_).set_root(package);
      const auto causes = causes_of(*graph, failure, {});
      if (!causes) continue;
      blame.is_reportable = !is_deliberate(failure, *causes);
      blame.proof = solve::chain_of(*graph, {&graph->root().package}, *causes);
      for (const Cause& cause : *causes) blame.involved.insert(cause.package);
    }
  }

  /// The indices of the failures that may explain the failure `number`. Failures of the same
  /// package count only if the failing claim is a variant's value.
  std::vector<std::size_t> suspects_of(std::size_t number) const {
    std::vector<std::size_t> suspects;
    const Failure& failure = failures_[number];
    for (const Package* package : blames_[number].involved) {
      const auto theirs = by_package_.find(package);
      if (theirs == by_package_.end()) continue;
      for (const std::size_t other : theirs->second) {
        const Failure& known = failures_[other];
        if (blames_[other].is_reportable && known.verdict >= failure.verdict && other != number &&
            (package != failure.package || failure.claim.variant != nullptr))
          suspects.push_back(other);
      }
    }
    std::ranges::sort(suspects);
    return suspects;
  }

  /// Returns a new assumption literal that forbids the claim of the known failure `number`, on
  /// every built node of its package.
  solve::Literal add_known(Graph& graph, std::size_t number) const {
    const Failure& known = failures_[number];
    const solve::Literal is_known = graph.formula.fresh();
    const int cause =
        graph.formula.add_cause({.kind = Kind::KnownFailure, .number = static_cast<int>(number)});
    for (solve::Node* node : graph.nodes_of(*known.package)) {
      if (!node->is_built()) continue;
      Conjunction claimed = literals_of(graph, *node, known.claim);
      claimed.append(Conjunction{is_known, node->present});
      if (known.verdict != Verdict::Impossible) claimed.push_back(-graph.allows_deprecated);
      graph.formula.require(claimed, {}, cause);
    }
    return is_known;
  }

  /// Finds which failures of the package follow from others.
  void trace(const Package& package) {
    for (const std::size_t number : by_package_.at(&package)) {
      Blame& blame = blames_[number];
      if (failures_[number].defect != nullptr) trace_defect(number);
      const std::vector<std::size_t> suspects = suspects_of(number);
      if (!blame.is_reportable || suspects.empty()) continue;
      // Use a new Graph for each failure. With the clauses that an earlier search learnt, a proof
      // could bypass the known failures.
      Graph graph(catalog_);
      graph.set_root(package);
      Conjunction known;
      for (const std::size_t suspect : suspects) known.push_back(add_known(graph, suspect));
      for (const Cause& cause :
           causes_of(graph, failures_[number], known).value_or(std::vector<Cause>())) {
        if (cause.kind == Kind::KnownFailure) blame.follows_from.push_back(cause.number);
      }
    }
  }

  void trace_defect(std::size_t number) {
    const solve::Defect& defect = *failures_[number].defect;
    for (const Package* next = failures_[number].package; next != defect.package;) {
      next = defect.dependents.at(next->name).second;
      if (const auto theirs = by_package_.find(next); theirs != by_package_.end()) {
        blames_[number].follows_from = {theirs->second[0]};
        return;
      }
    }
  }

  Fault fault_of(std::size_t number) const {
    const Failure& failure = failures_[number];
    const PackageFacts& recipe = *failure.package->recipe;
    const solve::Proof& proof = blames_[number].proof;
    Fault fault{failure.package, failure.verdict, {failure.claim}, proof};
    fault.recipe = &recipe;
    fault.place =
        failure.verdict == Verdict::Undecided ? recipe.class_name : failure.claim.place_in(recipe);
    // Report the fault at the recipe's most telling line in the proof. For a version or a value
    // that is a conditional line, and for the whole package an unconditional one. A variant's
    // definition is the last resort.
    int best = 0;
    for (std::size_t i = 0; i < proof.size(); ++i) {
      const solve::Step& step = proof[i];
      const bool is_for_all = step.directive == nullptr || step.directive->when.always();
      const int merit = step.kind == Kind::NoVersions            ? 0
                        : step.kind == Kind::Variant             ? 1
                        : is_for_all == failure.claim.is_whole() ? 3
                                                                 : 2;
      if (merit <= best || !is_own_step(recipe, step)) continue;
      best = merit;
      fault.point_at(recipe, i);
    }
    return fault;
  }

  const solve::Catalog& catalog_;
  const std::vector<Failure>& failures_;
  std::vector<Blame> blames_;
  std::map<const Package*, std::vector<std::size_t>> by_package_;
};

}  // namespace

std::vector<Fault> find_faults(const solve::Catalog& catalog, const std::vector<Failure>& failures,
                               unsigned jobs) {
  return Blamer(catalog, failures, jobs).faults();
}

}  // namespace spacklint::audit
