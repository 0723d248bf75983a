#include "lint/report/suppressions.h"

#include "lint/base/strings.h"

namespace spacklint {
namespace {

using python::Kind;

constexpr std::string_view kMarker = "spacklint:";

/// The lines of the statement or heading that a comment is about.
Span statement_of(const python::SyntaxTree& tree, Span comment) {
  const SourceFile& file = tree.file();
  const Span line = file.line_at(comment.begin);
  const bool on_own_line = trim(file.text({line.begin, comment.begin})).empty();
  std::optional<Span> found;
  for (const python::Node& node : tree.nodes()) {
    if (node.kind < Kind::Expression || node.kind > Kind::Continue || node.kind == Kind::Decorated)
      continue;
    const auto parts = node.children();
    const auto body = std::find_if(parts.begin(), parts.end(),
                                   [](const auto& part) { return part.kind == Kind::Block; });
    const std::uint32_t end = body == parts.end()     ? node.span.end
                              : body == parts.begin() ? node.span.begin
                                                      : body[-1].span.end;
    const Span lines{file.line_at(node.span.begin).begin, file.line_at(end).end};
    const bool applies = lines.end > comment.begin && (on_own_line || lines.begin <= comment.begin);
    if (applies && (!found || lines.begin <= found->begin)) found = lines;
  }
  return found.value_or(line);
}

}  // namespace

Suppressions::Suppressions(const python::SyntaxTree* tree) {
  if (tree == nullptr) return;
  const SourceFile& file = tree->file();
  const auto place_of = [&](std::string_view part) {
    const std::size_t begin = part.data() - file.text().data();
    return Place{&file, Span::of(begin, begin + part.size())};
  };
  for (const Span comment : tree->comments()) {
    std::string_view text = file.text(comment);
    const std::size_t marker = text.find(kMarker);
    if (marker == std::string_view::npos || !trim(text.substr(0, marker)).ends_with('#')) continue;
    text = trim(text.substr(marker + kMarker.size()));
    const std::size_t open = text.find('[');
    const std::size_t close = text.find(']');
    const std::string_view verb = trim(text.substr(0, open));
    if (close == std::string_view::npos || close < open ||
        !is_one_of(verb, {"ignore", "ignore-file"})) {
      entries_.push_back({"", {&file, comment}, comment});
      continue;
    }
    const Span covers =
        verb == "ignore" ? statement_of(*tree, comment) : Span::of(0, file.text().size());
    for (const std::string_view item : split(text.substr(open + 1, close - open - 1), ',')) {
      entries_.push_back({trim(item), place_of(trim(item)), comment, covers});
    }
  }
}

void Suppressions::filter(std::vector<Finding>& findings) {
  std::erase_if(findings, [&](const Finding& finding) {
    bool covered = false;
    for (Entry& entry : entries_) {
      const std::uint32_t at = finding.location.bytes.begin;
      if (entry.rule != finding.rule || finding.location.path != entry.place.file->path() ||
          !entry.covers.contains({at, at})) {
        continue;
      }
      covered = entry.used = true;
    }
    return covered;
  });
}

}  // namespace spacklint
