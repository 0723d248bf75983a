#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <optional>

#include "server/protocol.h"

namespace spacklint::server {

/// The client's messages, which one thread reads while another works.
class Inbox {
 public:
  /// Queues a message. A cancellation is not queued, but marks its request at once.
  void add(Json message);
  /// Takes the oldest message. Returns nothing if none comes within `patience`.
  std::optional<Json> take(std::chrono::milliseconds patience);

  bool is_cancelled(const Json& id) const;
  /// Forgets a request that has been answered.
  void close(const Json& id);

 private:
  mutable std::mutex mutex_;
  std::condition_variable has_message_;
  std::deque<Json> messages_;
  /// The requests that are not yet answered, each with whether it was cancelled.
  std::map<Json, bool> open_;
};

}  // namespace spacklint::server
