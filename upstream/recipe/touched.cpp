#include "upstream/recipe/touched.h"

#include <fmt/format.h>

#include <set>

#include "lint/base/strings.h"
#include "lint/python/nodes.h"
#include "upstream/recipe/patches.h"

namespace spacklint::upstream {
namespace {

/// The condition, without what it says of the package's own version.
std::string rest_of(const When& when) {
  std::string rest;
  for (const SpecText& part : when.parts) {
    std::string text(part.text->value);
    if (const Spec* spec = part.spec(); spec != nullptr && spec->versions.is_constrained())
      text.erase(spec->version_span.begin - 1, spec->version_span.size() + 1);
    rest += trim(text);
  }
  return rest;
}

/// All that the recipe says of one version, and that can be compared with its sources.
std::set<std::string> lines_for(const Recipe& recipe, const std::vector<Patch>& patches,
                                const Version& version) {
  std::set<std::string> lines;
  const auto add = [&](const Directive& line, const std::string& text) {
    if (covers(line, version)) lines.insert(fmt::format("{} when {}", text, rest_of(line.when)));
  };
  for (const DependencyDirective* line : recipe.dependencies)
    add(*line, std::string(line->spec.text->value));
  for (const VariantDirective* line : recipe.variants)
    add(*line, fmt::format("variant {}", line->name->value));
  for (const OtherDirective* line : recipe.others) {
    const std::string_view call = line->call.text();
    add(*line, std::string(call.substr(0, call.find(','))));
  }
  for (const auto& [line, options, diff, hash, obstacle] : patches)
    add(*line, fmt::format("patch {} {} {} {}", hash, options.level, options.working_dir,
                           options.reverse));
  return lines;
}

std::string methods_of(const Recipe& recipe) {
  std::string text;
  for (const python::Node& node : recipe.syntax->nodes()) {
    if (node.kind == python::Kind::Function || node.kind == python::Kind::Decorator)
      text += recipe.syntax->text(node);
  }
  return text;
}

std::string_view digest_of(const VersionDirective& version) {
  const auto checksums = version.checksums();
  return checksums.empty() || checksums.back()->text == nullptr ? ""
                                                                : checksums.back()->text->value;
}

}  // namespace

const VersionDirective* same_version_in(const Recipe& recipe, const VersionDirective& version) {
  const auto found = std::ranges::find_if(recipe.versions, [&](const VersionDirective* other) {
    return other->version == version.version && digest_of(*other) == digest_of(version);
  });
  return found != recipe.versions.end() ? *found : nullptr;
}

std::vector<const VersionDirective*> touched_versions(const RecipeView& before,
                                                      const RecipeView& after) {
  const std::vector<Patch> old_patches = patches_of(before.recipe, before.index, {});
  const std::vector<Patch> patches = patches_of(after.recipe, after.index, {});
  const VersionDirective* preferred = methods_of(before.recipe) != methods_of(after.recipe)
                                          ? after.recipe.preferred_version()
                                          : nullptr;
  std::vector<const VersionDirective*> touched = after.recipe.versions_on(kDefaultHost);
  std::erase_if(touched, [&](const VersionDirective* each) {
    return each != preferred && same_version_in(before.recipe, *each) != nullptr &&
           lines_for(before.recipe, old_patches, each->version) ==
               lines_for(after.recipe, patches, each->version);
  });
  return touched;
}

}  // namespace spacklint::upstream
