#include "lint/report/output.h"

#include <fmt/format.h>

#include "lint/base/regex.h"
#include "lint/report/formats.h"

namespace spacklint {
namespace {

/// The length of a C1 control, line separator or direction override at the start of `text`, or 0.
std::size_t wide_control_length(std::string_view text) {
  const auto byte = [&](std::size_t i) {
    return i < text.size() ? static_cast<unsigned char>(text[i]) : 0;
  };
  if (byte(0) == 0xC2 && byte(1) < 0xA0) return 2;
  const bool separator_or_override = byte(1) == 0x80 && byte(2) >= 0xA8 && byte(2) <= 0xAE;
  const bool isolate = byte(1) == 0x81 && byte(2) >= 0xA6 && byte(2) <= 0xA9;
  return byte(0) == 0xE2 && (separator_or_override || isolate) ? 3 : 0;
}

}  // namespace

std::span<const OutputFormat> output_formats() {
  static constexpr OutputFormat kFormats[] = {
      {"full", render_full},   {"concise", render_concise},   {"json", render_json},
      {"sarif", render_sarif}, {"github", render_github},     {"gitlab", render_gitlab},
      {"junit", render_junit}, {"markdown", render_markdown},
  };
  return kFormats;
}

bool is_report(std::string_view text) {
  static const Regex kOpening(
      R"re((?x) \s* (?: \z
        # full and concise
        | [^\n]+:\d+:\d+:\ (?:error|warning|note)\[[\w-]+\]
        # json and gitlab
        | \[ \s* (?: \]\s*\z | \{ \s* "(?:rule|check_name)" \s*: (?s:.*?) "fingerprint" )
        # sarif
        | \{ (?s:.*?) "driver" \s*:\s* \{ \s* "name" \s*:\s* "spacklint"
        # github
        | ::(?:error|warning|notice)\ title=
        # junit
        | <\?xml [^>]* > \s* <testsuites\ name="spacklint"
        # markdown
        | \*\* (?: No\ findings\.\*\* \s*\z | \d+\ findings?\*\* \s+ \|\ Rule\ \| )))re");
  constexpr std::size_t kOpeningBytes = std::size_t{1} << 20;
  return kOpening.search(text.substr(0, kOpeningBytes), 0, Regex::Anchor::Start).has_value();
}

std::string printable(std::string_view text) {
  std::string result;
  std::size_t next_invalid = find_invalid_utf8(text);
  for (std::size_t at = 0, escape_until = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    if (at == next_invalid) {
      escape_until = at + 1;
      const std::size_t further = find_invalid_utf8(text.substr(at + 1));
      next_invalid = further == std::string_view::npos ? further : at + 1 + further;
    } else if (at >= escape_until) {
      escape_until = at + wide_control_length(text.substr(at));
    }
    if (byte == '\n') {
      result += "\\n";
    } else if (at < escape_until || (byte < ' ' && byte != '\t') || byte == 0x7F) {
      result += fmt::format("\\x{:02x}", byte);
    } else {
      result += text[at];
    }
  }
  return result;
}

}  // namespace spacklint
