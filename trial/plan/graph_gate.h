#pragma once

#include <map>
#include <string>

#include "lint/solve/request.h"

namespace spacklint::trial {

/// Asks the solver of the whole graph about specs of one package on one host.
class GraphGate {
 public:
  /// `on_host` describes the host, as a spec without a name, such as "platform=linux".
  GraphGate(const solve::Catalog& catalog, std::string_view package, std::string on_host);

  /// Whether the whole graph may allow the package with `constraints`, which are what follows its
  /// name in a spec. False means that the spec is proven impossible.
  bool lets_pass(const std::string& constraints);
  /// Like `lets_pass`, but for an unfinished spec, whose sticky variants may still be moved off
  /// their defaults.
  bool lets_begin(const std::string& constraints);

 private:
  bool decide(const std::string& constraints);

  const std::string on_host_;
  const solve::Root root_;
  solve::Request plain_;
  std::map<std::string, bool> answers_;
};

}  // namespace spacklint::trial
