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
    /// The message for the user, which names the file.
    std::string message;
    /// Whether the command fails because of this refusal. It does if the fixes were sound but could
    /// not be applied.
    bool is_failure = true;
  };

  Fixer(const FileTree& disk, bool unsafe_too)
      : disk_(disk), files_(&disk), unsafe_too_(unsafe_too) {}

  /// The files with the fixes so far.
  const FileTree& files() const { return files_; }
  /// The number of fixes made, not counting those in files that were refused.
  std::size_t fixes_made() const;

  /// The files whose fixes were refused, by path.
  const std::map<std::string, Refusal>& refusals() const { return refusals_; }
  bool has_failed() const;

  /// Applies the fixes of `findings`, which must come from checking `files()`, and returns whether
  /// any file changed. One fix may uncover another, so the caller checks again and calls this until
  /// it returns false. All fixes in a file are undone and refused if the file was edited since it
  /// was checked, would no longer parse, or still has a finding that was fixed.
  bool fix(const std::vector<Finding>& findings);
  std::string diff() const;
  /// Writes each changed file to the disk. A file that cannot be written is added to `refusals()`.
  void write();

 private:
  struct Changed {
    std::string original;
    std::size_t fixes = 0;
    /// For each fix that was made, how many findings called for it at the time.
    std::map<std::string, std::size_t> made{};
  };

  bool fix_file(const std::string& path, const std::vector<const Finding*>& findings);
  /// Records that the file is left as it is, and undoes its fixes. Returns whether there were any
  /// to undo.
  bool refuse(const std::string& path, std::string_view cause, bool is_failure);

  const FileTree& disk_;
  MemoryTree files_;
  bool unsafe_too_;
  int passes_ = 0;
  std::map<std::string, Changed> changed_;
  std::map<std::string, Refusal> refusals_;
};

}  // namespace spacklint
