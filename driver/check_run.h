#pragma once

#include "driver/pipeline.h"

namespace spacklint {

/// The pipeline of `check`, whose evidence is the recipes and the configuration themselves.
class CheckRun : public Pipeline {
 public:
  using Pipeline::Pipeline;

 private:
  RunResult examine(Checker& checker) override;
};

}  // namespace spacklint
