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
  /// Whether an external may be assumed for a package that Spack never builds.
  bool externals = false;
};

/// The package that is asked about, with the data that all requests for it share.
class Root {
 public:
  /// Throws Error if there is no such package.
  Root(const Catalog& packages, std::string_view name, unsigned jobs,
       const Site* configured = nullptr);

  const Catalog& catalog;
  /// The configuration to obey, or null if only Spack's defaults apply.
  const Site* const site;
  const Package& package;
  const PossibleGraph possible;
  /// The chain of dependencies to a `Defect` that makes every request fail. It is empty if there is
  /// no such defect.
  const Proof defect;
};

/// Parses the spec of a request. Throws Error if `text` is not a valid spec, or if one of its nodes
/// lacks a package name.
Spec parse_request(std::string_view text, const SolverRules& rules);

/// One spec, as a user would give it to Spack, and whether the recipes allow it.
class Request {
 public:
  /// Solves for `spec_text`, which is a spec of the root's package. Throws Error if the spec names
  /// a package that does not exist.
  Request(const Root& of, std::string spec_text, Allowances allowed);

  const Root& root;
  const std::string text;
  const Allowances allowances;

  Answer answer() const { return answer_; }
  /// The request's formula. If the request is possible, it holds a model until the next search.
  Graph& graph() { return graph_; }
  /// The reason why the request is impossible, if it is.
  const Proof& proof() const { return proof_; }
  /// If the request is impossible, the indices of the `parts` that the proof uses.
  const std::vector<std::size_t>& failing_parts() const { return failing_parts_; }
  /// The configuration key that left the request undecided because the solver does not model it, or
  /// null.
  const yaml::Node* unfollowed_key() const { return unfollowed_key_; }
  const std::deque<RequestPart>& parts() const { return parts_; }

  /// Whether the request is possible if the part with the index `number` is replaced by `instead`,
  /// or is dropped if `instead` is empty.
  bool allows_instead(std::size_t number, std::optional<RequestPart> instead);
  /// Whether the request may be possible together with `more`, a spec of the root that has no
  /// dependencies and outlives the request. The answer false is proved. With `frees_sticky`, the
  /// root's sticky variants may take any value.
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
  /// The parts of the request. `graph_` points into them, so their addresses must stay valid.
  std::deque<RequestPart> parts_;
  Graph graph_;
  /// The assumption literals: one for each entry of `parts_`, followed by those that every search
  /// assumes.
  Conjunction assumptions_;
  std::deque<RequestPart> other_parts_;
  /// For each sticky variant of the root, a literal that a later query assumes in order to let the
  /// variant leave its default.
  std::map<std::string_view, Literal> later_setters_;
  Answer answer_ = Answer::Impossible;
  Proof proof_;
  const yaml::Node* unfollowed_key_ = nullptr;
  std::vector<std::size_t> failing_parts_;
};

}  // namespace spacklint::solve
