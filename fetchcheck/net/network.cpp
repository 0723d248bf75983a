#include "fetchcheck/net/network.h"

#include <fmt/format.h>

#include <csignal>
#include <set>
#include <utility>

#include "fetchcheck/net/background.h"
#include "fetchcheck/net/exchange.h"
#include "fetchcheck/net/host_queue.h"

namespace spacklint::fetch {
namespace {

/// The limit is that of Python's urllib, which Spack fetches with.
constexpr unsigned kMostRedirects = 10;
constexpr std::size_t kManyHosts = 5;
constexpr std::size_t kWitnesses = 3;
constexpr int kTickMilliseconds = 50;

bool may_pass(Status status) {
  return status == Status::Throttled || status == Status::ServerError ||
         status == Status::Unreachable || status == Status::TimedOut ||
         status == Status::Incomplete;
}

Response unsupported(const std::string& url) {
  const std::string scheme = scheme_of(url);
  if (scheme == "file") return {Status::Unsupported, "file: URLs are never opened"};
  const bool valid = !scheme.empty() && scheme != "http" && scheme != "https" && scheme != "ftp";
  return {Status::Unsupported,
          valid ? fmt::format("{}: URLs are not supported", scheme) : "not an http or ftp URL"};
}

CURLM* new_multi_handle() {
  static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
  CURLM* handle = started == CURLE_OK ? curl_multi_init() : nullptr;
  if (handle == nullptr) throw Error("cannot start libcurl");
  return handle;
}

}  // namespace

class Network::Loop {
 public:
  Loop(NetworkOptions given, Progress& progress) : options(std::move(given)), progress(progress) {
    curl_multi_setopt(multi_.get(), CURLMOPT_MAXCONNECTS, 2L * options.connections);
  }

  ~Loop() { std::signal(SIGPIPE, on_broken_pipe_); }

  void submit(Request request) {
    // A URL that is not http, https or ftp is queued under the empty server name.
    WebUrl url = WebUrl::parse(request.url).value_or(WebUrl());
    queue_.push(std::make_shared<Job>(Job{std::move(request), std::move(url)}));
  }

  void add_witness(const std::string& text) {
    if (witnesses_.size() >= kWitnesses) return;
    if (const auto url = WebUrl::parse(text)) witnesses_.emplace(url->server, text);
  }

  /// Cancels all transfers and look-ups, since the requests' sinks may be destroyed after a failed
  /// run.
  void abandon() {
    background_.abandon();
    awaiting_lookup_.clear();
    for (const auto& [handle, flight] : flights_) curl_multi_remove_handle(multi_.get(), handle);
    flights_.clear();
    progress.clear();
  }

  void run() {
    const Clock::time_point started = Clock::now();
    while (!queue_.idle()) {
      const bool started_any = start_jobs();
      if (queue_.idle()) break;
      if (!started_any) curl_multi_poll(multi_.get(), nullptr, 0, kTickMilliseconds, nullptr);
      background_.collect();
      advance_flights();
      // After twice the timeout, even a slow host would have answered, so give up if many hosts
      // were silent and none has answered.
      if (Clock::now() - started > 2 * options.timeout) check_network();
    }
    progress.clear();
    check_network();
  }

  std::string why_none_was_reached() const {
    if (answered_ || has_mirror_answered_ || !unreached_) return "";
    return fmt::format("no host was reached ({}); {}", unreached_->reason,
                       unreached_->status == Status::Private
                           ? "if you trust these recipes, pass --allow-private"
                           : "check the connection and the https_proxy variable");
  }

  const NetworkOptions options;
  Progress& progress;

 private:
  struct Flight {
    JobPointer job;
    std::unique_ptr<Exchange> exchange;
  };

  void check_network() {
    if (answered_ || silent_servers_.size() < kManyHosts) return;
    throw NetworkDown(fmt::format(
        "the network seems to be down: none of {} hosts answered; check the connection and the "
        "https_proxy variable",
        silent_servers_.size()));
  }

  bool start_jobs() {
    bool any = false;
    for (; const JobPointer job = queue_.pop(Clock::now()); any = true) start(job);
    return any;
  }

