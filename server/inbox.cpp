#include "server/inbox.h"

namespace spacklint::server {

void Inbox::add(Json message) {
  const std::lock_guard lock(mutex_);
  if (message.contains("method") && message["method"] == "$/cancelRequest") {
    const auto request =
        message["params"].is_object() ? open_.find(message["params"]["id"]) : open_.end();
    if (request != open_.end()) request->second = true;
    return;
  }
  if (message.contains("method") && message.contains("id")) open_[message["id"]] = false;
  messages_.push_back(std::move(message));
  has_message_.notify_one();
}

std::optional<Json> Inbox::take(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  if (!has_message_.wait_for(lock, patience, [&] { return !messages_.empty(); }))
    return std::nullopt;
  std::optional<Json> first(std::in_place, std::move(messages_.front()));
  messages_.pop_front();
  return first;
}

bool Inbox::is_cancelled(const Json& id) const {
  const std::lock_guard lock(mutex_);
  const auto request = open_.find(id);
  return request != open_.end() && request->second;
}

void Inbox::close(const Json& id) {
  const std::lock_guard lock(mutex_);
  open_.erase(id);
}

}  // namespace spacklint::server
