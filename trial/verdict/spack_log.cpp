#include "trial/verdict/spack_log.h"

#include <fmt/format.h>

#include <span>

#include "lint/base/regex.h"
#include "lint/base/strings.h"

namespace spacklint::trial {
namespace {

constexpr std::size_t kMostLines = 20;
constexpr std::size_t kLongestLine = 300;
constexpr std::size_t kLinesAfterError = 3;

std::string shortened(std::string_view line) {
  if (line.size() <= kLongestLine) return std::string(line);
  std::size_t end = kLongestLine;
  while (end > 0 && (line[end] & 0xC0) == 0x80) --end;
  return std::string(line.substr(0, end)) + "...";
}

std::string excerpt_of(std::span<const std::string_view> lines) {
  std::string text;
  for (const std::string_view line : lines.first(std::min(lines.size(), kMostLines))) {
    text += shortened(line) + "\n";
  }
  return text;
}

bool reports_error(std::string_view line) {
  static const Regex kError(
      R"((?:^|[\s:])(?:[Ee]rror|ERROR)(?: #?\d+)?:|^CMake Error|undefined reference|)"
      R"(: cannot find -l|\*\*\* |^FAIL(?:ED)?:|hunks? (?:FAILED|ignored)|^can't find file to patch|)"
      R"(^\w+Error: |: (?:command )?not found$)");
  return kError.search(line.substr(0, 2 * kLongestLine)).has_value();
}

}  // namespace

InstallLog read_install_log(std::string_view log) {
  static const Regex kPhase(R"(^==> \S+: Executing phase: '(\w+)')");
  static const Regex kPatch(R"(^==> Patch (.*) failed\.$)");
  InstallLog result;
  std::vector<std::string_view> output;
  bool reporting = false;
  for (std::string_view line : split(log, '\n')) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (line.starts_with("==> Installing ")) {
      result = {};
      output.clear();
      reporting = false;
    } else if (const auto phase = kPhase.search(line)) {
      result.phase = (*phase)[1];
      output.clear();
    } else if (const auto patch = kPatch.search(line)) {
      result.failed_patch = (*patch)[1];
    } else if (line.starts_with("==> Error: ") && !output.empty()) {
      // After its "Error:" line, Spack only repeats output from above, so the rest is skipped.
      reporting = true;
    } else if (!reporting && !trim(line).empty()) {
      output.push_back(line);
    }
  }
  std::vector<std::string_view> telling;
  std::size_t context = 0;
  for (const std::string_view line : output) {
    result.output.append(line).push_back('\n');
    if (reports_error(line)) context = 1 + kLinesAfterError;
    if (context == 0) continue;
    telling.push_back(line);
    --context;
  }
  const std::size_t last = std::min(output.size(), kMostLines / 2);
  result.telling_lines = excerpt_of(telling.empty() ? std::span(output).last(last) : telling);
  return result;
}

std::string first_error(std::string_view output) {
  const std::vector<std::string_view> lines = split(output, '\n');
  const auto line = std::ranges::find_if(lines, reports_error);
  if (line == lines.end()) return {};
  // If the line ends in a colon, add the next one, since CMake gives an error's place on one line
  // and its message on the next.
  const bool goes_on = line->ends_with(':') && line + 1 != lines.end();
  return std::string(trim(fmt::format("{} {}", *line, goes_on ? trim(line[1]) : "")));
}

std::vector<std::string> numbered_reasons(std::string_view message) {
  static const Regex kReason(R"(^\s+\d+\. (.*?)(?: \d\([^()]*\))?\s*$)");
  std::vector<std::string> reasons;
  for (const std::string_view line : split(message, '\n')) {
    if (const auto match = kReason.search(line)) reasons.push_back(shortened((*match)[1]));
  }
  return reasons;
}

std::string download_error(std::string_view message) {
  static const Regex kDigests(R"(Expected (\w+) but got (\w+))");
  static const Regex kAttempt(R"(^\s+(\S.*?): \w+: (.*)$)");
  if (const auto match = kDigests.search(message)) {
    return fmt::format("expected {}, got {}", (*match)[1], (*match)[2]);
  }
  std::string last;
  for (const std::string_view line : split(message, '\n')) {
    if (const auto match = kAttempt.search(line)) {
      const std::string_view source = (*match)[1];
      const std::string_view why = (*match)[2];
      last = shortened(contains(why, source) ? why : fmt::format("{}: {}", source, why));
    }
  }
  return last;
}

std::string first_lines(std::string_view text) { return excerpt_of(split(trim(text), '\n')); }

std::string without_paths(std::string_view text) {
  static const Regex kVarying(R"((?<![\w:/])/(?:[^\s'"/]+/)+|-[a-z2-7]{32}\b)");
  std::string result;
  std::size_t from = 0;
  while (const auto match = kVarying.search(text, from)) {
    const auto begin = static_cast<std::size_t>(match->front().data() - text.data());
    result += text.substr(from, begin - from);
    from = begin + match->front().size();
  }
  return result.append(text.substr(from));
}

}  // namespace spacklint::trial
