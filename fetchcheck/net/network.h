#pragma once

#include <memory>

#include "fetchcheck/net/transfer.h"
#include "lint/base/error.h"
#include "lint/base/progress.h"

namespace spacklint::fetch {

/// Many hosts were tried and none answered, so no failure says anything about a URL.
class NetworkDown : public Error {
 public:
  using Error::Error;
};

/// Runs many requests at once, with redirects, retries, limits and the address guard.
/// For one thread, on which every `done` is called too.
class Network {
 public:
  Network(NetworkOptions options, Progress& progress);
  ~Network();

  /// May be called from a `done`, and never calls one itself.
  void submit(Request request);
  /// Names a recipe's URL that an earlier run found alive. A few of these are asked again if
  /// no other host answers, to tell dead hosts from a dead network.
  void add_witness(const std::string& url);
  /// Returns when every request is done. Throws NetworkDown, or what a sink or a `done` throws,
  /// and must not be called again then.
  void run();

  /// Empty unless some request could reach no host, and no host or mirror answered any other.
  std::string why_none_was_reached() const;

  const NetworkOptions& options() const;
  Progress& progress() const;

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace spacklint::fetch
