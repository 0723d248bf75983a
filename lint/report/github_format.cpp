#include <fmt/format.h>

#include "lint/base/strings.h"
#include "lint/report/formats.h"
#include "lint/source/path.h"

// The `github` format writes one workflow command of GitHub Actions on each line. The runner splits
// a command at `::` and `,`, and decodes `%XX`.
namespace spacklint {
namespace {

std::string command_data(std::string_view text) { return replace_all(printable(text), "%", "%25"); }

std::string command_property(std::string_view text) {
  return replace_all(replace_all(command_data(text), ":", "%3A"), ",", "%2C");
}

std::string position_of(const Location& location, const std::string& checkout) {
  return fmt::format("{}:{}:{}", relative_path(location.path, checkout), location.begin.line,
                     location.begin.column);
}

std::string annotation(const Finding& finding, const std::string& checkout) {
  const Location& at = finding.location;
  std::string text =
      fmt::format("::{} title={},file={},line={},endLine={}",
                  finding.severity == Severity::Note ? "notice" : to_string(finding.severity),
                  command_property(finding.rule),
                  command_property(relative_path(at.path, checkout)), at.begin.line, at.end.line);
  // GitHub takes columns only within one line.
  if (at.begin.line == at.end.line) {
    text += fmt::format(",col={},endColumn={}", at.begin.column, at.end.column);
  }
  // GitHub's log shows only the message, so the message repeats the place.
  text += "::" + command_data(position_of(at, checkout) + ": " + finding.message);
  const auto add_line = [&](std::string_view label, std::string_view line) {
    text += fmt::format("%0A{}: {}", command_data(label), command_data(line));
  };
  for (const Related& other : finding.related)
    add_line(position_of(other.location, checkout), other.message);
  for (const auto& [name, value] : details_in_words(finding)) {
    for (const std::string_view line : split(trim(value), '\n')) add_line(name, line);
  }
  if (!finding.help.empty()) add_line("help", finding.help);
  return text + '\n';
}

}  // namespace

std::string render_github(const Report& report) {
  std::string text;
  for (const Finding& finding : report.findings) text += annotation(finding, report.checkout);
  return text;
}

}  // namespace spacklint
