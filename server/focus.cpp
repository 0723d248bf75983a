#include "server/focus.h"

#include "lint/base/strings.h"
#include "server/repair.h"

namespace spacklint::server {

Focus::Focus(const Request& of)
    : request(of),
      cursor(offset_at(of.text(), of.params.at("position"))),
      index(of.project.index_for(of.path, of.project.with(of.texts))) {
  if (index == nullptr) return;
  token =
      is_recipe(of.path) ? token_in_recipe(of.text(), cursor) : token_in_yaml(of.text(), cursor);
  const bool is_virtual = !token.owner.empty() && index->is_virtual(token.owner);
  if (token.kind == Token::Kind::Package && !is_virtual && !token.owner.empty() &&
      word() != token.owner)
    token.kind = Token::Kind::Setting;
  if (token.kind == Token::Kind::Setting && is_virtual && word().empty())
    token.kind = Token::Kind::Package;
}

std::string_view Focus::word() const {
  return std::string_view(request.text()).substr(token.span.begin, token.span.size());
}

const Recipe* Focus::own() {
  if (!is_recipe(request.path)) return nullptr;
  if (!draft_) {
    const RecipeRef& target = request.project.target_at(request.path);
    const Loader& loader = request.project.workspace.loader();
    draft_ = loader.draft(*target.repository, target.path, request.text());
    if (draft_->recipe.syntax == nullptr)
      draft_ = loader.draft(*target.repository, target.path, RepairedText(request.text()).text);
  }
  return &draft_->recipe;
}

const Recipe* Focus::recipe_of(std::string_view package) {
  const bool is_own = package.empty() || (is_recipe(request.path) &&
                                          package == request.project.target_at(request.path).name);
  return is_own ? own() : index->recipe(package);
}

std::vector<const Recipe*> Focus::owners() {
  std::vector<const Recipe*> recipes = {recipe_of(token.owner)};
  if (!token.owner.empty() && index->is_virtual(token.owner) &&
      token.kind != Token::Kind::Version) {
    for (const std::string& provider : index->providers(token.owner))
      recipes.push_back(recipe_of(provider));
  }
  std::erase(recipes, nullptr);
  return recipes;
}

std::vector<const VariantDirective*> Focus::variants() {
  std::vector<const VariantDirective*> found;
  for (const Recipe* recipe : owners())
    std::ranges::copy(recipe->definitions_of(token.is_variant() ? word() : token.variant),
                      std::back_inserter(found));
  return found;
}

std::vector<const VersionDirective*> Focus::versions() {
  const std::optional<VersionList> range = VersionList::parse(word());
  std::vector<const VersionDirective*> found;
  for (const Recipe* recipe : owners()) {
    std::ranges::copy_if(recipe->versions, std::back_inserter(found),
                         [&](const auto* each) { return range && range->contains(each->version); });
  }
  std::ranges::stable_sort(
      found, [](const auto* a, const auto* b) { return a->version.key() > b->version.key(); });
  return found;
}

Json location_of(const Place& place) {
  if (!place || is_built_in_file(*place.file)) return nullptr;
  return {{"uri", uri_of_path(place.file->path())},
          {"range", range_of(place.file->text(), place.span)}};
}

}  // namespace spacklint::server
