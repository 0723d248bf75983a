#include "upstream/cmake/command_needs.h"

#include "lint/base/strings.h"

namespace spacklint::upstream::cmake {
namespace {

using Kind = Need::Kind;

bool has_word(std::span<const Word> words, std::string_view keyword) {
  return std::ranges::any_of(words, [&](const Word& word) { return word.value == keyword; });
}

std::vector<Need> languages_in(std::span<const Word> words, bool has_defaults) {
  std::vector<Need> needs;
  bool names_any = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string word = words[i].value.value_or("?");
    if (is_one_of(word, {"VERSION", "DESCRIPTION", "HOMEPAGE_URL"})) {
      ++i;
      continue;
    }
    names_any = true;
    if (is_one_of(word, {"C", "CXX", "Fortran"}))
      needs.push_back({Kind::Language, to_lower(word), {}});
  }
  if (names_any || !has_defaults) return needs;
  return {{Kind::Language, "c", {}}, {Kind::Language, "cxx", {}}};
}

Bounds at_least(const Word& word) {
  const std::string version = word.value.value_or("");
  return numbers_of(version).empty() ? Bounds()
                                     : Bounds::parse(">=" + version.substr(0, version.find("...")));
}

}  // namespace

std::vector<Need> needs_of(std::string_view command, std::span<const Word> words) {
  if (words.empty()) return {};
  if (command == "project") return languages_in(words.subspan(1), true);
  if (command == "enable_language" && !has_word(words, "OPTIONAL"))
    return languages_in(words, false);
  if (command == "cmake_minimum_required" && words.size() > 1)
    return {{Kind::Tool, "cmake", {}, at_least(words[1]), kBuild}};
  if (!has_word(words, "REQUIRED") || !words[0].value) return {};
  if (command == "find_package")
    return {{Kind::Library, *words[0].value, {}, at_least(words[1 % words.size()])}};
  if (command != "pkg_check_modules") return {};
  std::vector<Need> needs = {{Kind::Tool, "pkgconfig", {}, {}, kBuild}};
  for (const Word& word : words.subspan(1)) {
    const std::string module = word.value.value_or("");
    const std::size_t sign = std::min(module.find_first_of("<>= "), module.size());
    if (std::ranges::any_of(module, is_lower))
      needs.push_back(
          {Kind::Library, module.substr(0, sign), {}, Bounds::parse(module.substr(sign))});
  }
  return needs;
}

}  // namespace spacklint::upstream::cmake
