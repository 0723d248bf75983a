#include "fetchcheck/checksum/body_hasher.h"

namespace spacklint::fetch {

void BodyHasher::update(std::string_view bytes) {
  constexpr std::size_t kBlockBytes = std::size_t{512} << 10;
  arriving_.append(bytes);
  if (arriving_.size() < kBlockBytes) return;
  wait();
  block_.swap(arriving_);
  arriving_.clear();
  hashing_.emplace([this] { hash(block_); });
}

std::vector<std::string> BodyHasher::finish() {
  wait();
  hash(arriving_);
  std::vector<std::string> digests;
  digests.reserve(hashers_.size());
  for (Hasher& hasher : hashers_) digests.push_back(hasher.finish());
  return digests;
}

void BodyHasher::wait() {
  if (hashing_) hashing_->take();
  hashing_.reset();
}

void BodyHasher::hash(std::string_view bytes) {
  for (Hasher& hasher : hashers_) hasher.update(bytes);
}

}  // namespace spacklint::fetch
