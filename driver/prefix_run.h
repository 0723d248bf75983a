#pragma once

#include "driver/pipeline.h"
#include "installed/installation.h"
#include "lint/base/progress.h"

namespace spacklint {

/// What the rules find in an installed package, with the notes on what was not read.
std::vector<Finding> judge_installation(const installed::Installation& installation,
                                        const Rules& rules);

/// The finding for a prefix that could not be judged at all.
Finding unread_prefix(const std::string& prefix, const Error& error);

/// Merges the findings that several installations of a package share into one, whose details give
/// the number of installations.
void merge_installations(std::vector<Finding>& findings);

/// The pipeline of `prefix`, whose evidence is what Spack has installed.
class PrefixRun : public Pipeline {
 public:
  /// The plan's paths are the repositories whose recipes may be fixed, and there may be none.
  PrefixRun(const FileTree& files, CheckRequest request, std::vector<std::string> folders,
            Progress& progress)
      : Pipeline(files, std::move(request)), folders_(std::move(folders)), progress_(progress) {}

  /// Always false, since an install tree seldom holds all the packages of a baseline.
  bool covers_all(const std::string& /*baseline*/) const override { return false; }
  /// How many prefixes the last run checked.
  std::size_t judged = 0;
  /// How many prefixes the last run skipped because the change does not concern them.
  std::size_t untouched = 0;

 private:
  RunResult examine(Checker& checker) override;

  std::vector<std::string> folders_;
  Progress& progress_;
};

}  // namespace spacklint
