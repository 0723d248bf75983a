#pragma once

#include <string>

#include "trial/spack/sandbox.h"

namespace spacklint::trial {

/// The files of one run of trials, and the places of what outlasts it.
class RunFolder {
 public:
  /// Makes a new one in `cache`, and removes those that are a week old. With an empty `cache` it is
  /// made among the temporary files, and only its logs and failed builds outlast this object.
  RunFolder(const std::string& cache, std::string spack);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;
  ~RunFolder();

  const std::string& path() const { return path_; }

  /// For the sandbox called `name`, which sees `repositories`.
  SandboxFolders folders(const std::string& name,
                         const std::vector<SpackRepository>& repositories) const;
  /// For a sandbox on the base revision, which starts with a copy of `head`'s indexes.
  SandboxFolders folders_for_base(const SandboxFolders& head) const;

 private:
  std::string store() const;

  std::string spack_;
  std::string path_;
  std::string kept_;
};

}  // namespace spacklint::trial
