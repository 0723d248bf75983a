#include "fetchcheck/checksum/download.h"

#include <fmt/format.h>

#include "fetchcheck/net/web_url.h"
#include "fetchcheck/sources/unpack.h"
#include "lint/base/strings.h"

namespace spacklint::fetch {
namespace {

constexpr std::size_t kOpeningBytes = 256;

/// Whether a body that starts with `opening` is a web page. The content type alone does not tell,
/// since some servers call every file text/html.
bool is_web_page(std::string_view opening, std::string_view content_type) {
  opening = without_byte_order_mark(opening);
  const std::string text = to_lower(trim(opening));
  return text.starts_with('<') &&
         (contains(content_type, "html") || contains(text, "<!doctype html") ||
          contains(text, "<html") || contains(text, "<head"));
}

}  // namespace

Download::Download(std::string_view digest, std::vector<Origin> origins,
                   AfterMismatch after_mismatch, BodySink* copy)
    : digest_(digest), origins_(std::move(origins)), after_mismatch_(after_mismatch), copy_(copy) {}

void Download::start(Network& network, std::function<void()> done) {
  network_ = &network;
  done_ = std::move(done);
  network.progress().expect();
  request();
}

const Attempt* Download::find(Attempt::Result result) const {
  const auto found = std::find_if(attempts_.begin(), attempts_.end(),
                                  [&](const Attempt& attempt) { return attempt.result == result; });
  return found == attempts_.end() ? nullptr : &*found;
}

std::string Download::kept_path() const {
  const Attempt* match = find(Attempt::Result::Match);
  if (match == nullptr) return "";
  return spool_ ? spool_->path() : path_of_file_url(match->origin.url).value_or("");
}

void Download::begin() {
  spool_.reset();
  if ((keeps_bytes_ || is_second_look_) && !path_of_file_url(origins_[current_].url))
    spool_.emplace();
  opening_.clear();
  std::vector<std::string_view> algorithms = {digest_.empty() ? kSha256
                                                              : algorithm_of_digest(digest_)};
  if (algorithms[0] != kSha256) algorithms.push_back(kSha256);
  hasher_ = std::make_unique<BodyHasher>(algorithms);
  if (copy_ != nullptr) copy_->begin();
}

void Download::write(std::string_view bytes) {
  opening_.append(bytes.substr(0, kOpeningBytes - opening_.size()));
  hasher_->update(bytes);
  if (spool_) spool_->write(bytes);
  if (copy_ != nullptr) copy_->write(bytes);
}

void Download::request() {
  if (current_ == origins_.size()) return finish();
  const Origin& origin = origins_[current_];
  network_->submit({.url = origin.url,
                    .done = [this](const Response& response) { examine(response); },
                    .sink = this,
                    .trusted = origin.kind != Origin::Kind::Upstream,
                    .cookie = origin.cookie});
}

void Download::examine(const Response& response) {
  using enum Attempt::Result;
  Attempt& attempt = attempts_.emplace_back(Attempt{origins_[current_], response});
  if (response.ok()) {
    const std::vector<std::string> digests = hasher_->finish();
    attempt.digest = digests.front();
    attempt.result = attempt.digest == digest_                      ? Match
                     : is_web_page(opening_, response.content_type) ? Html
                                                                    : Mismatch;
    if (attempt.result == Match) attempt.sha256 = digests.back();
  }
  hasher_.reset();
  if (attempt.result == Mismatch && response.may_be_cut && !spool_) {
    attempts_.pop_back();
    is_second_look_ = true;
    return request();
  }
  if (std::string doubt = attempt.result == Mismatch ? doubt_about(response) : ""; !doubt.empty()) {
    attempt.result = NotFetched;
    attempt.response.status = Status::Incomplete;
    attempt.response.reason = std::move(doubt);
  }
  if (attempt.result == Mismatch && digest_.empty()) {
    attempt.result = Match;
    attempt.sha256 = attempt.digest;
  }
  is_second_look_ = false;
  if (attempt.result != Match || !keeps_bytes_) spool_.reset();
  if (attempt.result == Match ||
      (attempt.result == Mismatch && after_mismatch_ == AfterMismatch::Stop)) {
    return finish();
  }
  // After a web page, retry the same origin, since a redirector that picked a broken server may
  // pick another next time. After any other failure, go on to the next origin.
  if (attempt.result != Html || pages_from_current_++ == network_->options().retries) {
    ++current_;
    pages_from_current_ = 0;
  }
  request();
}

std::string Download::doubt_about(const Response& response) const {
  if (is_one_of(response.reason, {"HTTP 202", "HTTP 204", "HTTP 205"}))
    return fmt::format("{}, which brings no file", response.reason);
  if (response.size == 0U && response.reason.starts_with("HTTP"))
    return response.reason + " with an empty body";
  if (!response.may_be_cut || !spool_ || is_whole_archive(spool_->path())) return "";
  return fmt::format("the transfer, of no stated length, ended after {} and seems cut off",
                     count_of(response.size.value_or(0), "byte"));
}

void Download::finish() {
  network_->progress().advance();
  done_();
}

}  // namespace spacklint::fetch
