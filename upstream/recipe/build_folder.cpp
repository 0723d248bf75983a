#include "upstream/recipe/build_folder.h"

#include <algorithm>

#include "lint/methods/own_classes.h"
#include "upstream/tree/source_tree.h"

namespace spacklint::upstream {
namespace {

using python::Class;

/// The definitions of `member` that count for the package and for each builder.
std::vector<Class::Member> definitions_of(const Recipe& recipe, std::string_view member) {
  std::vector<Class::Member> found;

  for (const Class* cls : classes_defined_in(recipe)) {
    const Class::Member each = cls->find(member);
    if (each.binding != nullptr && !is_standard_file(each.definer->scope.tree->file()))
      found.push_back(each);
  }
  return found;
}

}  // namespace

std::optional<std::string> folder_named_by(const Recipe& recipe, std::string_view attribute) {
  const std::vector<Class::Member> found = definitions_of(recipe, attribute);
  if (found.empty()) return "";
  const Text* text = found[0].binding->value.text();
  return text != nullptr ? std::optional(path_within("", text->value)) : std::nullopt;
}

bool overrides(const Recipe& recipe, std::string_view member, bool inherited_only) {
  return std::ranges::any_of(definitions_of(recipe, member), [&](const Class::Member& each) {
    const Class::Member above = each.definer->find(member, each.definer);
    return !inherited_only || each.definer->scope.tree != recipe.syntax ||
           (above.binding != nullptr && !is_standard_file(above.definer->scope.tree->file()));
  });
}

}  // namespace spacklint::upstream
