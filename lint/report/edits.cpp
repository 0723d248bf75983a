#include "lint/report/edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <dtl/dtl.hpp>
#include <map>
#include "lint/base/invariant.h"

namespace spacklint {
namespace {

using Lines = std::vector<std::string_view>;

Lines lines_with_ends(std::string_view text) {
  Lines lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

/// Whether the edit starts a new line after the present one, and replaces nothing. Such edits do
/// not disturb each other. One that adds several lines might repeat another's line.
bool appends_one_line(Span span, std::string_view text) {
  return span.size() == 0 && (text.starts_with('\n') || text.starts_with("\r\n")) &&
         std::ranges::count(text, '\n') == 1;
}

/// One changed run of lines: `removed` lines at `old_start` are replaced by `added` lines at
/// `new_start`.
struct LineChange {
  std::size_t old_start = 0;
  std::size_t removed = 0;
  std::size_t new_start = 0;
  std::size_t added = 0;

  std::size_t old_end() const { return old_start + removed; }
};

std::vector<LineChange> line_changes(const Lines& before, const Lines& after) {
  dtl::Diff<std::string_view> diff(before, after);
  diff.compose();
  std::vector<LineChange> changes;
  LineChange next;
  const auto pass_equal_line = [&] {
    if (next.removed + next.added > 0) changes.push_back(next);
    next = {next.old_end() + 1, 0, next.new_start + next.added + 1, 0};
  };
  for (const auto& [line, step] : diff.getSes().getSequence()) {
    if (step.type == dtl::SES_COMMON) {
      pass_equal_line();
    } else {
      ++(step.type == dtl::SES_DELETE ? next.removed : next.added);
    }
  }
  pass_equal_line();
  return changes;
}

void append_lines(std::string& diff, char mark, const Lines& lines, std::size_t begin,
                  std::size_t end) {
  for (std::size_t i = begin; i < end; ++i) {
    diff.append(1, mark).append(lines[i]);
    if (!lines[i].ends_with('\n')) diff += "\n\\ No newline at end of file\n";
  }
}

}  // namespace

EditedText apply_fixes(std::string_view text, const std::vector<const Fix*>& fixes) {
  EditedText result;
  // The accepted edits. Several can have the same span only if each inserts one whole line there.
  std::multimap<Span, std::string_view> accepted;
  const auto clashes = [&](const Edit& edit) {
    const Span span = edit.location.bytes;
    return span.end > text.size() ||
           std::any_of(accepted.begin(), accepted.end(), [&](const auto& other) {
             if (other.first != span)
               return other.first.begin < span.end && span.begin < other.first.end;
             return other.second != edit.text &&
                    !(appends_one_line(span, edit.text) && appends_one_line(span, other.second));
           });
  };
  for (const Fix* fix : fixes) {
    if (std::any_of(fix->edits.begin(), fix->edits.end(), clashes)) continue;
    for (const Edit& edit : fix->edits) {
      const auto [first, last] = accepted.equal_range(edit.location.bytes);
      if (std::none_of(first, last, [&](const auto& other) { return other.second == edit.text; }))
        accepted.emplace(edit.location.bytes, edit.text);
    }
    result.applied.push_back(fix);
  }

  std::size_t copied = 0;
  for (const auto& [span, replacement] : accepted) {
    SPACKLINT_ASSERT(copied <= span.begin);
    result.text.append(text.substr(copied, span.begin - copied)).append(replacement);
    copied = span.end;
  }
  result.text.append(text.substr(copied));
  return result;
}

std::vector<std::string> partly_undone(std::string_view before, std::string_view after,
                                       std::size_t most) {
  const Lines old_lines = lines_with_ends(before);
  const Lines new_lines = lines_with_ends(after);
  std::vector<std::string> texts;
  const auto undo = [&](const LineChange& part) {
    if (texts.size() == most) return;
    std::string& text = texts.emplace_back();
    for (std::size_t i = 0; i < part.new_start; ++i) text += new_lines[i];
    for (std::size_t i = part.old_start; i < part.old_end(); ++i) text += old_lines[i];
    for (std::size_t i = part.new_start + part.added; i < new_lines.size(); ++i)
      text += new_lines[i];
  };
  const std::vector<LineChange> changes = line_changes(old_lines, new_lines);
  std::ranges::for_each(changes, undo);
  for (const LineChange& change : changes) {
    if (change.removed + change.added < 2) continue;
    for (std::size_t i = 0; i < change.removed; ++i)
      undo({change.old_start + i, 1, change.new_start, 0});
    for (std::size_t i = 0; i < change.added; ++i)
      undo({change.old_start, 0, change.new_start + i, 1});
  }
  return texts;
}

std::string unified_diff(std::string_view path, std::string_view before, std::string_view after) {
  constexpr std::size_t kContext = 3;
  const Lines old_lines = lines_with_ends(before);
  const Lines new_lines = lines_with_ends(after);
  const std::vector<LineChange> changes = line_changes(old_lines, new_lines);
  if (changes.empty()) return "";
  // In a diff's header, a tab marks the end of a file name that has spaces.
  const std::string_view tab = path.find(' ') == std::string_view::npos ? "" : "\t";
  std::string diff = fmt::format("--- a/{0}{1}\n+++ b/{0}{1}\n", path, tab);
  for (auto first = changes.begin(); first != changes.end();) {
    auto last = first;
    while (last + 1 != changes.end() && last[1].old_start <= last->old_end() + 2 * kContext) ++last;
    const std::size_t lead = std::min(kContext, first->old_start);
    const std::size_t trail = std::min(kContext, old_lines.size() - last->old_end());
    std::size_t at = first->old_start - lead;
    diff += fmt::format("@@ -{},{} +{},{} @@\n", at + 1, last->old_end() + trail - at,
                        first->new_start - lead + 1,
                        last->new_start + last->added + trail - (first->new_start - lead));
    for (; first != last + 1; at = first++->old_end()) {
      append_lines(diff, ' ', old_lines, at, first->old_start);
      append_lines(diff, '-', old_lines, first->old_start, first->old_end());
      append_lines(diff, '+', new_lines, first->new_start, first->new_start + first->added);
    }
    append_lines(diff, ' ', old_lines, at, at + trail);
  }
  return diff;
}

}  // namespace spacklint
