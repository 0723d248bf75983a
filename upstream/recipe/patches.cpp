#include "upstream/recipe/patches.h"

#include "lint/base/strings.h"
#include "lint/recipe/module.h"
#include "lint/source/path.h"

namespace spacklint::upstream {
namespace {

/// The text of a local patch file. Spack looks for it beside the recipe, and then beside the
/// recipe's base classes.
std::optional<std::string> local_text(const Recipe& recipe, const Index& index,
                                      std::string_view name) {
  for (const python::Class* cls : recipe.evaluated->any().order) {
    const std::string& source = cls->scope.tree->file().path();
    const std::string path = absolute_path(join_path(parent_path(source), name));
    if (!source.starts_with('/') || index.files().kind(path) != FileKind::File) continue;
    try {
      return index.files().read(path, parent_path(parent_path(source)));
    } catch (const ReadError&) {
      break;
    }
  }
  return std::nullopt;
}

std::optional<PatchOptions> options_of(const PatchDirective& line) {
  PatchOptions options;
  if (const Argument* level = line.argument("level")) {
    const std::string_view digits = level->value.text();
    if (digits.size() != 1 || !is_digit(digits[0])) return std::nullopt;
    options.level = digits[0] - '0';
  }
  if (const Argument* folder = line.argument("working_dir")) {
    if (folder->text == nullptr) return std::nullopt;
    options.working_dir = folder->text->value;
  }
  if (const Argument* reverse = line.argument("reverse")) {
    if (!reverse->truth) return std::nullopt;
    options.reverse = *reverse->truth;
  }
  return options;
}

}  // namespace

std::vector<Patch> patches_of(const Recipe& recipe, const Index& index,
                              const RemotePatches& remote) {
  std::vector<Patch> patches;
  for (const PatchDirective* line : recipe.patches) {
    if (!line->dependency.empty()) continue;
    Patch& patch = patches.emplace_back(Patch{line});
    std::optional<std::string> text;
    if (line->is_remote()) {
      const Text* digest =
          line->text(line->text("archive_sha256") != nullptr ? "archive_sha256" : "sha256");
      patch.hash = stable_hash(digest != nullptr ? digest->value : "");
      if (const auto found = remote.find(digest != nullptr ? digest->value : "");
          found != remote.end())
        text = found->second;
    } else if ((text = local_text(recipe, index, line->location->value))) {
      patch.hash = stable_hash(*text);
    }
    const std::optional<PatchOptions> options = options_of(*line);
    patch.obstacle = !text      ? "its text could not be read"
                     : !options ? "its options could not be worked out"
                                : "it is neither a unified nor a context diff";
    if (!text || !options) continue;
    patch.options = *options;
    patch.diff = parse_diff(*text);
  }
  return patches;
}

}  // namespace spacklint::upstream
