#include "driver/read_ahead.h"

#include <numeric>
#include <utility>

#include "lint/base/parallel.h"
#include "lint/repo/index.h"
#include "lint/repo/loader.h"
#include "lint/repo/survey.h"
#include "lint/repo/text_search.h"
#include "lint/source/path.h"

namespace spacklint {

ReadAhead::ReadAhead(const Workspace& workspace, std::span<const RecipeRef> targets,
                     Options options)
    : workspace_(workspace),
      targets_(targets),
      options_(options),
      listings_(options.lists_folders ? targets.size() : 0) {}

std::vector<std::size_t> ReadAhead::read(std::span<const Batch> batches,
                                         const Selection& selection) {
  std::vector<std::size_t> largest(batches.size());
  parallel_for(batches.size(), workspace_.jobs(), [&](std::size_t i) {
    for (const RecipeRef& target : batches[i]) {
      if (!selection.excludes(target.path)) largest[i] = std::max(largest[i], read(target));
    }
  });
  const Index* last = nullptr;
  for (const RecipeRef& target : targets_) {
    if (std::exchange(last, target.index) != target.index) survey(*target.index);
  }
  // Large recipes go first, so that the other threads do not wait for one at the end.
  std::vector<std::size_t> order(batches.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return largest[i]; });
  return order;
}

std::size_t ReadAhead::read(const RecipeRef& target) {
  const Loader::Source& source = workspace_.loader().source(*target.repository, target.path);
  if (source.error.empty() && !options_.is_traced)
    target.repository->note_recipe_in(file_name(parent_path(target.path)));
  listing_of(target);

  const std::string_view text = source.file->text();
  for (const std::string_view name : written_dependencies(text)) demand(name);
  return text.size();
}

void ReadAhead::survey(const Index& index) {
  const auto is_read = [&](const Repository* each) { return workspace_.works_on_all_of(*each); };
  if (!std::ranges::all_of(index.repositories(), is_read)) return;
  // Rules also ask for a virtual's providers, and for the recipes that import the one under check.
  for (const auto* by_name : {&index.survey().providers, &index.survey().importers}) {
    for (const auto& [name, packages] : *by_name) {
      demand(name);
      for (const std::string& package : packages) demand(package);
    }
  }
}

void ReadAhead::demand(std::string_view name) {
  in_demand_.find_or_add(name, [] { return true; });
}

const std::vector<DirectoryEntry>* ReadAhead::listing_of(const RecipeRef& target) {
  if (!options_.lists_folders || target.repository->is_stand_in()) return nullptr;
  return &listings_[&target - targets_.data()].get(
      [&] { return workspace_.files().list(parent_path(target.path)); });
}

}  // namespace spacklint
