#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spacklint::upstream {

/// Each line has its line end, unless it is a file's last and has none.
struct Hunk {
  /// The line at which each side starts, from 1.
  long old_start = 0;
  long new_start = 0;
  std::vector<std::string> old_lines;
  std::vector<std::string> new_lines;
  /// How many lines at the start, and at the end, both sides share as context.
  long leading = 0;
  long trailing = 0;
};

/// What a patch does to one file.
struct FileDiff {
  /// As written, with all their folders; empty for /dev/null.
  std::string old_name;
  std::string new_name;
  std::string index_name;
  /// That side's header says that there is no such file.
  bool is_created = false;
  bool is_deleted = false;
  bool is_renamed = false;
  bool is_copied = false;
  bool is_git = false;
  /// Git's header says that the file is a symbolic link.
  bool is_link = false;
  std::vector<Hunk> hunks;

  FileDiff reversed() const;
};

struct Diff {
  std::vector<FileDiff> files;
  /// Why GNU patch gives up on it; empty if it does not.
  std::string fault;
  /// The first hunk that a stray line parts from its file, which GNU patch skips in silence; 0 if
  /// there is none.
  std::size_t lost_hunk_line = 0;
};

/// Reads unified and context diffs, with git's headers. Nothing for what GNU patch may read in
/// another way, such as an ed script or an indented diff.
std::optional<Diff> parse_diff(std::string_view text);

/// The lines of `text`, each with its line end.
std::vector<std::string_view> lines_of(std::string_view text);

}  // namespace spacklint::upstream
