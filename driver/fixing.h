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
  bool has_changed(const std::string& path) const { return changed_.contains(path); }
  /// By path.
  const std::map<std::string, Refusal>& refusals() const { return refusals_; }
  bool has_failed() const;

  /// Makes the fixes of `findings`, and returns whether there were any. It refuses a file that is
  /// not as its findings saw it, or would no longer parse.
  bool fix(const std::vector<Finding>& findings);
  std::string diff() const;
  /// Writes each changed file, or refuses it.
  void write();

 private:
  struct Changed {
    std::string original;
    std::size_t fixes = 0;
  };

  bool fix_file(const std::string& path, const std::vector<const Fix*>& fixes);

  const FileTree& disk_;
  MemoryTree files_;
  bool unsafe_too_;
  std::map<std::string, Changed> changed_;
  std::map<std::string, Refusal> refusals_;
};

}  // namespace spacklint
