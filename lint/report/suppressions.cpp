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

Span line_of(const SourceFile& file, Span comment) {
  Span line = file.line_at(comment.begin);
  const auto has_no_value = [&] {
    return trim(file.text(line)).empty() || trim(file.text(line)).starts_with('#');
  };
  for (std::size_t end = 0;
       has_no_value() && (end = file.text().find('\n', line.end)) != std::string_view::npos;)
    line = file.line_at(end + 1);
  return line;
}

}  // namespace

Suppressions::Suppressions(const python::SyntaxTree* tree) {
  if (tree == nullptr) return;
  for (const Span comment : tree->comments())
    add(tree->file(), comment, [&] { return statement_of(*tree, comment); });
}

void Suppressions::add_by_lines(const SourceFile& file, const std::vector<Span>& comments) {
  for (const Span comment : comments) add(file, comment, [&] { return line_of(file, comment); });
}

void Suppressions::add(const SourceFile& file, Span comment,
                       const std::function<Span()>& statement) {
  std::string_view text = file.text(comment);
  const std::size_t marker = text.find(kMarker);
  if (marker == std::string_view::npos || !trim(text.substr(0, marker)).ends_with('#')) return;
  text = trim(text.substr(marker + kMarker.size()));
  const std::size_t open = text.find('[');
  const std::size_t close = text.find(']');
  const std::string_view verb = trim(text.substr(0, open));
  if (close == std::string_view::npos || close < open ||
      !is_one_of(verb, {"ignore", "ignore-file"}))
    return entries_.push_back({"", {&file, comment}, comment});
  const Span covers = verb == "ignore" ? statement() : Span::of(0, file.text().size());
  for (const std::string_view item : split(text.substr(open + 1, close - open - 1), ',')) {
    const std::string_view rule = trim(item);
    const std::size_t begin = rule.data() - file.text().data();
    entries_.push_back({rule, {&file, Span::of(begin, begin + rule.size())}, comment, covers});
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
