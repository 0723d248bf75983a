#pragma once

#include <map>
#include <string>

#include "lint/solve/request.h"

namespace spacklint::trial {

/// Asks the solver of the whole graph about specs of one package on one host.
class GraphGate {
 public:
  /// `on_host` is a spec without a name, such as "platform=linux".
  GraphGate(const solve::Catalog& catalog, std::string_view package, std::string on_host);

  /// `constraints` is what follows the package's name in a spec. False is a proof.
  bool lets_pass(const std::string& constraints);
  /// The same for a spec that is yet to get its sticky variants.
  bool lets_begin(const std::string& constraints);

 private:
  bool decide(const std::string& constraints);

  const std::string on_host_;
  const solve::Root root_;
  solve::Request plain_;
  std::map<std::string, bool> answers_;
};

}  // namespace spacklint::trial
