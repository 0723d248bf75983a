#include "installed/installation.h"

#include <fmt/format.h>

#include "installed/install_tree.h"
#include "lint/report/not_checked.h"
#include "lint/source/path.h"

namespace spacklint::installed {

Installation::Installation(std::string folder, const BuiltRecipe& built,
                           const LibrarySearch& libraries)
    : BuiltRecipe(built),
      prefix(std::move(folder)),
      search(libraries),
      contents(read_contents(prefix)),
      links(find_links(prefix, contents.binaries, built, libraries)),
      notes(notes_on_unread(contents, prefix, package().name, package().label())) {
  const auto pass_over = [&](std::string_view what, std::string_view reason) {
    notes.push_back(not_checked(package().name, Location::of_path(prefix),
                                fmt::format("{} of {} {}", what, package().label(), reason)));
  };
  if (package().platform == "windows")
    pass_over("the binaries", "were not checked, as they are for Windows");
  if (recipe == nullptr)
    pass_over("the recipe", "is not at hand or does not load, so what it declares was not checked");
  // Spack runs no build for a bundle, so there is no log to read.
  if (has_build_system("bundle")) return;
  try {
    const auto [text, path] = read_build_output(prefix);
    log = read_build_log(path, text);
    const std::string cache = has_build_system("cmake") ? kept_cmake_cache(prefix) : "";
    if (cache.empty() || !log.downloads.empty()) return;
    if (auto fetched =
            find_fetched_content(cache, read_regular_file(cache, limits::kSourceFileBytes)))
      log.downloads.push_back(std::move(*fetched));
  } catch (const Error& error) {
    pass_over("the build log", fmt::format("was not checked: {}", error.what()));
  }
}

std::string Installation::inside(std::string_view path) const {
  return is_within(path, prefix) ? relative_path(path, prefix) : std::string(path);
}

}  // namespace spacklint::installed
