#include "lint/edit/call_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/python/nodes.h"

namespace spacklint {
namespace {

constexpr std::size_t kLineLength = 99;

std::string joined(const std::vector<CallText::Argument>& arguments, std::string_view separator) {
  std::vector<std::string> texts;
  texts.reserve(arguments.size());
  for (const auto& [keyword, value, span] : arguments)
    texts.push_back(keyword.empty() ? value : fmt::format("{}={}", keyword, value));
  return fmt::format("{}", fmt::join(texts, separator));
}

}  // namespace

CallText CallText::of(const python::SyntaxTree& tree, const python::Node& call) {
  CallText text{std::string(tree.text(call[0]))};
  for (const python::Node& each : call.children().subspan(1)) {
    const bool is_keyword = each.kind == python::Kind::Keyword;
    const python::Node& value = is_keyword ? each[1] : each;
    text.arguments.push_back({std::string(is_keyword ? tree.text(each[0]) : ""),
                              std::string(tree.text(value)), value.span});
  }
  text.is_exploded = contains(tree.file().text({call.back().span.end, call.span.end}), ",");
  if (!text.arguments.empty() && text.arguments[0].value.starts_with('\'')) text.quote = '\'';
  return text;
}

CallText::Argument* CallText::find(std::string_view keyword) {
  const auto found = std::ranges::find(arguments, keyword, &Argument::keyword);
  return found != arguments.end() ? &*found : nullptr;
}

CallText::Argument* CallText::at(Span span) {
  const auto found = std::ranges::find(arguments, span, &Argument::span);
  return found != arguments.end() ? &*found : nullptr;
}

void CallText::set(std::string_view keyword, std::string_view text) {
  if (text.empty()) {
    std::erase_if(arguments, [&](const Argument& each) { return each.keyword == keyword; });
  } else if (Argument* known = find(keyword)) {
    known->value = quoted(text);
  } else {
    arguments.push_back({std::string(keyword), quoted(text)});
  }
}

std::string CallText::quoted(std::string_view text) const {
  std::string literal(1, quote);
  for (const char c : text) {
    const bool is_plain = c >= ' ' && c <= '~' && c != quote && c != '\\';
    literal +=
        is_plain ? std::string(1, c) : fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
  }
  return literal + quote;
}

std::string CallText::on_one_line() const {
  return fmt::format("{}({})", callee, joined(arguments, ", "));
}

std::string CallText::laid_out(std::string_view indent, std::string_view line_end,
                               std::size_t trailing) const {
  const std::string inner = fmt::format("{}{}", indent, indent.starts_with('\t') ? "\t" : "    ");
  const std::string all = joined(arguments, ", ");
  if (!is_exploded && !contains(all, "\n")) {
    if (indent.size() + code_points(on_one_line()) + trailing <= kLineLength) return on_one_line();
    if (inner.size() + code_points(all) <= kLineLength)
      return fmt::format("{0}({1}{2}{3}{1}{4})", callee, line_end, inner, all, indent);
  }
  return fmt::format("{0}({1}{2}{3},{1}{4})", callee, line_end, inner,
                     joined(arguments, fmt::format(",{}{}", line_end, inner)), indent);
}

}  // namespace spacklint
