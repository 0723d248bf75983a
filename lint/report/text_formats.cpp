#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "lint/base/strings.h"
#include "lint/report/formats.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

constexpr std::string_view kBold = "1";
constexpr std::string_view kFrameStyle = "1;34";

class TextWriter {
 public:
  explicit TextWriter(bool colour) : colour_(colour) {}
  std::string take() { return std::move(text_); }

  void heading(const Finding& finding) {
    text_ += fmt::format("{}: {} {}\n", styled(kBold, where(finding.location)),
                         styled(style_of(finding.severity),
                                fmt::format("{}[{}]", to_string(finding.severity), finding.rule)),
                         printable(finding.message));
  }

  void body(const Finding& finding) {
    widen_margin(finding.location.begin.line, finding.related);
    excerpt(finding.location, '^', style_of(finding.severity));
    places(finding.related);
    for (const auto& [name, value] : details_in_words(finding)) {
      if (!contains(value, "\n")) {
        note("=", fmt::format("{}: {}", name, value));
        continue;
      }
      note("=", name + ":");
      for (const std::string_view line : split(trim(value), '\n')) note("|", line);
    }
    if (!finding.help.empty()) note("=", "help: " + finding.help);
    if (finding.fix) {
      const bool safe = finding.fix->applicability == Applicability::Safe;
      note("=", safe ? "fix: --fix" : "fix: --fix --unsafe-fixes");
    }
    text_ += '\n';
  }

  void notes(const std::vector<Related>& related, const std::vector<std::string>& help) {
    widen_margin(1, related);
    places(related);
    for (const std::string& line : help) note("=", "help: " + line);
  }

 private:
  void widen_margin(int last_line, const std::vector<Related>& related) {
    for (const Related& other : related) last_line = std::max(last_line, other.location.begin.line);
    margin_ = std::to_string(last_line).size();
  }

  void places(const std::vector<Related>& related) {
    constexpr std::size_t kMostExcerpts = 20;
    for (const auto& [location, message] : related) {
      note("-", location.path.empty() ? message : where(location) + ": " + message);
      if (related.size() <= kMostExcerpts) excerpt(location, '-', kFrameStyle);
    }
  }

  static std::string_view style_of(Severity severity) {
    if (severity == Severity::Error) return "1;31";
    return severity == Severity::Warning ? "1;33" : "1;36";
  }

  static std::string where(const Location& location) {
    return fmt::format("{}:{}:{}", printable(relative_path(location.path)), location.begin.line,
                       location.begin.column);
  }

  /// The first `count` code points of `line`, as they are shown.
  static std::string shown(std::string_view line, std::size_t count) {
    std::size_t end = 0;
    for (; end < line.size(); ++end) {
      if ((line[end] & 0xC0) != 0x80 && count-- == 0) break;
    }
    return printable(replace_all(line.substr(0, end), "\t", "    "));
  }

  std::string styled(std::string_view style, std::string_view text) const {
    return colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
  }

  std::string gutter(std::string_view label, std::string_view mark) const {
    return styled(kFrameStyle, fmt::format(" {:>{}} {}", label, margin_, mark));
  }

  void note(std::string_view mark, std::string_view text) {
    text_ += fmt::format("{} {}\n", gutter("", mark), printable(text));
  }

  void excerpt(const Location& location, char mark, std::string_view style) {
    const std::string& line = location.source_line;
    if (line.empty()) return;
    const bool one_line = location.end.line == location.begin.line;
    const std::size_t from = code_points(shown(line, location.begin.column - 1));
    const std::size_t to =
        code_points(shown(line, one_line ? location.end.column - 1 : line.size()));
    text_ += fmt::format("{} {}\n{} {}{}\n", gutter(std::to_string(location.begin.line), "|"),
                         shown(line, line.size()), gutter("", "|"), std::string(from, ' '),
                         styled(style, std::string(std::max(to, from + 1) - from, mark)));
  }

  bool colour_;
  std::size_t margin_ = 1;
  std::string text_;
};

}  // namespace

std::vector<std::pair<std::string, std::string>> details_in_words(const Finding& finding) {
  static const std::map<std::string_view, std::string_view> kLabels = {
      {"base", "the base revision"},
      {"configuration", "for example"},
      {"declared", "nearest version in the recipe"},
      {"dependents", "other packages that this breaks"},

      {"final_url", "redirected to"},
      {"listed_at", "upstream lists it at"},
      {"method", "reached from the method"},
      {"repeat", "to repeat this trial"},
      {"size", "size in bytes"},
      {"spack", "Spack's version"},
      {"witness", "for example"},
  };
  std::vector<std::pair<std::string, std::string>> shown;
  for (const auto& [key, value] : finding.details) {
    if ((key == "dependents" && value == "0") || (key == "content_type" && value == "none") ||
        (key == "final_url" && contains(finding.details, std::pair(std::string("url"), value))))
      continue;
    if (key == "fails" && value == "loading") {
      shown.emplace_back("effect", "Spack cannot load the recipe");
      continue;
    }
    const auto label = kLabels.find(key);
    shown.emplace_back(
        label != kLabels.end() ? std::string(label->second) : replace_all(key, "_", " "), value);
  }
  return shown;
}

std::string render_full(const Report& report) {
  TextWriter writer(report.colour);
  for (const Finding& finding : report.findings) {
    writer.heading(finding);
    writer.body(finding);
  }
  return writer.take();
}

std::string render_notes(const std::vector<Related>& places, const std::vector<std::string>& help,
                         bool colour) {
  TextWriter writer(colour);
  writer.notes(places, help);
  return writer.take();
}

std::string render_concise(const Report& report) {
  TextWriter writer(report.colour);
  for (const Finding& finding : report.findings) writer.heading(finding);
  return writer.take();
}

}  // namespace spacklint
