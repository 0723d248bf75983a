#include "upstream/inspection/inspection.h"

#include <fmt/format.h>

#include "lint/base/limits.h"
#include "lint/base/strings.h"

#include "lint/report/not_checked.h"
#include "lint/source/path.h"
#include "upstream/recipe/build_folder.h"

namespace spacklint::upstream {
namespace {

bool has_additions(const Recipe& recipe, const VersionDirective& version) {
  return !recipe.knows(kResources) || version.argument("submodules") != nullptr ||
         (version.checksums().empty() && overrides(recipe, "submodules")) ||
         std::ranges::any_of(recipe.resources,
                             [&](const Directive* each) { return covers(*each, version.version); });
}

/// Whether a resource may put single files into the sources, which it does only if its `placement`
/// is a dictionary.
bool has_loose_files(const Recipe& recipe, const VersionDirective& version) {
  return !recipe.knows(kResources) ||
         std::ranges::any_of(recipe.resources, [&](const ResourceDirective* each) {
           const Argument* placement = each->argument("placement");
           return covers(*each, version.version) && placement != nullptr &&
                  placement->text == nullptr;
         });
}

}  // namespace

Inspection::Inspection(const RecipeView& view, const VersionDirective& checked,
                       const std::vector<Patch>& patches, const SourceTree& tree,
                       std::string shown_root, bool patches_only)
    : RecipeView(view),
      version(checked),
      methods(find_method_uses(view.recipe)),
      patched(tree, has_additions(view.recipe, checked)),
      files(patched),
      shown_root_(std::move(shown_root)) {
  if (has_loose_files(recipe, version)) patched.expect_loose_files();
  apply_patches(patches);
  if (patches_only) return;
  note_unread_files(tree);

  bool is_cut_short = false;
  configurations = Configuration::all_of(recipe, version.version, &is_cut_short);
  if (is_cut_short)
    pass_over("some values of variants were",
              fmt::format("only {} configurations are tried", Configuration::kMostTried));
  apply_edits(patches);
  read_builds();
}

void Inspection::note_unread_files(const SourceTree& tree) {
  std::vector<std::string_view> strays;
  for (const auto& [path, target] : tree.links) {
    if (target.empty()) strays.emplace_back(path);
  }
  const auto note = [&](const auto& paths, std::string_view reason) {
    if (!paths.empty())
      pass_over(fmt::format("{} {}", some_of(paths), paths.size() == 1 ? "was" : "were"), reason);
  };
  note(strays, "a link that leads out of the sources is not followed");
  note(tree.too_large,
       fmt::format("a file of more than {} MiB is not read", limits::kSourceFileBytes >> 20));
  if (tree.nameless > 0)
    pass_over(fmt::format("{} of the archive {}", count_of(tree.nameless, "file"),
                          tree.nameless == 1 ? "was" : "were"),
              "its name could not be decoded");
}

Location Inspection::locate(const Line& line) const {
  constexpr std::uint32_t kLongestShown = 200;
  const std::string path = join_path(shown_root_, line.path);
  const std::string* text = files.text(line.path);
  if (text == nullptr || text->empty()) return Location::of_path(path);
  const SourceFile file(path, *text);
  Span span = file.line_at(static_cast<std::uint32_t>(std::min(line.offset, text->size() - 1)));
  if (span.size() > kLongestShown || find_invalid_utf8(file.text(span)) != std::string_view::npos)
    return Location::of_path(path);
  while (span.begin < span.end && is_space((*text)[span.begin])) ++span.begin;
  return Location::of({&file, span});
}

void Inspection::pass_over(std::string_view what, std::string_view reason, Place place) {
  if (place.file != recipe.file)
    place = recipe.owns(version) ? version.name->locate() : recipe.class_name;
  if (place.file != recipe.file) place = recipe.class_name;
  Finding& note = notes.emplace_back(not_checked(
      recipe.name, Location::of(place),
      fmt::format("in version {}, {} not checked: {}", version.version.text(), what, reason)));
  // The identity leaves out the version, so that the same gap in several versions makes one note.
  note.identity = fmt::format("{} {} {}", recipe.name, what, reason);
}

}  // namespace spacklint::upstream
