#pragma once

#include <deque>
#include <map>
#include <memory>
#include <unordered_map>

#include "fetchcheck/net/transfer.h"
#include "fetchcheck/net/web_url.h"

namespace spacklint::fetch {

/// The state of one request, which is kept through its redirects and retries.
struct Job {
  Request request;
  /// The URL to request next, which changes with each redirect.
  WebUrl url;
  unsigned retries = 0;
  unsigned redirects = 0;
  bool moved_only_permanently = true;
  std::string moved_to;
};
using JobPointer = std::shared_ptr<Job>;

/// Decides which request may start next. It enforces all the limits on connections, and the pauses
/// that servers ask for.
class HostQueue {
 public:
  explicit HostQueue(const NetworkOptions& options) : options_(options) {}

  void push(JobPointer job);
  /// Queues a job again after a redirect or for a retry. From `time` on, it goes before the other
  /// jobs of its server.
  void resume(JobPointer job, Clock::time_point time);

  /// Takes a job that the limits allow to start now, or returns null. The job counts as an open
  /// connection until `release`.
  JobPointer pop(Clock::time_point now);
  void release(const std::string& server);
  /// Whether no job waits and none holds a connection.
  bool idle() const { return waiting_ == 0 && active_ == 0; }

  /// Starts no job for `server` during `length`. If that exceeds the longest pause allowed, the
  /// server is not contacted again.
  void pause(const std::string& server, milliseconds length, const Response& cause,
             Clock::time_point now);
  /// Records a server's response. A server that has only failed for a long time is not contacted
  /// again.
  void record(const std::string& server, const Response& response, Clock::time_point now);
  /// If `server` is no longer contacted because it keeps failing, the response that all its further
  /// jobs get. Otherwise null.
  const Response* given_up(const std::string& server) const;

 private:
  struct Server {
    std::deque<JobPointer> jobs;
    unsigned active = 0;
    /// Whether this server is in `ready_`.
    bool listed = false;
    Clock::time_point paused_until;
    unsigned failures_in_a_row = 0;
    Clock::time_point failing_since;
    std::optional<Response> given_up;
  };
  void list(Server& server, bool first);
  bool may_start(const Server& server, Clock::time_point now) const;
  JobPointer take(Server& server);
  static void give_up(Server& server, const Response& cause);

  const NetworkOptions& options_;
  std::unordered_map<std::string, Server> servers_;
  /// The servers that may have a job to start.
  std::deque<Server*> ready_;
  /// The servers that go before those in `ready_`. A server is added when one of its connections
  /// becomes free, since that may still be open, and when one of its jobs is resumed, since a
  /// signed URL may soon expire.
  std::deque<Server*> urgent_;
  std::multimap<Clock::time_point, Server*> paused_;
  std::multimap<Clock::time_point, JobPointer> resumed_;
  std::size_t waiting_ = 0;
  unsigned active_ = 0;
};

}  // namespace spacklint::fetch
