#include "server/focus.h"

#include "lint/base/strings.h"

namespace spacklint::server {

Focus::Focus(const Request& of)
    : request(of),
      cursor(offset_at(of.text(), of.params.at("position"))),
      index(of.project.index_for(of.path, of.project.with(of.texts))) {
  if (index == nullptr) return;
  token = is_recipe(of.path) ? token_in_recipe(own()->syntax, cursor)
                             : token_in_yaml(of.text(), cursor);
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
    draft_ = request.project.workspace.loader().draft(*target.repository, target.path,
                                                      request.text(), python::OnError::Recover);
  }
  return &draft_->recipe;
}

const PackageFacts* Focus::recipe_of(std::string_view package) {
  const bool is_own = package.empty() || (is_recipe(request.path) &&
                                          package == request.project.target_at(request.path).name);
  return is_own ? own() : index->facts(package);
}

std::vector<const PackageFacts*> Focus::owners() {
  std::vector<const PackageFacts*> recipes = {recipe_of(token.owner)};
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
  for (const PackageFacts* recipe : owners())
    std::ranges::copy(recipe->definitions_of(token.is_variant() ? word() : token.variant),
                      std::back_inserter(found));
  return found;
}

std::vector<const VersionDirective*> Focus::versions() {
  std::vector<const VersionDirective*> found;
  for (const PackageFacts* recipe : owners())
    std::ranges::copy(recipe->versions, std::back_inserter(found));
  std::ranges::stable_sort(
      found, [](const auto* a, const auto* b) { return a->version.key() > b->version.key(); });
  return found;
}

std::vector<const VersionDirective*> Focus::matching_versions() {
  const std::optional<VersionList> range = VersionList::parse(word());
  std::vector<const VersionDirective*> found = versions();
  std::erase_if(found, [&](const auto* each) { return !range || !range->contains(each->version); });
  return found;
}

}  // namespace spacklint::server
