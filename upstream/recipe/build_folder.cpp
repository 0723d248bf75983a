#include "upstream/recipe/build_folder.h"

#include <algorithm>

#include "lint/base/invariant.h"
#include "lint/methods/own_classes.h"
#include "upstream/tree/source_tree.h"

namespace spacklint::upstream {
namespace {

using python::Class;

/// The members of a recipe's classes that change how its sources are read.
constexpr auto kMembers = std::to_array<std::string_view>({"autoreconf",
                                                           "build",
                                                           "build_directory",
                                                           "build_targets",
                                                           "cmake",
                                                           "cmake_args",
                                                           "config_settings",
                                                           "configure",
                                                           "configure_abs_path",
                                                           "configure_args",
                                                           "configure_directory",
                                                           "edit",
                                                           "global_options",
                                                           "initconfig_package_entries",
                                                           "install",
                                                           "install_options",
                                                           "meson",
                                                           "meson_args",
                                                           "phases",
                                                           "root_cmakelists_dir",
                                                           "root_mesonlists_dir",
                                                           "std_cmake_args",
                                                           "std_meson_args",
                                                           "submodules"});

/// The definitions of `member` that count for the package and for each builder.
std::vector<Class::Member> definitions_of(const Recipe& recipe, std::string_view member) {
  // `member` must be listed in `kMembers`, or `--since` would not notice a change to it.
  SPACKLINT_ASSERT(std::ranges::count(kMembers, member) == 1);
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

bool builds_alike(const Recipe& one, const Recipe& other) {
  return std::ranges::all_of(kMembers, [&](std::string_view member) {
    return folder_named_by(one, member) == folder_named_by(other, member) &&
           overrides(one, member, true) == overrides(other, member, true) &&
           overrides(one, member, false) == overrides(other, member, false);
  });
}

}  // namespace spacklint::upstream
