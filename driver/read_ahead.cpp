#include "driver/read_ahead.h"

#include "lint/repo/index.h"
#include "lint/repo/loader.h"
#include "lint/repo/text_search.h"
#include "lint/source/path.h"

namespace spacklint {

ReadAhead::ReadAhead(const Workspace& workspace, std::span<const RecipeRef> targets,
                     Options options)
    : workspace_(workspace),
      targets_(targets),
      options_(options),
      listings_(options.lists_folders ? targets.size() : 0) {}

std::size_t ReadAhead::read(const RecipeRef& target) {
  const Loader::Source& source = workspace_.loader().source(*target.repository, target.path);
  if (source.error.empty() && !options_.is_traced)
    target.repository->note_recipe_in(file_name(parent_path(target.path)));
  listing_of(target);

  const std::string_view text = source.file->text();
  const auto demand = [&](std::string_view name) {
    in_demand_.find_or_add(name, [] { return true; });
  };
  for (const std::string_view name : written_dependencies(text)) demand(name);
  // Rules also ask for a virtual's providers, and for the recipes that import the one under check.
  for (const std::string_view marker : {"provides(", ".packages."}) {
    if (search_file(text, marker) != std::string_view::npos) demand(target.name);
  }
  return text.size();
}

void ReadAhead::survey(const Index& index) const {
  const auto is_read = [&](const Repository* each) { return workspace_.works_on_all_of(*each); };
  if (std::ranges::all_of(index.repositories(), is_read)) index.survey();
}

const std::vector<DirectoryEntry>* ReadAhead::listing_of(const RecipeRef& target) {
  if (!options_.lists_folders || target.repository->is_stand_in()) return nullptr;
  return &listings_[&target - targets_.data()].get(
      [&] { return workspace_.files().list(parent_path(target.path)); });
}

}  // namespace spacklint
