#pragma once

#include <string>

#include "trial/spack/sandbox.h"

namespace spacklint::trial {

/// The folder for the files of one run of trials. It also knows where the files are that are kept
/// between runs.
class RunFolder {
 public:
  /// Makes a new run folder in `cache`, and removes run folders that are a week old. If `cache` is
  /// empty, the folder is made among the temporary files, and only its logs and failed builds
  /// outlast this object.
  RunFolder(const std::string& cache, std::string spack);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;
  ~RunFolder();

  const std::string& path() const { return path_; }

  /// The folders for the sandbox called `name`, which sees `repositories`.
  SandboxFolders folders(const std::string& name,
                         const std::vector<SpackRepository>& repositories) const;
  /// The folders for a sandbox on the base revision. Its cache starts as a copy of the indexes in
  /// `head`.
  SandboxFolders folders_for_base(const SandboxFolders& head) const;

 private:
  std::string store() const;

  std::string spack_;
  std::string path_;
  std::string kept_;
};

}  // namespace spacklint::trial
