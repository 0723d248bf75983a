#include "lint/audit/census.h"

#include <algorithm>

#include <fmt/format.h>
#include "lint/audit/digests.h"
#include "lint/base/fault_report.h"
#include "lint/base/limits.h"
#include "lint/base/parallel.h"
#include "lint/solve/expansion.h"

namespace spacklint::audit {
namespace {

using solve::Answer;
using solve::Conjunction;
using solve::Graph;
using solve::Literal;

/// How many packages share one formula, and with it the clauses that searches learn about their
/// common dependencies.
constexpr std::size_t kBatchSize = 128;

/// Decides the claims of one package. It needs few searches, because each model proves all the
/// claims that it satisfies.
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

  /// Solves for each claim whose entry in `is_open` is true. The answer for every other claim is
  /// `Undecided`.
  std::vector<Answer> answers(bool allows_deprecated, std::vector<bool> is_open) {
    is_open_ = std::move(is_open);
    answers_.assign(claims_.size(), Answer::Undecided);
    const Conjunction base = root_assumptions(graph_, allows_deprecated);
    for (std::size_t i = 0; i < claims_.size(); ++i) {
      // A version may need more than one search, because a search can add a version bound that
      // separates it from the version in the model.
      while (is_open_[i]) decide(i, base);
    }
    return answers_;
  }

  void decide(std::size_t number, Conjunction assumptions) {
    const Claim& claim = claims_[number];
    std::span<const solve::Release> alike;
    if (claim.release != nullptr) {
      assumptions.append(root_.version.around(claim.release->key));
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
    if (!wishes.empty()) answer = search.solve(assumptions, limits::kAuditSteps / 10, wishes);
    if (answer == Answer::Undecided) answer = search.solve(assumptions, limits::kAuditSteps);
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
  /// For each claim, the literal of its variant value, or 0 if the claim is not about a variant.
  std::vector<Literal> values_;
  std::vector<bool> is_open_;
  std::vector<Answer> answers_;
};

/// The result for one package: how many claims it has, and which of them fail.
struct Tally {
  std::size_t claims = 0;
  std::vector<Failure> failures;
};

/// The cache of each package's result from earlier runs. A result is not stored if it has an
/// undecided claim or refers to a defect.
class StoredTallies {
 public:
  StoredTallies(const solve::Catalog& catalog, const std::vector<std::string>& names, unsigned jobs)
      : catalog_(catalog) {
    if (catalog.store.store == nullptr) return;
    const auto& [sees_only_direct, refuses_deprecated, has_duplicates, compilers_are_packages,
                 has_newest_defaults] = catalog.rules;
    table_ = {catalog.store, fmt::format("verdicts {} {} {} {} {} {}", sees_only_direct,
                                         refuses_deprecated, has_duplicates, compilers_are_packages,
                                         has_newest_defaults, catalog.index.setting())};
    digests_.emplace(catalog.index, names, jobs);
  }

  std::optional<Tally> find(const std::string& name) const {
    return table_.read(name, [&](ByteReader& in) -> std::optional<Tally> {
      if (in.digest() != digests_->below(name)) return std::nullopt;
      Tally tally{in.number()};
      if (in.rest.empty()) return tally;
      const Package& package = catalog_.package(name);
      for (const std::vector<Claim> claims = claims_of(package); !in.rest.empty();) {
        const std::size_t number = in.number();
        if (number >= claims.size()) throw DamagedCache();
        tally.failures.push_back({&package, claims[number], static_cast<Verdict>(in.number())});
      }
      return tally;
    });
  }

  void put(const Package& package, const std::vector<Claim>& claims, const Tally& tally) const {
    if (!table_.updates()) return;
    ByteWriter out;
    out.digest(digests_->below(package.name));
    out.number(tally.claims);
    for (const Failure& failure : tally.failures) {
      if (failure.defect != nullptr || failure.verdict == Verdict::Undecided) return;
      out.number(std::ranges::find(claims, failure.claim) - claims.begin());
      out.number(static_cast<unsigned>(failure.verdict));
    }
    table_.put(package.name, std::move(out.bytes));
  }

 private:
  const solve::Catalog& catalog_;
  TableView table_;
  std::optional<GraphDigests> digests_;
};

}  // namespace

Conjunction root_assumptions(const Graph& graph, bool allows_deprecated) {
  return {graph.allows_externals, graph.allows_deprecated * (allows_deprecated ? 1 : -1),
          graph.is_root()};
}

std::vector<const Package*> load(const solve::Catalog& catalog,
                                 const std::vector<std::string>& names, unsigned jobs) {
  std::vector<const Package*> packages(names.size());
  parallel_for(names.size(), jobs,
               [&](std::size_t i) { packages[i] = &catalog.package(names[i]); });
  std::erase_if(packages, [](const Package* package) { return package->recipe == nullptr; });
  return packages;
}

Census::Census(const solve::Catalog& catalog, const std::vector<std::string>& names,
               unsigned jobs) {
  const StoredTallies stored(catalog, names, jobs);
  std::vector<std::optional<Tally>> tallies(names.size());
  parallel_for(names.size(), jobs, [&](std::size_t i) { tallies[i] = stored.find(names[i]); });
  std::vector<std::size_t> open;
  std::vector<std::string> open_names;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (tallies[i]) continue;
    open.push_back(i);
    open_names.push_back(names[i]);
  }

  defects_ = solve::find_defects(
      catalog, solve::PossibleGraph(catalog, load(catalog, open_names, jobs), jobs), jobs);
  parallel_for((open.size() + kBatchSize - 1) / kBatchSize, jobs, [&](std::size_t batch) {
    const Activity activity("solving the graph of the batch of packages that starts with",
                            open_names[batch * kBatchSize]);
    Graph graph(catalog);
    for (std::size_t i = batch * kBatchSize; i < std::min(open.size(), (batch + 1) * kBatchSize);
         ++i) {
      const Package& package = catalog.package(open_names[i]);
      const std::vector<Claim> claims = claims_of(package);
      Tally tally{claims.size()};
      if (const solve::Defect* defect = solve::defect_that_breaks(defects_, package)) {
        tally.failures = {{&package, {}, Verdict::Impossible, defect}};
      } else if (!claims.empty()) {
        tally.failures = PackageCensus(graph, package, claims).failures();
      }
      stored.put(package, claims, tally);
      tallies[open[i]] = std::move(tally);
    }
  });
  for (const std::optional<Tally>& tally : tallies) {
    if (!tally) continue;
    failures_.insert(failures_.end(), tally->failures.begin(), tally->failures.end());
    claim_count_ += tally->claims;
  }
}

}  // namespace spacklint::audit
