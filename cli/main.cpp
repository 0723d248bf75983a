#include <csignal>
#include <new>

#include <stdexcept>
#include "cli/commands.h"
#include "cli/console.h"
#include "lint/base/fault_report.h"
#include "lint/base/thread.h"
#include "lint/report/output.h"

namespace spacklint {
namespace {

int run_program(int argc, char** argv) {
  // Answer --version before setting up the commands, which takes longer than starting the program.
  // The git hook asks for the version before each run.
  if (argc == 2 && std::string_view(argv[1]) == "--version") {
    write_output("spacklint " SPACKLINT_VERSION "\n");
    return kNothingToReport;
  }
  Command program("spacklint", "A linter and audit toolchain for Spack recipes.",
                  SPACKLINT_VERSION);
  add_check_command(program);
  add_diff_command(program);
  add_why_command(program);
  add_rule_command(program);
  add_dump_command(program);
  add_urls_command(program);
  add_checksum_command(program);
  add_source_command(program);
  add_outdated_command(program);
  add_bump_command(program);
  add_trial_command(program);
  add_prefix_command(program);
  add_server_command(program);
  add_complete_command(program);
  add_man_page_command(program);
  program.footer(
      "The exit status is 0 if all is well, 1 if there are errors or warnings, and 2 if spacklint "
      "could not do the job.");
  return program.run(argc, argv);
}

}  // namespace
}  // namespace spacklint

// By default a sanitizer exits with status 1, which a test would take for findings.
// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers look for these names.
extern "C" const char* __asan_default_options() { return "abort_on_error=1"; }
extern "C" const char* __ubsan_default_options() { return "abort_on_error=1:print_stacktrace=1"; }
// NOLINTEND(bugprone-reserved-identifier)

int main(int argc, char** argv) {
  using namespace spacklint;
  // With SIGPIPE ignored, a closed pipe gives an error message instead of silently killing the
  // program.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  const SignalStack signal_stack;
  // A crash report names only the first argument, since the others may hold a mirror's password.
  install_fault_report(SPACKLINT_VERSION, argc > 1 ? argv[1] : "", kCouldNotRun);
  try {
    return with_full_stack([&] { return run_program(argc, argv); });
  } catch (const std::bad_alloc&) {
    write_message("spacklint: out of memory; raise `ulimit -v`, or give it fewer recipes\n");
    return kCouldNotRun;
  } catch (const std::runtime_error& error) {
    write_message("spacklint: " + printable(error.what()) + "\n");
    return kCouldNotRun;
  }
}
