#include "tests/fuzz/solver_trial.h"

// The input's first byte picks a solver, and the other bytes encode the calls to it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace spacklint::solver_trial;
  if (size == 0) return 0;
  Tally tally;
  if (data[0] % 4 == 3) {
    NearTrial({data + 1, size - 1}, tally).run();
  } else {
    SearchTrial({data + 1, size - 1}, tally).run();
  }
  return 0;
}
