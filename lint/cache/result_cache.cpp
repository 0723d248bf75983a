#include "lint/cache/result_cache.h"

#include <algorithm>

#include "lint/base/invariant.h"
#include "lint/cache/bytes.h"

namespace spacklint {
namespace {

CacheContents contents_or_nothing(std::string_view bytes) {
  try {
    return bytes.empty() ? CacheContents() : CacheContents::decode(bytes);
  } catch (const DamagedCache&) {
    return {};
  }
}

bool names_only_known_observations(std::string_view basis, const CacheContents& contents) {
  const std::vector<std::uint32_t> numbers = decode_numbers(basis, SIZE_MAX);
  return numbers.empty() || numbers.back() < contents.observations.size();
}

}  // namespace

ResultCache::ResultCache(const FileTree& files, CacheFile file, unsigned jobs, std::string home)
    : file_(std::move(file)),
      bytes_(file_.load()),
      earlier_(contents_or_nothing(bytes_)),
      files_(files, earlier_.observations, jobs, std::move(home)) {}

template <typename Test>
bool ResultCache::rests_only_on(const CacheEntry& entry, Test test) const {
  try {
    return std::ranges::all_of(decode_numbers(entry.basis, earlier_.observations.size()), test);
  } catch (const DamagedCache&) {
    return false;
  }
}

std::optional<std::string_view> ResultCache::find(const std::string& key,
                                                  std::size_t& position) const {
  const std::vector<CacheEntry>& entries = earlier_.entries;
  if (position >= entries.size() || entries[position].key != key)
    position = std::ranges::lower_bound(entries, key, {}, &CacheEntry::key) - entries.begin();
  const auto entry = entries.begin() + static_cast<std::ptrdiff_t>(position++);
  if (entry == entries.end() || entry->key != key ||
      !rests_only_on(*entry, [&](std::uint32_t number) { return files_.still_holds(number); })) {
    return std::nullopt;
  }
  return entry->result;
}

void ResultCache::add(const std::string& key, std::string result, const Trace& trace) {
  const std::vector<std::uint32_t> numbers = trace.observations();
  if (std::ranges::binary_search(numbers, Trace::kUnrepeatable)) return;
  Added added{encode_numbers(numbers), std::move(result)};
  const std::lock_guard lock(added_mutex_);
  added_[key] = std::move(added);
}

void ResultCache::save() const {
  if (!files_.is_steady() || (added_.empty() && !files_.has_news())) return;
  CacheContents contents{files_.observations()};
  // A question keeps only its latest answer, so what rests on an older one has to go.
  for (const CacheEntry& entry : earlier_.entries) {
    if (!added_.contains(entry.key) &&
        rests_only_on(entry, [&](std::uint32_t number) { return !files_.is_outdated(number); })) {
      contents.entries.push_back(entry);
    }
  }
  for (const auto& [key, added] : added_) {
    SPACKLINT_SLOW_ASSERT(names_only_known_observations(added.basis, contents));
    contents.entries.push_back({key, added.basis, added.result});
  }
  std::ranges::sort(contents.entries, {}, &CacheEntry::key);
  file_.save(contents.encode());
}

}  // namespace spacklint
