#pragma once

#include <optional>
#include <string>

#include "driver/accepting.h"
#include "driver/checker.h"
#include "driver/fixing.h"
#include "lint/source/git_change.h"

namespace spacklint {

/// What one `check` is asked to report.
struct CheckRequest {
  CheckPlan plan;
  /// If set, only the findings that it adds count.
  const GitChange* change = nullptr;
  BaselineSource baseline;
};

/// Finds what there is to report, as often as fixes call for it. Its members throw Error.
class CheckRun {
 public:
  CheckRun(const FileTree& files, CheckRequest request)
      : files_(files), request_(std::move(request)) {}

  CheckResult check() { return check(files_, request_.plan); }
  /// Has `fixer` make every fix, and returns what is left to report after them.
  CheckResult fix(Fixer& fixer);

 private:
  CheckResult check(const FileTree& files, CheckPlan plan);

  const FileTree& files_;
  CheckRequest request_;
  /// That of the last check. It is slow to free, so its owner decides when.
  std::optional<Checker> checker_;
};

}  // namespace spacklint
