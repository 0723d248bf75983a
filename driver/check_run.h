#pragma once

#include "driver/pipeline.h"

namespace spacklint {

/// The pipeline of `check`, whose evidence is the recipes and the configuration themselves.
class CheckRun : public Pipeline {
 public:
  using Pipeline::Pipeline;

 private:
  RunResult examine(Checker& checker) override;
  void name_causes(Checker& checker, RunResult& result) const override;
};

}  // namespace spacklint
