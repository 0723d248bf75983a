#include "fetchcheck/net/host_queue.h"

#include <fmt/format.h>

#include <utility>

namespace spacklint::fetch {

void HostQueue::list(Server& server, bool first) {
  if (server.jobs.empty() || std::exchange(server.listed, true)) return;
  ready_.insert(first ? ready_.begin() : ready_.end(), &server);
}

void HostQueue::push(JobPointer job) {
  Server& server = servers_[job->url.server];
  server.jobs.push_back(std::move(job));
  ++waiting_;
  list(server, false);
}

void HostQueue::resume(JobPointer job, Clock::time_point time) {
  resumed_.emplace(time, std::move(job));
  ++waiting_;
}

JobPointer HostQueue::pop(Clock::time_point now) {
  for (auto due = resumed_.begin(); due != resumed_.end() && due->first <= now;) {
    Server& server = servers_[due->second->url.server];
    server.jobs.push_front(std::move(due->second));
    urgent_.push_back(&server);
    list(server, true);
    due = resumed_.erase(due);
  }
  for (auto due = paused_.begin(); due != paused_.end() && due->first <= now;) {
    list(*due->second, true);
    due = paused_.erase(due);
  }
  if (active_ >= options_.connections) return nullptr;
  while (!urgent_.empty()) {
    Server& server = *urgent_.front();
    urgent_.pop_front();
    if (may_start(server, now)) return take(server);
  }
  while (!ready_.empty()) {
    Server& server = *ready_.front();
    ready_.pop_front();
    server.listed = false;
    if (!may_start(server, now)) continue;
    // Each server gets connections in proportion to its share of the waiting jobs, so that all
    // servers finish at about the same time.
    const bool deserves_more =
        (server.active + 1) * waiting_ < options_.connections * server.jobs.size();
    JobPointer job = take(server);
    list(server, deserves_more);
    return job;
  }
  return nullptr;
}

bool HostQueue::may_start(const Server& server, Clock::time_point now) const {
  return !server.jobs.empty() && server.active < options_.connections_per_host &&
         server.paused_until <= now;
}

JobPointer HostQueue::take(Server& server) {
  JobPointer job = std::move(server.jobs.front());
  server.jobs.pop_front();
  --waiting_, ++active_, ++server.active;
  return job;
}

void HostQueue::release(const std::string& name) {
  Server& server = servers_.at(name);
  --active_, --server.active;
  urgent_.push_back(&server);
  list(server, true);
}

void HostQueue::give_up(Server& server, const Response& cause) {
  server.given_up = Response{
      cause.status, fmt::format("not asked, as the host keeps failing ({})", cause.reason)};
}

void HostQueue::pause(const std::string& name, milliseconds length, const Response& cause,
                      Clock::time_point now) {
  Server& server = servers_[name];
  if (length > options_.longest_pause) return give_up(server, cause);
  server.paused_until = std::max(server.paused_until, now + length);
  paused_.emplace(server.paused_until, &server);
}

void HostQueue::record(const std::string& name, const Response& response, Clock::time_point now) {
  constexpr unsigned kMostFailures = 20;
  Server& server = servers_[name];
  if (response.status != Status::Unreachable && response.status != Status::TimedOut &&
      response.status != Status::Throttled) {
    server.failures_in_a_row = 0;
    return;
  }
  if (server.failures_in_a_row++ == 0) server.failing_since = now;
  if (server.failures_in_a_row >= kMostFailures && now - server.failing_since >= options_.timeout) {
    give_up(server, response);
  }
}

const Response* HostQueue::given_up(const std::string& name) const {
  const std::optional<Response>& answer = servers_.at(name).given_up;
  return answer ? &*answer : nullptr;
}

}  // namespace spacklint::fetch
