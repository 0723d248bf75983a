#include "lint/census/census.h"

#include <algorithm>

#include "lint/base/fault_report.h"
#include "lint/base/limits.h"
#include "lint/base/parallel.h"
#include "lint/solve/expansion.h"

namespace spacklint::census {
namespace {

using solve::Answer;
using solve::Conjunction;
using solve::Graph;
using solve::Literal;

/// So many packages share a formula, and what searches learn about their common dependencies.
constexpr std::size_t kBatchSize = 128;

/// Decides the claims of one package with few searches: a model settles every claim that it meets.
class PackageCensus {
 public:
  PackageCensus(Graph& graph, const Package& package, const std::vector<Claim>& claims)
      : graph_(graph), root_(graph.set_root(package)), claims_(claims) {
    solve::expand(graph, root_);
    for (const Claim& claim : claims)
      values_.push_back(claim.variant != nullptr ? literals_of(graph, root_, claim)[0] : 0);
  }

  std::vector<Failure> failures() {
    const std::vector<Answer> plain = answers(false, std::vector(claims_.size(), true));
    std::vector<bool> is_open;
    is_open.reserve(plain.size());
    for (const Answer answer : plain) is_open.push_back(answer == Answer::Impossible);
    const std::vector<Answer> lenient = answers(true, is_open);
    const auto verdict_of = [&](std::size_t i) {
      if (plain[i] == Answer::Possible) return Verdict::Possible;
      if (plain[i] == Answer::Undecided || lenient[i] == Answer::Undecided)
        return Verdict::Undecided;
      if (lenient[i] == Answer::Impossible) return Verdict::Impossible;
      return is_deprecated(claims_[i]) ? Verdict::Possible : Verdict::NeedsDeprecated;
    };
    std::vector<Failure> found;
    for (std::size_t i = 0; i < claims_.size(); ++i) {
      if (verdict_of(i) > (i == 0 ? Verdict::Possible : verdict_of(0)))
        found.push_back({&root_.package, claims_[i], verdict_of(i)});
    }
    return found;
  }

 private:
  bool is_deprecated(const Claim& claim) const {
    const std::vector<solve::Release>& releases = root_.package.releases;
    if (claim.release != nullptr) return claim.release->is_deprecated;
    return std::ranges::all_of(releases, &solve::Release::is_deprecated) && !releases.empty();
  }

  /// For the claims that are `is_open`.
  std::vector<Answer> answers(bool allows_deprecated, std::vector<bool> is_open) {
    is_open_ = std::move(is_open);
    answers_.assign(claims_.size(), Answer::Undecided);
    const Conjunction base = root_assumptions(graph_, allows_deprecated);
    for (std::size_t i = 0; i < claims_.size(); ++i) {
      // A version may be asked for twice, if the search sets a new bound next to it.
      while (is_open_[i]) decide(i, base);
    }
    return answers_;
  }

  void decide(std::size_t number, Conjunction assumptions) {
    const Claim& claim = claims_[number];
    std::span<const solve::Release> alike;
    if (claim.release != nullptr) {
      solve::append(assumptions, root_.version.around(claim.release->key));
      alike = root_.version.alike(root_.package.releases, claim.release->key);
    } else if (claim.variant != nullptr) {
      assumptions.push_back(values_[number]);
    }
    Conjunction wishes;
    for (std::size_t i = 0; i < claims_.size(); ++i) {
      if (is_open_[i] && values_[i] != 0 && !claim.is_whole()) wishes.push_back(values_[i]);
    }
    solve::Search& search = graph_.formula.search;
    Answer answer = Answer::Undecided;
    if (!wishes.empty()) answer = search.solve(assumptions, limits::kCensusSteps / 10, wishes);
    if (answer == Answer::Undecided) answer = search.solve(assumptions, limits::kCensusSteps);
    if (answer == Answer::Possible) return settle_from_model();
    for (std::size_t i = 0; i < claims_.size(); ++i) {
      if (i == number || claim.is_whole() || is_among(claims_[i], alike)) settle(i, answer);
    }
  }

  static bool is_among(const Claim& claim, std::span<const solve::Release> releases) {
    return claim.release != nullptr && !releases.empty() &&
           claim.release->key >= releases.front().key && claim.release->key <= releases.back().key;
  }

  void settle_from_model() {
    const auto alike = root_.version.alike(root_.package.releases, root_.version.reached());
    for (std::size_t i = 0; i < claims_.size(); ++i) {
      if (claims_[i].is_whole() || is_among(claims_[i], alike) ||
          (values_[i] != 0 && graph_.formula.holds(values_[i])))
        settle(i, Answer::Possible);
    }
  }

  void settle(std::size_t number, Answer answer) {
    if (is_open_[number]) answers_[number] = answer;
    is_open_[number] = false;
  }

  Graph& graph_;
  solve::Node& root_;
  const std::vector<Claim>& claims_;
  /// By claim: the literal of its value, or 0.
  std::vector<Literal> values_;
  std::vector<bool> is_open_;
  std::vector<Answer> answers_;
};

}  // namespace

Conjunction root_assumptions(const Graph& graph, bool allows_deprecated) {
  return {graph.allows_externals, graph.allows_deprecated * (allows_deprecated ? 1 : -1),
          graph.is_root()};
}

Census::Census(const solve::Catalog& catalog, const std::vector<const Package*>& packages,
               unsigned jobs)
    : defects_(solve::find_defects(catalog, solve::PossibleGraph(catalog, packages, jobs), jobs)) {
  std::vector<std::vector<Failure>> failures(packages.size());
  std::vector<std::size_t> counts(packages.size());
  parallel_for((packages.size() + kBatchSize - 1) / kBatchSize, jobs, [&](std::size_t batch) {
    const Activity activity("solving the graph of the batch of packages that starts with",
                            packages[batch * kBatchSize]->name);
    Graph graph(catalog);
    const std::size_t end = std::min(packages.size(), (batch + 1) * kBatchSize);
    for (std::size_t i = batch * kBatchSize; i < end; ++i) {
      const Package& package = *packages[i];
      const std::vector<Claim> claims = claims_of(package);
      counts[i] = claims.size();
      if (const solve::Defect* defect = solve::defect_that_breaks(defects_, package)) {
        failures[i] = {{&package, {}, Verdict::Impossible, defect}};
      } else if (!claims.empty()) {
        failures[i] = PackageCensus(graph, package, claims).failures();
      }
    }
  });
  for (std::size_t i = 0; i < packages.size(); ++i) {
    failures_.insert(failures_.end(), failures[i].begin(), failures[i].end());
    claim_count_ += counts[i];
  }
}

}  // namespace spacklint::census
