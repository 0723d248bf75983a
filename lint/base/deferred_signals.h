#pragma once

namespace spacklint {

/// Holds back Ctrl-C, a hang-up and SIGTERM for the whole process, so that a step is never left
/// half done. A signal that came takes effect when the last of these objects ends.
class DeferredSignals {
 public:
  DeferredSignals();
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals();
};

}  // namespace spacklint
