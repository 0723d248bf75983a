#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "lint/base/strings.h"

namespace spacklint {
namespace {

/// Escapes `text` for roff, so that none of its lines is taken for a formatting command.
std::string roff(std::string_view text) {
  const std::string escaped = replace_all(replace_all(trim(text), "\\", "\\e"), "-", "\\-");
  return "\\&" + replace_all(escaped, "\n", "\n\\&") + "\n";
}

/// Adds `command` to the man page's synopsis and sections, or adds its subcommands if it has any.
/// `words` is how it is called, such as "spacklint checksum".
void describe(const Usage& command, const std::string& words, std::string& synopsis,
              std::string& sections) {
  for (const Usage& below : command.commands)
    describe(below, words + " " + below.name, synopsis, sections);
  if (!command.commands.empty()) return;
  std::string arguments;
  sections += fmt::format(".SS \"{}\"\n{}", words, roff(command.description + "."));
  if (!command.footer.empty()) sections += ".PP\n" + roff(command.footer);
  for (const Usage::Option& option : command.options) {
    if (contains(option.names, "--help")) continue;
    if (option.names.empty()) arguments += fmt::format(" [{}...]", option.value);
    const std::string label = fmt::format("{} {}", fmt::join(option.names, ", "), option.value);
    sections += fmt::format(".TP\n.B {}{}", roff(label), roff(option.help));
  }
  synopsis +=
      fmt::format("{}.B {}\n[OPTION...]{}\n", synopsis.empty() ? "" : ".br\n", words, arguments);
}

std::string man_page(const Usage& program) {
  std::string synopsis;
  std::string sections;
  describe(program, program.name, synopsis, sections);
  return fmt::format(R"(.TH SPACKLINT 1 "" "spacklint {}" "User Commands"
.SH NAME
spacklint \- lint and audit Spack recipes
.SH SYNOPSIS
{}.SH DESCRIPTION
{}Results go to standard output; progress and the summary go to standard error.
.PP
{}.SH COMMANDS
{}.SH FILES
.TP
.I spacklint.toml
The settings, which may also be the table [tool.spacklint] of pyproject.toml.
.TP
.I $XDG_CACHE_HOME/spacklint
The cache.
.SH SEE ALSO
.BR spack (1),
and the manual in share/doc/spacklint.
)",
                     SPACKLINT_VERSION, synopsis, roff(program.description), roff(program.footer),
                     sections);
}

}  // namespace

void add_man_page_command(Command& program) {
  Command command = program.add_command("man-page", "Print the manual page, as roff");
  command.hide();
  command.on_run([&program] {
    write_output(man_page(program.usage()));
    return kNothingToReport;
  });
}

}  // namespace spacklint
