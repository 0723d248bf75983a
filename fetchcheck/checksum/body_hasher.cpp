#include "fetchcheck/checksum/body_hasher.h"

namespace spacklint::fetch {

void BodyHasher::update(std::string_view bytes) {
  constexpr std::size_t kBlockBytes = std::size_t{256} << 10;
  if (block(filled_).append(bytes).size() < kBlockBytes) return;
  if (!thread_) thread_.emplace([this] { hash_filled_blocks(); });
  std::unique_lock lock(mutex_);
  ++filled_;
  changed_.notify_one();
  changed_.wait(lock, [this] { return filled_ - hashed_ < ring_.size(); });
  block(filled_).clear();
}

void BodyHasher::hash_filled_blocks() {
  std::unique_lock lock(mutex_);
  for (;; ++hashed_, changed_.notify_one()) {
    changed_.wait(lock, [this] { return hashed_ < filled_ || has_ended_; });
    if (hashed_ == filled_) return;
    lock.unlock();
    hash(block(hashed_));
    lock.lock();
  }
}

std::vector<std::string> BodyHasher::finish() {
  stop();
  hash(block(filled_));
  std::vector<std::string> digests;
  digests.reserve(hashers_.size());
  for (Hasher& hasher : hashers_) digests.push_back(hasher.finish());
  return digests;
}

void BodyHasher::stop() {
  {
    const std::lock_guard lock(mutex_);
    has_ended_ = true;
  }
  changed_.notify_one();
  thread_.reset();
}

void BodyHasher::hash(std::string_view bytes) {
  for (Hasher& hasher : hashers_) hasher.update(bytes);
}

}  // namespace spacklint::fetch
