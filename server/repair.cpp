#include "server/repair.h"

#include <optional>

#include "lint/base/strings.h"
#include "lint/python/syntax.h"

namespace spacklint::server {
namespace {

constexpr int kMostFaults = 4;
/// The lines that one fault may cost, and how far above its place it may start.
constexpr std::size_t kMostLines = 8;
constexpr std::size_t kMostLinesBack = 4;

/// Nothing if the text parses.
std::optional<std::uint32_t> first_fault(const std::string& text) {
  const SourceFile file("", text);
  const python::ParseResult result = python::parse(file);
  return result.tree != nullptr ? std::nullopt : std::optional(result.failure.span.begin);
}

/// Puts a statement that does nothing, or with `as_heading` a block's heading, in the lines' place.
std::string with_blank(std::string text, Span lines, bool as_heading) {
  const std::size_t start = text.find_first_not_of(" \t", lines.begin);
  for (std::size_t at = start; at < lines.end; ++at) {
    if (text[at] != '\n' && text[at] != '\r') text[at] = ' ';
  }
  const std::string_view filler = as_heading ? "def _(self):" : "0";
  const std::size_t room = std::min(text.find('\n', start), text.size()) - start;
  if (filler.size() <= room) return text.replace(start, filler.size(), filler);
  return room >= 5 ? text.replace(start, 5, "if 1:") : text;
}

/// The lines with code around an offset, and the place among them of the offset's own.
std::pair<std::vector<Span>, std::size_t> lines_around(std::string_view text,
                                                       std::uint32_t offset) {
  std::vector<Span> lines;
  std::size_t own = 0;
  for (const std::string_view line : split(text, '\n')) {
    const std::size_t begin = line.data() - text.data();
    if (trim(line).empty()) continue;
    if (begin <= offset) own = lines.size();
    lines.push_back(Span::of(begin, begin + line.size()));
  }
  return {std::move(lines), own};
}

/// Blanks the fewest lines that make the text parse, or else that move its first fault far on.
bool blank_fault(RepairedText& repaired, std::uint32_t fault) {
  const auto [lines, own] = lines_around(repaired.text, fault);
  RepairedText best = repaired;
  std::uint32_t furthest = own + 2 < lines.size() ? lines[own + 2].begin : UINT32_MAX;
  const auto has_progress = [&] { return best.blanked.size() > repaired.blanked.size(); };
  for (std::size_t count = 1; count <= kMostLines && !has_progress(); ++count) {
    for (std::size_t back = 0; back <= std::min({own, count, kMostLinesBack}); ++back) {
      if (own - back + count > lines.size()) continue;
      const Span span{lines[own - back].begin, lines[own - back + count - 1].end};
      const std::string_view first =
          trim(std::string_view(repaired.text).substr(span.begin, span.size()));
      const std::string_view word = first.substr(0, first.find_first_of(" :("));
      std::string text =
          with_blank(repaired.text, span, is_one_of(word, {"def", "if", "for", "with", "while"}));
      const std::optional<std::uint32_t> next = first_fault(text);
      if (next && *next <= std::max(furthest, span.end)) continue;
      best.text = std::move(text);
      best.blanked = repaired.blanked;
      best.blanked.push_back(span);
      if (!next) break;
      furthest = *next;
    }
  }
  if (!has_progress()) return false;
  repaired = std::move(best);
  return true;
}

}  // namespace

RepairedText::RepairedText(std::string original) : text(original) {
  for (int faults = 0;; ++faults) {
    const std::optional<std::uint32_t> fault = first_fault(text);
    if (!fault) return;
    if (faults == kMostFaults || !blank_fault(*this, *fault)) break;
  }
  text = std::move(original);
  blanked.clear();
}

}  // namespace spacklint::server
