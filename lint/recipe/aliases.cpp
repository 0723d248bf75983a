#include "lint/recipe/aliases.h"

#include <algorithm>

#include "lint/python/containers.h"
#include "lint/recipe/module.h"

namespace spacklint {

std::string alias_of(std::string_view kind, std::string_view name) {
  std::string plain = to_lower(name);
  std::ranges::replace_if(
      plain, [](char c) { return c == '_' || c == '.'; }, '-');
  if (kind == "libraries" && plain.starts_with("lib")) plain.erase(0, 3);
  return std::string(kind).append(":").append(plain);
}

std::vector<const Text*> listed_strings(const Recipe& recipe, std::string_view attribute) {
  std::vector<const Text*> strings;
  const python::Binding* binding =
      recipe.evaluated != nullptr ? recipe.evaluated->any().find(attribute).binding : nullptr;
  const auto* list = binding != nullptr ? binding->value.as<python::Sequence>() : nullptr;
  if (list == nullptr) return strings;
  for (const python::Value& item : list->values) {
    if (item.text() != nullptr) strings.push_back(item.text());
  }
  return strings;
}

bool has_code(const Recipe& recipe) {
  const python::Binding* binding =
      recipe.evaluated != nullptr ? recipe.evaluated->any().find("has_code").binding : nullptr;
  return binding == nullptr || binding->value.as_bool().value_or(true);
}

NameList aliases_of(const Recipe& recipe) {
  NameList aliases;
  if (recipe.evaluated == nullptr) return aliases;
  const python::Class& cls = recipe.evaluated->any();
  for (const std::string_view kind : {"pypi", "cran", "bioc"}) {
    const python::Binding* binding = cls.find(kind).binding;
    if (const Text* text = binding != nullptr ? binding->value.text() : nullptr)
      aliases.add(alias_of(kind == "bioc" ? "cran" : kind, split(text->value, '/')[0]));
  }
  for (const std::string_view kind : {"libraries", "executables"}) {
    for (const Text* pattern : listed_strings(recipe, kind)) {
      // Each pattern is a regular expression. Its leading plain characters are taken as the name.
      static constexpr auto is_plain = WordCharactersAnd("-");
      std::string_view text = pattern->value;
      if (text.starts_with('^')) text.remove_prefix(1);
      text = {text.begin(), std::ranges::find_if_not(text, std::cref(is_plain))};
      if (!text.empty()) aliases.add(alias_of(kind, text));
    }
  }
  return aliases;
}

}  // namespace spacklint
