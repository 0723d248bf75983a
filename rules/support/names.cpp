#include "rules/support/names.h"

#include <algorithm>

#include "lint/base/strings.h"
#include "lint/recipe/module.h"
#include "lint/repo/dependency_closure.h"

namespace spacklint {
namespace {

bool is_version_of(const PackageFacts* recipe, std::string_view word) {
  const bool is_numeric =
      is_digit(word[0]) && (contains(word, ".") || std::all_of(word.begin(), word.end(), is_digit));
  return is_numeric ||
         (recipe != nullptr && std::ranges::any_of(recipe->versions, [&](const auto* version) {
            return version->name->value == word;
          }));
}

/// Whether a spec of the package or virtual `receiver` may satisfy a spec named `name`, because it
/// is that package or provides it. True if that is not known.
bool answers_to(const LinkSubject& subject, std::string_view receiver, std::string_view name) {
  const auto matches = [&](const Outline* recipe) {
    return recipe == nullptr || recipe->name == name || !recipe->knows(kProvides) ||
           contains(recipe->provided_names(), name);
  };
  const Outline* recipe = subject.view.outline_of(receiver);
  if (recipe != nullptr && !recipe->is_virtual) {
    return matches(recipe) ||
           (recipe == &subject.recipe && std::ranges::any_of(subject.importers(), matches));
  }
  const auto& providers = subject.index.providers(receiver);
  return !subject.index.is_complete() || providers.empty() ||
         std::ranges::any_of(providers, [&](const auto& provider) {
           return matches(subject.view.outline_of(provider));
         });
}

}  // namespace

bool has_compiled_parts(const Outline& recipe) {
  return std::ranges::any_of(recipe.edges, [](const Outline::Edge& edge) {
    return is_language(edge.name) || (edge.types & kLink) != 0;
  });
}

bool is_bundle(const Recipe& recipe) {
  const python::Binding* has_code = recipe.evaluated->any().find("has_code").binding;
  return has_code != nullptr && has_code->value.as_bool() == false;
}

bool may_have_any_version(const Outline& recipe) {
  return !recipe.knows(kVersions) || !recipe.declares_versions || recipe.has_git_version;
}

const Version* newest_release(const PackageFacts& recipe) {
  const auto newest = std::ranges::find_if(
      recipe.ordered_versions, [](const auto* each) { return !each->version.is_branch_like(); });
  return newest != recipe.ordered_versions.end() ? &(*newest)->version : nullptr;
}

bool is_about_dropped_releases(const Recipe& recipe, const MentionedNode& at) {
  const std::string_view list = at.mention.part(at.node.version_span);
  const auto bound = Version::parse(list.substr(0, list.find_first_of(":,")));
  if (bound && bound->is_branch_like()) return false;
  const auto is_padded = [&](const VersionDirective* declared) {
    const std::string& text = declared->version.text();
    return bound && (bound->text() == text + ".0" || bound->text() == text + ".0.0");
  };
  if (!std::ranges::any_of(recipe.versions, [](const auto* declared) {
        return !declared->version.is_branch_like();
      }))
    return true;
  return !std::ranges::any_of(recipe.versions, is_padded) &&
         std::ranges::any_of(recipe.versions, [&](const auto* declared) {
           return declared->version.key() >= at.node.versions.ranges().front().low &&
                  !declared->version.is_branch_like();
         });
}

bool lacks_leading_zero(const Recipe& recipe, std::string_view bound) {
  // A bound of one digit is never reported, as recipes use `@:1` and `@2:` for future major
  // releases.
  if (bound.size() < 2 || !is_digit(bound[0]) || !is_digit(bound[1]) || !recipe.knows(kVersions))
    return false;
  const auto meant = VersionList::parse(std::string("0.").append(bound));
  return meant &&
         std::ranges::all_of(recipe.versions,
                             [](const VersionDirective* declared) {
                               return declared->version.is_branch_like() ||
                                      declared->version.text().find('.') == 1;
                             }) &&
         std::ranges::any_of(recipe.versions, [&](const VersionDirective* declared) {
           return meant->contains(declared->version);
         });
}

std::string_view directive_for(std::string_view name) {
  if (is_one_of(name, {"license", "licenses", "licence"})) return "license";
  if (is_one_of(name, {"depends_on", "depends", "dependencies"})) return "depends_on";
  if (is_one_of(name, {"patch", "patches"})) return "patch";
  if (is_one_of(name, {"version", "versions"})) return "version";
  if (is_one_of(name, {"variant", "variants"})) return "variant";
  if (is_one_of(name, {"resource", "resources"})) return "resource";
  return is_one_of(name,
                   {"conflicts", "extends", "provides", "requires", "build_system", "redistribute"})
             ? name
             : "";
}

std::optional<Suggestion> suggest_package(const LinkSubject& subject, std::string_view name) {
  // A similar name among the recipe's own dependencies is more likely meant than an even closer
  // name of another package.
  auto near = subject.recipe.dependency_names();
  std::erase_if(near, [&](auto other) { return !subject.view.is_known_package(other); });
  if (auto found = suggest(name, near)) return found;
  auto found = suggest(name, subject.index.names());
  // Among thousands of package names, many are one letter apart by chance. So the suggestion is
  // confident only if it differs just in case or in `-` and `_`.
  if (found) found->confident = found->confident && edit_distance(name, found->text) == 0;
  return found;
}

std::optional<std::string_view> lost_sigil(LinkSubject& subject, const Mention& mention) {
  using Role = Mention::Role;
  const Spec* spec = mention.spec();
  if (spec == nullptr || spec->name.empty() || spec->name == mention.receiver ||
      mention.role == Role::Dependency || mention.role == Role::Provided) {
    return std::nullopt;
  }
  const std::string_view word = mention.part(spec->name_span);
  const Outline* receiver =
      mention.receiver.empty() ? nullptr : subject.view.outline_of(mention.receiver);
  const bool is_variant = receiver != nullptr && receiver->has_variant(word);
  const bool is_compiler = contains(compiler_names(), word);
  const bool is_package = subject.view.is_known_package(spec->name) ||
                          contains(subject.recipe.dependency_names(), spec->name);
  if (!is_package &&
      is_version_of(receiver != nullptr ? subject.view.facts_of(mention.receiver) : nullptr, word))
    return "@";
  if (mention.receiver.empty()) return std::nullopt;

  // `"name" in spec` and `conflicts("name")` look for a package of that name anywhere in the graph.
  // In early Spack, `conflicts` did not. Early Spack is assumed only for the builtin repository,
  // since a site's recipe may keep an old import under a newer Spack.
  const bool is_for_early_spack =
      subject.recipe.dialect == Dialect::Early && subject.repository.name_space() == "builtin";
  const bool searches =
      mention.role == Role::Contains || (mention.role == Role::Conflict && !is_for_early_spack);
  if (searches) {
    const bool may_be_there = is_package || !subject.index.is_complete();
    if (is_compiler && (!may_be_there || (mention.role == Role::Conflict && !subject.is_current())))
      return "%";
    // A `conflicts` that names a real package is taken as written, even if a variant has the same
    // name, since that variant may build a bundled copy of the package.
    const bool is_absent = receiver != nullptr && is_variant &&
                           !(is_package && mention.role == Role::Conflict) &&
                           !subject.closure().may_hold(*receiver, spec->name);
    return is_absent ? std::optional("+") : std::nullopt;
  }
  if (answers_to(subject, mention.receiver, spec->name)) return std::nullopt;
  if (is_variant && !spec->versions.is_constrained()) return "+";
  if (is_compiler) return "%";
  return is_package ? "^" : "";
}

}  // namespace spacklint
