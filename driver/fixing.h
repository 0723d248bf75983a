#pragma once

#include <map>
#include <string>
#include <vector>

#include "lint/report/finding.h"
#include "lint/source/file_tree.h"

namespace spacklint {

/// Fixes made in memory, to be written or shown at the end.
class Fixer {
 public:
  /// Why a file with fixes is left as it is.
  struct Refusal {
    /// Names the file.
    std::string message;
    /// The fixes were sound, so the job that was asked for is not done.
    bool is_failure = true;
  };

  Fixer(const FileTree& disk, bool unsafe_too)
      : disk_(disk), files_(&disk), unsafe_too_(unsafe_too) {}

  /// The files with the fixes so far.
  const FileTree& files() const { return files_; }
  /// In the files that were not refused.
  std::size_t fixes_made() const;

  /// By path.
  const std::map<std::string, Refusal>& refusals() const { return refusals_; }
  bool has_failed() const;

  /// Makes the fixes of `findings`, which must come from checking `files()`, and returns whether
  /// those have changed. One fix may uncover another, so the caller checks again and calls this
  /// until it returns false. A file is refused, and put back as it was, if it is not as its
  /// findings saw it, would no longer parse, or still calls for a fix that was made.
  bool fix(const std::vector<Finding>& findings);
  std::string diff() const;
  /// Writes each changed file, or refuses it.
  void write();

 private:
  struct Changed {
    std::string original;
    std::size_t fixes = 0;
    /// For each fix that was made, how many findings called for it at the time.
    std::map<std::string, std::size_t> made{};
  };

  bool fix_file(const std::string& path, const std::vector<const Finding*>& findings);
  /// Returns whether that takes back earlier fixes.
  bool refuse(const std::string& path, std::string_view cause, bool is_failure);

  const FileTree& disk_;
  MemoryTree files_;
  bool unsafe_too_;
  int passes_ = 0;
  std::map<std::string, Changed> changed_;
  std::map<std::string, Refusal> refusals_;
};

}  // namespace spacklint
