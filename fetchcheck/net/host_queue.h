#pragma once

#include <deque>
#include <map>
#include <memory>
#include <unordered_map>

#include "fetchcheck/net/transfer.h"
#include "fetchcheck/net/web_url.h"

namespace spacklint::fetch {

/// A request on its way, through redirects and retries.
struct Job {
  Request request;
  /// Where it goes next.
  WebUrl url;
  unsigned retries = 0;
  unsigned redirects = 0;
  bool moved_only_permanently = true;
  std::string moved_to;
};
using JobPointer = std::shared_ptr<Job>;

/// Decides which job may start: all politeness to servers is here.
class HostQueue {
 public:
  explicit HostQueue(const NetworkOptions& options) : options_(options) {}

  void push(JobPointer job);
  /// For a job that has been under way: it goes before its server's others, from `time` on.
  void resume(JobPointer job, Clock::time_point time);

  /// A job within the limits, or null. It holds a connection until `release`.
  JobPointer pop(Clock::time_point now);
  void release(const std::string& server);
  /// Whether no job waits and none holds a connection.
  bool idle() const { return waiting_ == 0 && active_ == 0; }

  /// Starts nothing for `server` during `length`, or gives it up if that is too long.
  void pause(const std::string& server, milliseconds length, const Response& cause,
             Clock::time_point now);
  /// Notes how a server answered. One that has long done nothing but fail is given up.
  void record(const std::string& server, const Response& response, Clock::time_point now);
  /// The answer for every further job of a server that was given up; else null.
  const Response* given_up(const std::string& server) const;

 private:
  struct Server {
    std::deque<JobPointer> jobs;
    unsigned active = 0;
    /// Whether it is in `ready_`.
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
  /// These go first: a server for each connection that has become free and may still be open, and
  /// for each job that is resumed, whose signed URL may soon expire.
  std::deque<Server*> urgent_;
  std::multimap<Clock::time_point, Server*> paused_;
  std::multimap<Clock::time_point, JobPointer> resumed_;
  std::size_t waiting_ = 0;
  unsigned active_ = 0;
};

}  // namespace spacklint::fetch
