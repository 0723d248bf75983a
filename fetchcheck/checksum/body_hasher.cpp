#include "fetchcheck/checksum/body_hasher.h"

#include <utility>

namespace spacklint::fetch {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{256} << 10;
constexpr std::size_t kMostWaiting = 8;
/// Waking a thread is slow, so a writer that had to wait goes on only when no more than this many
/// blocks are still waiting to be hashed.
constexpr std::size_t kWaitingToGoOn = kMostWaiting / 2;

}  // namespace

void BodyHasher::update(std::string_view bytes) {
  if (filling_.append(bytes).size() < kBlockBytes) return;
  if (!thread_) thread_.emplace([this] { hash_filled_blocks(); });
  std::unique_lock lock(mutex_);
  filled_.push_back(std::exchange(filling_, {}));
  changed_.notify_one();
  if (filled_.size() == kMostWaiting)
    changed_.wait(lock, [this] { return filled_.size() <= kWaitingToGoOn; });
  if (spares_.empty()) return;
  filling_.swap(spares_.back());
  filling_.clear();
  spares_.pop_back();
}

void BodyHasher::hash_filled_blocks() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return !filled_.empty() || has_ended_; });
    if (filled_.empty()) return;
    std::string& block = filled_.front();
    lock.unlock();
    hash(block);
    lock.lock();
    spares_.push_back(std::move(block));
    filled_.pop_front();
    if (filled_.size() == kWaitingToGoOn) changed_.notify_one();
  }
}

std::vector<std::string> BodyHasher::finish() {
  stop();
  hash(filling_);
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
