#include "lint/recipe/tags.h"

#include "lint/python/containers.h"
#include "lint/recipe/module.h"

namespace spacklint {

std::optional<bool> has_tag(const Recipe& recipe, std::string_view tag) {
  if (recipe.evaluated == nullptr) return std::nullopt;
  const python::Binding* binding = recipe.evaluated->any().find("tags").binding;
  if (binding == nullptr)
    return recipe.missing_imports.empty() ? std::optional(false) : std::nullopt;
  const auto* tags = binding->value.as<python::Sequence>();
  if (tags == nullptr) return std::nullopt;
  bool is_known = !tags->open;
  for (const python::Value& value : tags->values) {
    if (value.text() != nullptr && value.text()->value == tag) return true;
    is_known = is_known && value.text() != nullptr;
  }
  return is_known ? std::optional(false) : std::nullopt;
}

}  // namespace spacklint
