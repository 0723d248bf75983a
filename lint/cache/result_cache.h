#pragma once

#include <map>
#include <optional>

#include "lint/cache/cache_file.h"
#include "lint/cache/watched_tree.h"

namespace spacklint {

/// A result for each recipe, kept between runs with all that was looked at to get it.
/// `find` and `add` are safe to use from several threads.
class ResultCache {
 public:
  /// `home` is the folder that most paths lie in, and must be the same for each use of `file`.
  ResultCache(const FileTree& files, CacheFile file, unsigned jobs, std::string home);

  /// The files, as results must read them.
  const WatchedTree& files() const { return files_; }

  bool has_earlier_results() const { return !earlier_.entries.empty(); }

  /// The earlier result for `key`, if all that it rests on is still so. Keys that come in order are
  /// found sooner if the same `position` comes with each.
  std::optional<std::string_view> find(const std::string& key, std::size_t& position) const;
  /// `trace` is what it took to get `result`.
  void add(const std::string& key, std::string result, const Trace& trace);
  /// Writes the file, if there is anything new to put in it.
  void save() const;

 private:
  struct Added {
    std::string basis;
    std::string result;
  };

  /// Whether `test` is true of every observation that `entry` rests on.
  template <typename Test>
  bool rests_only_on(const CacheEntry& entry, Test test) const;

  CacheFile file_;
  std::string bytes_;
  /// The entries are sorted by key.
  CacheContents earlier_;
  WatchedTree files_;
  std::mutex added_mutex_;
  std::map<std::string, Added, std::less<>> added_;
};

}  // namespace spacklint
