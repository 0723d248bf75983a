#include "lint/recipe/spack_names.h"

#include <map>

#include "lint/base/strings.h"

namespace spacklint {

const NameSet& spack_names(SpackNames group) {
  static const auto by_label = [] {
    constexpr std::string_view kText =
#include "spack_names.table.inc"
        ;
    std::map<std::string_view, NameSet> table;
    for (const std::string_view line : split(kText, '\n')) {
      const auto words = split_words(line);
      if (!words.empty()) table[words[0]].insert(words.begin() + 1, words.end());
    }
    return table;
  }();
  static const NameSet* const groups[] = {&by_label.at("member"), &by_label.at("spec")};
  return *groups[static_cast<std::size_t>(group)];
}

}  // namespace spacklint
