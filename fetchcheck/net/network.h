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

/// Runs many requests at once, with redirects, retries, limits and the check for private addresses.
/// Only one thread may use it, and each request's `done` callback is called on that thread.
class Network {
 public:
  Network(NetworkOptions options, Progress& progress);
  ~Network();

  /// Queues a request. It may be called from a request's `done` callback, and never calls such a
  /// callback itself.
  void submit(Request request);
  /// Names a recipe's URL that an earlier run found alive. A few of these are asked again if
  /// no other host answers, to tell dead hosts from a dead network.
  void add_witness(const std::string& url);
  /// Runs until every request is done. Throws NetworkDown, or whatever a request's sink or `done`
  /// callback throws. After an exception, it must not be called again.
  void run();

  /// A message for the user if some request could not reach its host, and no host or mirror
  /// answered any other request. Otherwise empty.
  std::string why_none_was_reached() const;

  const NetworkOptions& options() const;
  Progress& progress() const;

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace spacklint::fetch