  void start(const JobPointer& job) {
    const WebUrl& url = job->url;
    if (url.server.empty()) return start_local(job);
    if (std::any_of(options.skipped_hosts.begin(), options.skipped_hosts.end(),
                    [&](const std::string& name) {
                      return is_in_domain(url.host, name) || is_in_domain(url.server, name);
                    })) {
      return end(job, {Status::Skipped, "the host is skipped"});
    }
    if (const Response* answer = queue_.given_up(url.server)) return end(job, *answer);

    const std::string proxy = proxy_for(url);
    if (job->request.trusted || (options.allow_private && !proxy.empty())) return fly(job, proxy);
    // A failed look-up is tried again, unless a proxy makes it needless.
    const auto known = lookups_.find(url.host);
    if (known != lookups_.end() &&
        (known->second.result != HostLookup::Result::Failed || !proxy.empty())) {
      return admit(job, proxy, known->second);
    }
    std::vector<JobPointer>& waiting = awaiting_lookup_[url.host];
    waiting.push_back(job);
    if (waiting.size() > 1) return;
    background_.start([this, host = url.host]() -> Background::Sequel {
      return [this, host, lookup = options.look_up(host)] {
        lookups_[host] = lookup;
        const auto jobs = awaiting_lookup_.extract(host);
        for (const JobPointer& each : jobs.mapped()) admit(each, proxy_for(each->url), lookup);
      };
    });
  }

  void start_local(const JobPointer& job) {
    const auto path = job->request.trusted ? path_of_file_url(job->request.url) : std::nullopt;
    if (!path) return end(job, unsupported(job->request.url));
    background_.start([this, job, path]() -> Background::Sequel {
      return [this, job, response = read_local_file(*path, job->request.sink)] {
        received_ += response.size.value_or(0);
        end(job, response);
      };
    });
  }

  /// Starts the job if the look-up of its host allows it, and fails the job otherwise. We look
  /// names up ourselves, because libcurl does not tell a missing name from a failing name service,
  /// and does not see the address behind a proxy or on a connection that it reuses.
  void admit(const JobPointer& job, const std::string& proxy, const HostLookup& lookup) {
    for (const std::string& address : lookup.addresses) {
      if (options.guards(job->request) && options.is_private(address, job->url.port)) {
        return end(job, refused_as_private(address));
      }
    }
    if (lookup.result == HostLookup::Result::Found || !proxy.empty()) return fly(job, proxy);
    settle(job, {lookup.result == HostLookup::Result::NoSuchHost
                     ? Response{Status::NoSuchHost, "no such host"}
                     : Response{Status::Unreachable, "the name could not be looked up"}});
  }

  void fly(const JobPointer& job, const std::string& proxy) {
    auto exchange = std::make_unique<Exchange>(job->url, proxy, job->request, options);
    CURL* handle = exchange->handle();
    flights_.emplace(handle, Flight{job, std::move(exchange)});
    if (curl_multi_add_handle(multi_.get(), handle) != CURLM_OK) land(handle, CURLE_FAILED_INIT);
  }

  void advance_flights() {
    const Clock::time_point now = Clock::now();
    int count = 0;
    if (const CURLMcode code = curl_multi_perform(multi_.get(), &count); code != CURLM_OK) {
      throw Error(fmt::format("libcurl failed: {}", curl_multi_strerror(code)));
    }
    while (const CURLMsg* message = curl_multi_info_read(multi_.get(), &count)) {
      if (message->msg == CURLMSG_DONE) land(message->easy_handle, message->data.result);
    }
    std::vector<CURL*> stalled;
    std::uint64_t under_way = 0;
    for (const auto& [handle, flight] : flights_) {
      under_way += flight.exchange->received();
      if (flight.exchange->received() > 0) note_answer(*flight.job);
      if (flight.exchange->stalled(now)) stalled.push_back(handle);
    }
    progress.set_bytes_received(received_ + under_way);
    progress.show(now);
    for (CURL* handle : stalled) land(handle, CURLE_OPERATION_TIMEDOUT);
  }

  void land(CURL* handle, CURLcode result) {
    curl_multi_remove_handle(multi_.get(), handle);
    const Flight flight = std::move(flights_.extract(handle).mapped());
    received_ += flight.exchange->received();
    settle(flight.job, flight.exchange->finish(result));
  }

