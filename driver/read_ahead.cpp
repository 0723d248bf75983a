#include "driver/read_ahead.h"

#include "lint/repo/loader.h"
#include "lint/repo/text_search.h"
#include "lint/source/path.h"

namespace spacklint {

std::size_t ReadAhead::read(const RecipeRef& target) {
  const Loader::Source& source = workspace_.loader().source(*target.repository, target.path);
  if (source.error.empty() && !is_traced_)
    target.repository->note_recipe_in(file_name(parent_path(target.path)));

  const std::string_view text = source.file->text();
  const auto demand = [&](std::string_view name) {
    in_demand_.find_or_add(name, [] { return true; });
  };
  for (const std::string_view name : written_dependencies(text)) demand(name);
  if (search_file(text, "provides(") != std::string_view::npos) demand(target.name);
  return text.size();
}

}  // namespace spacklint
