#include "upstream/amend/stated_floor.h"

#include <fmt/format.h>

#include "lint/base/regex.h"
#include "lint/base/strings.h"

namespace spacklint::upstream {
namespace {

struct Statement {
  /// The text between the package's name and the version number, without any `=`.
  std::string words;
  bool is_strict;
  std::string_view number;
};

std::vector<Statement> statements_in(std::string_view text, const Regex& pattern) {
  std::vector<Statement> found;
  for (const Regex::Groups& match : pattern.search_all(text))
    found.push_back({replace_all(match[1], "=", ""), trim(match[1]).ends_with('>'), match[2]});
  return found;
}

}  // namespace

std::optional<Need> find_raised_floor(std::string_view package, std::string_view floor,
                                      const Files& before, const Files& now) {
  constexpr std::size_t kShortestName = 3;
  const std::string_view name = package.starts_with("py-") || package.starts_with("r-")
                                    ? package.substr(package.find('-') + 1)
                                    : package;
  const Numbers stated = numbers_of(floor);
  if (name.size() < kShortestName || stated.empty()) return std::nullopt;
  const Regex pattern(
      fmt::format(R"((?i)(?<![a-z\d-]){}(?![a-z\d-])([^\d\n<=][^\d\n<]{{0,30}}?)(\d+(?:\.\d+)+))",
                  replace_all(name, "-", "[-_.]")));
  std::optional<Need> raised;
  for (const std::string& path : now.below("")) {
    const std::string* text = now.text(path);
    const std::string* former_text = before.text(path);
    if (text == nullptr || former_text == nullptr || *text == *former_text) continue;
    const std::vector<Statement> present = statements_in(*text, pattern);
    for (const Statement& former : statements_in(*former_text, pattern)) {
      const auto is_alike = [&](const Statement& each) { return each.words == former.words; };
      // If the new file still has the old number, as a changelog would, the bound has not been
      // replaced.
      const auto is_kept = [&](const Statement& each) {
        return is_alike(each) && each.number == former.number && each.is_strict == former.is_strict;
      };
      const auto successor = std::ranges::find_if(present, is_alike);
      if (compare(numbers_of(former.number), stated) != 0 || successor == present.end() ||
          std::ranges::any_of(present, is_kept) ||
          compare(numbers_of(successor->number), stated) < 0)
        continue;
      Need need{
          Need::Kind::Tool,
          std::string(name),
          {path, static_cast<std::size_t>(successor->number.data() - text->data())},
          Bounds::parse(fmt::format("{}{}", successor->is_strict ? ">" : ">=", successor->number))};
      // Of several floors the lowest is taken, since the others may be for a part that the recipe
      // leaves out.
      if (need.bounds.floor() != nullptr &&
          (!raised || *need.bounds.floor() < *raised->bounds.floor()))
        raised = std::move(need);
    }
  }
  return raised;
}

}  // namespace spacklint::upstream
