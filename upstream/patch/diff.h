#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spacklint::upstream {

/// One hunk of a diff. Each line includes its line end, except for a file's last line that has
/// none.
struct Hunk {
  /// The line number at which the hunk starts in the old file, counted from 1.
  long old_start = 0;
  /// The line number at which the hunk starts in the new file, counted from 1.
  long new_start = 0;
  std::vector<std::string> old_lines;
  std::vector<std::string> new_lines;
  /// How many lines at the start of the hunk both sides share as context.
  long leading = 0;
  /// How many lines at the end of the hunk both sides share as context.
  long trailing = 0;
};

/// What a patch does to one file.
struct FileDiff {
  /// The file's names as the headers give them, before any leading folders are stripped. A name is
  /// empty for /dev/null.
  std::string old_name;
  std::string new_name;
  std::string index_name;
  /// Whether the headers say that the old file is absent.
  bool is_created = false;
  /// Whether the headers say that the new file is absent.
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
  /// Why GNU patch rejects the patch as malformed, or empty if it does not.
  std::string fault;
  /// The line number of the first hunk that a stray line separates from its file's header, or 0 if
  /// there is none. GNU patch silently skips such a hunk.
  std::size_t lost_hunk_line = 0;
};

/// Parses unified and context diffs, with git's headers. Returns nothing for other formats that GNU
/// patch may accept, such as an ed script or an indented diff.
std::optional<Diff> parse_diff(std::string_view text);

/// The lines of `text`, each with its line end.
std::vector<std::string_view> lines_of(std::string_view text);

}  // namespace spacklint::upstream
