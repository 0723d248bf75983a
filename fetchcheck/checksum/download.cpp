#include "fetchcheck/checksum/download.h"

#include "lint/base/strings.h"

namespace spacklint::fetch {
namespace {

constexpr std::size_t kOpeningBytes = 256;

/// The content type alone will not do: some servers call every file text/html.
bool is_web_page(std::string_view opening, std::string_view content_type) {
  if (opening.starts_with(kByteOrderMark)) opening.remove_prefix(kByteOrderMark.size());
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

void Download::begin() {
  opening_.clear();
  std::vector<std::string_view> algorithms = {algorithm_of_digest(digest_)};
  if (algorithms[0] != kSha256) algorithms.push_back(kSha256);
  hasher_ = std::make_unique<BodyHasher>(algorithms);
  if (copy_ != nullptr) copy_->begin();
}

void Download::write(std::string_view bytes) {
  opening_.append(bytes.substr(0, kOpeningBytes - opening_.size()));
  hasher_->update(bytes);
  if (copy_ != nullptr) copy_->write(bytes);
}

void Download::request() {
  if (current_ == origins_.size()) return finish();
  const Origin& origin = origins_[current_];
  network_->submit({.url = origin.url,
                    .done = [this](const Response& response) { examine(response); },
                    .sink = this,
                    .trusted = origin.kind != Origin::Kind::Upstream});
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
  if (attempt.result == Match ||
      (attempt.result == Mismatch && after_mismatch_ == AfterMismatch::Stop)) {
    return finish();
  }
  // A redirector that picked a broken server may pick another next time.
  if (attempt.result != Html || pages_from_current_++ == network_->options().retries) {
    ++current_;
    pages_from_current_ = 0;
  }
  request();
}

void Download::finish() {
  network_->progress().advance();
  done_();
}

}  // namespace spacklint::fetch
