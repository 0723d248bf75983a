#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lint/solve/defects.h"
#include "lint/solve/request_parts.h"
#include "lint/yaml/node.h"

namespace spacklint::solve {

/// What a solve may use besides what Spack builds by default.
struct Allowances {
  bool deprecated = false;
  /// An external of a package that Spack never builds.
  bool externals = false;
};

/// What all requests for one package share.
class Root {
 public:
  /// Throws Error if there is no such package.
  Root(const Catalog& packages, std::string_view name, unsigned jobs,
       const Site* configured = nullptr);

  const Catalog& catalog;
  /// Null for Spack's defaults alone.
  const Site* const site;
  const Package& package;
  const PossibleGraph possible;
  /// The chain to a `Defect` that stops every request; empty if there is none.
  const Proof defect;
};

/// Throws Error if `text` is no spec, or names no package.
Spec parse_request(std::string_view text, const SolverRules& rules);

/// One spec, as a user would give it to Spack, and whether the recipes allow it.
class Request {
 public:
  /// `text` is a spec of the root's package. Throws Error if it names a package that does not
  /// exist.
  Request(const Root& of, std::string spec_text, Allowances allowed);

  const Root& root;
  const std::string text;
  const Allowances allowances;

  Answer answer() const { return answer_; }
  /// If it is possible, the graph has a model until the next question.
  Graph& graph() { return graph_; }
  /// If it is impossible: why, and the numbers of the `parts` that have a share in that.
  const Proof& proof() const { return proof_; }
  const std::vector<std::size_t>& failing_parts() const { return failing_parts_; }
  /// If it is undecided because the solver does not follow a key of the site's: that key.
  const yaml::Node* unfollowed_key() const { return unfollowed_key_; }
  const std::deque<RequestPart>& parts() const { return parts_; }

  /// Whether it is possible if the part `number` is `instead`, or without that part.
  bool allows_instead(std::size_t number, std::optional<RequestPart> instead);
  /// Whether it may be possible together with `more`, a spec of the root without dependencies that
  /// outlives the request. False is a proof. With `frees_sticky`, the root's sticky variants may
  /// take any value.
  bool may_allow_too(const Spec& more, bool frees_sticky);

 private:
  bool is_rejected_unsolved();
  void add_versions();
  void solve();
  bool may_be_external(Node& external);
  void name_dependency(const Spec& dependency);
  Literal add_part(const RequestPart& part, int number);
  void impose_named(const Spec& dependency, Literal asked, int cause);
  void reserve_setters();
  /// Returns `assumptions`, changed so that each sticky variant that `spec` names may leave its
  /// default.
  Conjunction with_setters(Conjunction assumptions, const Spec* spec) const;
  void explain();

  const Spec spec_;
  /// The graph points into these.
  std::deque<RequestPart> parts_;
  Graph graph_;
  /// One for each part, and then those that every question makes.
  Conjunction assumptions_;
  std::deque<RequestPart> other_parts_;
  /// For each sticky variant of the root: that `may_allow_too` sets it.
  std::map<std::string_view, Literal> later_setters_;
  Answer answer_ = Answer::Impossible;
  Proof proof_;
  const yaml::Node* unfollowed_key_ = nullptr;
  std::vector<std::size_t> failing_parts_;
};

}  // namespace spacklint::solve
