#include "lint/base/fault_report.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include "lint/base/build_id.h"

// After a crash the heap may be damaged or a lock may be held, so the signal handler prints only
// with `write`.
namespace spacklint {
namespace {

constexpr std::pair<int, std::string_view> kFaults[] = {
    {SIGABRT, "aborted"},         {SIGSEGV, "segmentation fault"}, {SIGBUS, "bus error"},
    {SIGFPE, "arithmetic fault"}, {SIGILL, "illegal instruction"}, {SIGTRAP, "trap"}};

struct {
  std::string_view version;
  std::string_view command;
  int status = 0;
} faulting_program;

void print_raw(std::string_view text) {
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, text.data(), text.size());
}

/// Prints untrusted text, such as a file's name, with `?` for each byte that is not printable
/// ASCII. The text then cannot control a terminal or start a new line.
void print_outside_text(std::string_view text) {
  std::array<char, 1024> shown{};
  text = text.substr(0, shown.size());
  std::ranges::transform(text, shown.begin(),
                         [](char c) { return c >= ' ' && c <= '~' ? c : '?'; });
  print_raw({shown.data(), text.size()});
}

void on_fault(int signal) {
  // Several threads may meet the same fault. The first one reports it and ends the program.
  static std::atomic_flag is_reported;
  while (is_reported.test_and_set()) ::pause();

  print_raw("spacklint: internal error: ");
  for (const auto& [number, name] : kFaults) {
    if (number == signal) print_raw(name);
  }
  print_raw("\n");
  Activity::print_all();
  print_raw("  in `spacklint ");
  print_outside_text(faulting_program.command);
  print_raw("`, version ");
  print_raw(faulting_program.version);
  print_raw(", build ");
  print_raw(build_id().substr(0, 12));
  print_raw(
      "\nThis is a fault in spacklint, so your files have not been judged. Please report it on "
      "the\n"
      "issue tracker of the project that you got spacklint from, with the lines above, your\n"
      "command line, and any file that they name.\n");
  ::_exit(faulting_program.status);
}

}  // namespace

void install_fault_report(std::string_view version, std::string_view command, int status) {
  faulting_program = {version, command, status};
  struct sigaction report {};
  report.sa_handler = on_fault;
  report.sa_flags = SA_ONSTACK;
  for (const auto& [number, name] : kFaults) {
    // A handler that a sanitizer has installed is left in place, since its report says more. That
    // handler then aborts, and our handler reports the abort.
    struct sigaction present {};
    ::sigaction(number, nullptr, &present);
    if ((present.sa_flags & SA_SIGINFO) == 0) ::sigaction(number, &report, nullptr);
  }
}

void Activity::print_all() {
  constexpr int kMostShown = 12;
  const Activity* each = innermost_;
  for (int shown = 0; each != nullptr && shown < kMostShown; each = each->outer_, ++shown) {
    print_raw("  while ");
    print_raw(each->doing_);
    print_raw(" ");
    print_outside_text(each->subject_);
    print_raw("\n");
  }
}

SignalStack::SignalStack() {
  constexpr std::size_t kBytes = std::size_t{128} << 10;
  // The signal stack is left uninitialised, so that its pages are not touched unless a crash
  // happens.
  memory_ = std::make_unique_for_overwrite<char[]>(kBytes);
  stack_t stack{};
  stack.ss_sp = memory_.get();
  stack.ss_size = kBytes;
  ::sigaltstack(&stack, &former_);
}

SignalStack::~SignalStack() { ::sigaltstack(&former_, nullptr); }

}  // namespace spacklint
