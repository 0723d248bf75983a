#include "fetchcheck/sources/journal.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <charconv>
#include <filesystem>
#include <fstream>

#include "fetchcheck/sources/hasher.h"
#include "lint/base/error.h"
#include "lint/base/strings.h"
#include "lint/source/atomic_write.h"
#include "lint/source/path.h"

// Each line of a journal is "<hash of the rest> <time> <digest of the key> <value>". A line without
// a value deletes the key.
namespace spacklint::fetch {
namespace {

/// The version of the journal's format. It is part of the file's name, so that releases with
/// different formats never read each other's files.
constexpr int kJournalFormat = 1;

std::string sealed(std::string_view entry) {
  return fmt::format("{:016x} {}", stable_hash(entry), entry);
}

std::string_view take_field(std::string_view& line) {
  const std::string_view field = line.substr(0, line.find(' '));
  line.remove_prefix(std::min(line.size(), field.size() + 1));
  return field;
}

std::int64_t unix_seconds(Journal::Time time) { return std::chrono::system_clock::to_time_t(time); }

}  // namespace

Journal::Journal(const std::string& cache_directory, std::string_view name,
                 std::optional<std::chrono::seconds> max_age, Time now) {
  const std::string path =
      join_path(cache_directory, fmt::format("fetch/{}.v{}.log", name, kJournalFormat));
  std::unordered_map<std::string, std::string> latest_lines;
  std::size_t line_count = 0;
  std::ifstream stream(path);
  for (std::string line; std::getline(stream, line);) {
    std::string_view rest = line;
    take_field(rest);
    if (sealed(rest) != line) continue;
    const std::string_view time_field = take_field(rest);
    const std::string key(take_field(rest));
    std::int64_t time = 0;
    std::from_chars(time_field.data(), time_field.data() + time_field.size(), time);
    const std::chrono::seconds age(unix_seconds(now) - time);
    ++line_count;
    entries_.erase(key);
    latest_lines.erase(key);
    if (rest.empty()) continue;
    if (!max_age || (age.count() >= 0 && age < *max_age)) entries_[key] = rest;
    latest_lines[key] = line;
  }
  for (const auto& [key, line] : latest_lines) recorded_.insert(key);
  if (line_count > 2 * latest_lines.size()) {
    std::string text;
    for (const auto& [key, line] : latest_lines) text.append("\n").append(line);
    write_atomically(path, text);
  }

  std::error_code ignored;
  std::filesystem::create_directories(parent_path(path), ignored);
  file_ = Descriptor(
      ::open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600));
  if (!file_) {
    throw Error(fmt::format("cannot write {}: {}; choose another --cache-dir, or pass --no-cache",
                            path, std::generic_category().message(errno)));
  }
}

const std::string* Journal::find(std::string_view key) const {
  if (entries_.empty()) return nullptr;
  const auto entry = entries_.find(hex_digest(kSha256, key));
  return entry == entries_.end() ? nullptr : &entry->second;
}

void Journal::record(std::string_view key, std::string_view value, Time now) {
  if (file_ && !contains(value, "\n")) append(hex_digest(kSha256, key), value, now);
}

void Journal::forget(std::string_view key) {
  const std::string hashed_key = hex_digest(kSha256, key);
  if (recorded_.erase(hashed_key) > 0) append(hashed_key, "", std::chrono::system_clock::now());
}

void Journal::append(const std::string& hashed_key, std::string_view value, Time now) {
  // The line end comes first, so that a line torn by a crash does not spoil the next.
  const std::string line =
      "\n" + sealed(fmt::format("{} {} {}", unix_seconds(now), hashed_key, value));
  // A failed write is ignored, since a result that is lost is simply fetched again.
  std::ignore = ::write(file_.get(), line.data(), line.size());
}

}  // namespace spacklint::fetch