  /// Follows a redirect, retries, or ends the job.
  void settle(const JobPointer& job, const Reply& reply) {
    const Clock::time_point now = Clock::now();
    const std::string server = job->url.server;
    const Status status = reply.response.status;
    if (!job->request.speculative) queue_.record(server, reply.response, now);
    if (reply.answered) {
      note_answer(*job);
    } else if (!job->request.speculative && !job->request.trusted && status != Status::Private) {
      note_silence(server);
    }
    if (!reply.redirect.empty()) return redirect(job, reply);

    milliseconds wait = options.backoff * (1 << std::min(job->retries, 6U));
    if (status == Status::Throttled || (may_pass(status) && reply.retry_after.count() > 0)) {
      wait = std::max(wait, reply.retry_after);
      queue_.pause(server, wait, reply.response, now);
    }
    if (!may_pass(status) || job->retries >= options.retries || job->request.speculative ||
        queue_.given_up(server) != nullptr) {
      return end(job, reply.response);
    }
    queue_.release(server);
    // Retry from the original URL, since a redirector may pick a better server this time.
    *job = Job{job->request, WebUrl::parse(job->request.url).value(), job->retries + 1};
    queue_.resume(job, now + wait);
  }

  void redirect(const JobPointer& job, const Reply& reply) {
    std::optional<WebUrl> target = job->url.follow(reply.redirect);
    if (!target) {
      return end(job, {Status::Unsupported, "redirect to " + without_credentials(reply.redirect)});
    }
    if (++job->redirects > kMostRedirects) {
      return end(job, {Status::RedirectLoop, "too many redirects"});
    }
    queue_.release(job->url.server);
    job->url = std::move(*target);
    job->moved_only_permanently &= reply.permanent;
    if (job->moved_only_permanently) job->moved_to = job->url.text;
    queue_.resume(job, Clock::now());
  }

  /// Records that the network works. An answer from a URL that the user chose does not count, since
  /// a local mirror answers even when the internet cannot be reached.
  void note_answer(const Job& job) { answered_ |= !job.request.trusted; }

  void note_silence(const std::string& server) {
    silent_servers_.insert(server);
    if (answered_ || std::exchange(witnesses_asked_, true)) return;
    for (const auto& [name, url] : witnesses_) submit({url, [](const Response&) {}});
  }

  void end(const JobPointer& job, Response response) {
    queue_.release(job->url.server);
    response.final_url = job->redirects > 0 ? job->url.text : job->request.url;
    response.moved_to = job->moved_to;
    const Status status = response.status;
    has_mirror_answered_ |= job->request.trusted && response.ok();
    if (!job->request.speculative &&
        (status == Status::Unreachable || status == Status::TimedOut || status == Status::Private))
      unreached_ = response;
    job->request.done(response);
  }

  /// The previous SIGPIPE handler. The signal is ignored meanwhile, since a TLS library may write
  /// to a socket that the server has closed.
  void (*on_broken_pipe_)(int) = std::signal(SIGPIPE, SIG_IGN);
  std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi_{new_multi_handle(),
                                                               curl_multi_cleanup};
  HostQueue queue_{options};
  std::unordered_map<CURL*, Flight> flights_;
  std::unordered_map<std::string, HostLookup> lookups_;
  /// The jobs that wait for a name look-up, keyed by host.
  std::unordered_map<std::string, std::vector<JobPointer>> awaiting_lookup_;
  std::uint64_t received_ = 0;

  bool answered_ = false;
  bool has_mirror_answered_ = false;
  /// The response of the last request that could not reach its host.
  std::optional<Response> unreached_;
  std::set<std::string> silent_servers_;
  /// URLs that an earlier run found alive, keyed by server. They are asked to test the network.
  std::map<std::string, std::string> witnesses_;
  bool witnesses_asked_ = false;

  /// This member is declared last, so that its threads end before the other members are destroyed.
  Background background_{[this] { curl_multi_wakeup(multi_.get()); }};
};

Network::Network(NetworkOptions options, Progress& progress)
    : loop_(std::make_unique<Loop>(std::move(options), progress)) {}
Network::~Network() = default;

void Network::submit(Request request) { loop_->submit(std::move(request)); }
void Network::add_witness(const std::string& url) { loop_->add_witness(url); }
std::string Network::why_none_was_reached() const { return loop_->why_none_was_reached(); }

const NetworkOptions& Network::options() const { return loop_->options; }
Progress& Network::progress() const { return loop_->progress; }

void Network::run() {
  try {
    loop_->run();
  } catch (...) {
    loop_->abandon();
    throw;
  }
}

}  // namespace spacklint::fetch
