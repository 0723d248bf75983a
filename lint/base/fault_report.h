#pragma once

#include <csignal>
#include <memory>
#include <string_view>

namespace spacklint {

/// From now on, a crash, a failed assertion or an exception that nothing catches prints what the
/// faulting thread was doing and how to report it, and ends the program with `status`. The texts of
/// `version` and `command` must last as long as the program.
void install_fault_report(std::string_view version, std::string_view command, int status);

/// While the object lives, it names what this thread is doing, so that a crash report can show
/// that. The texts are not copied, so they must outlive the object.
class Activity {
 public:
  /// `doing` is a verb such as "evaluating", and `subject` is what it acts on, such as a file's
  /// path.
  Activity(const char* doing, std::string_view subject)
      : doing_(doing), subject_(subject), outer_(innermost_) {
    innermost_ = this;
  }
  Activity(const Activity&) = delete;
  Activity& operator=(const Activity&) = delete;
  ~Activity() { innermost_ = outer_; }

  /// Writes this thread's activities to standard error. It is safe to call in a signal handler.
  static void print_all();

 private:
  static inline constinit thread_local const Activity* innermost_ = nullptr;

  const char* doing_;
  std::string_view subject_;
  const Activity* outer_;
};

/// Gives this thread a stack for signal handlers, without which an overflow of its own stack could
/// not be reported.
class SignalStack {
 public:
  SignalStack();
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;
  ~SignalStack();

 private:
  std::unique_ptr<char[]> memory_;
  stack_t former_{};
};

}  // namespace spacklint
