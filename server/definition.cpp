#include "lint/base/strings.h"
#include "lint/source/path.h"
#include "server/focus.h"

namespace spacklint::server {
namespace {

std::vector<Place> package_places(Focus& focus) {
  std::vector<std::string> names = {std::string(focus.word())};
  if (names[0].empty()) return {};
  if (focus.index->is_virtual(names[0])) names = focus.index->providers(names[0]);
  std::vector<Place> places;
  for (const std::string& name : names) {
    if (const PackageFacts* recipe = focus.recipe_of(name))
      places.push_back(recipe->class_name ? recipe->class_name : Place{recipe->file, {}});
  }
  return places;
}

std::vector<Place> base_class_places(Focus& focus) {
  const Recipe* own = focus.own();
  std::vector<Place> places;
  if (own == nullptr || own->evaluated == nullptr) return places;
  for (const EvaluatedClass* base : own->evaluated->lineage()) {
    const python::SyntaxTree* tree = base->module != nullptr ? base->module->syntax() : nullptr;
    if (tree == nullptr) continue;
    for (const python::Node& node : tree->nodes()) {
      if (node.kind == python::Kind::Class && tree->text(node[0]) == focus.word() &&
          !contains(places, tree->place(node[0])))
        places.push_back(tree->place(node[0]));
    }
  }
  return places;
}

}  // namespace

Json find_definition(const Request& request) {
  Focus focus(request);
  const Token::Kind kind = focus.token.kind;
  std::vector<Place> places;
  if (kind == Token::Kind::Package) places = package_places(focus);
  if (kind == Token::Kind::Identifier) places = base_class_places(focus);
  if (kind == Token::Kind::Version) {
    for (const VersionDirective* version : focus.matching_versions())
      places.push_back(version->name->locate());
  }
  if (focus.token.is_variant() || kind == Token::Kind::Value) {
    for (const VariantDirective* variant : focus.variants())
      places.push_back(variant->name->locate());
  }
  const SourceFile patch(absolute_path(join_path(parent_path(request.path), focus.word())), "");
  if (kind == Token::Kind::Patch && DiskTree().kind(patch.path()) == FileKind::File)
    places = {{&patch, {}}};
  Json locations = Json::array();
  for (const Place& place : places) {
    if (place && !is_built_in_file(*place.file))
      locations.push_back({{"uri", request.client.uri_of(place.file->path())},
                           {"range", range_of(place.file->text(), place.span)}});
  }
  return locations;
}

}  // namespace spacklint::server
