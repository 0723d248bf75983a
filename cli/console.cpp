#include "cli/console.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "lint/base/error.h"
#include "lint/base/strings.h"
#include "lint/report/output.h"

namespace spacklint {

void write_output(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error("cannot write the output: " + std::generic_category().message(errno));
  }
}

void write_diff(std::string_view diff) {
  if (::isatty(STDOUT_FILENO) == 0 || diff.empty()) return write_output(diff);
  std::string shown;
  for (const std::string_view line : split(diff.substr(0, diff.size() - 1), '\n'))
    shown += printable(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0))) + "\n";
  write_output(shown);
}

void write_message(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

bool output_and_messages_meet() {
  struct stat output = {};
  struct stat messages = {};
  return ::fstat(STDOUT_FILENO, &output) == 0 && ::fstat(STDERR_FILENO, &messages) == 0 &&
         output.st_dev == messages.st_dev && output.st_ino == messages.st_ino;
}

bool output_has_colour() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value != nullptr ? value : "");
  };
  return ::isatty(STDOUT_FILENO) != 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
}

}  // namespace spacklint
