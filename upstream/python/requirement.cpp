#include "upstream/python/requirement.h"

#include "lint/base/strings.h"

namespace spacklint::upstream {
namespace {

/// Whether `text` is a list of version specifiers, such as `>=1.2, !=1.3.*`.
bool is_specifier(std::string_view text) {
  static constexpr WordCharactersAnd kInVersion(".*+!-");
  return std::ranges::all_of(split(text, ','), [](std::string_view clause) {
    clause = trim(clause);
    const std::size_t sign = clause.find_first_not_of("<>=!~");
    return clause.empty() || (sign != 0 && sign != std::string_view::npos &&
                              std::ranges::all_of(trim(clause.substr(sign)), kInVersion));
  });
}

}  // namespace

std::string normal_name(std::string_view name) {
  return replace_all(replace_all(to_lower(name), "_", "-"), ".", "-");
}

std::optional<Need> parse_requirement(std::string_view text, Line line) {
  constexpr std::size_t kLongest = 500;
  constexpr std::size_t kNowhere = std::string_view::npos;
  static constexpr WordCharactersAnd kInName(".-");
  text = trim(text);
  if (text.empty() || text.size() > kLongest || !(is_letter(text[0]) || is_digit(text[0])))
    return std::nullopt;
  const std::string_view name(text.begin(), std::ranges::find_if_not(text, kInName));
  std::string_view rest = trim(text.substr(name.size()));
  if (rest.starts_with('[') && contains(rest, "]")) rest = trim(rest.substr(rest.find(']') + 1));

  // A semicolon may be a part of a URL, which ends only at a blank.
  const bool is_url = rest.starts_with('@');
  if (is_url) rest = trim(rest.substr(1));
  const std::size_t semicolon = rest.find(';', is_url ? rest.find_first_of(" \t") : 0);
  std::string_view versions = is_url ? "" : trim(rest.substr(0, semicolon));
  if (versions.starts_with('(') && versions.ends_with(')'))
    versions = versions.substr(1, versions.size() - 2);
  if (!is_specifier(versions)) return std::nullopt;

  Need need{Need::Kind::PythonModule, std::string(name), std::move(line),
            Bounds::parse(versions, Numbering::Python)};
  if (semicolon != kNowhere) add_marker(need, rest.substr(semicolon + 1));
  return need;
}

}  // namespace spacklint::upstream
