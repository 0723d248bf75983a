#include "lint/config/schema.h"

#include <nlohmann/json.hpp>

#include "lint/base/strings.h"

namespace spacklint::config {
namespace {

using Json = nlohmann::json;

constexpr std::string_view kSchemasTable =
#include "schemas.table.inc"
    ;

class Schemas {
 public:
  Schemas() {
    const Json table = Json::parse(kSchemasTable);
    shapes_.resize(table["shapes"].size());
    for (std::size_t i = 0; i < shapes_.size(); ++i) read(table["shapes"][i], shapes_[i]);
    for (const auto& [release, files] : table["releases"].items()) {
      for (const auto& [section, number] : files.items())
        files_[{api::release(release), section}] = at(number);
    }
  }

  std::map<std::string_view, api::Releases> releases_by_key() const {
    std::map<const Shape*, api::Releases> reached;
    for (const auto& [file, shape] : files_) reach(shape, file.first, reached);
    std::map<std::string_view, api::Releases> found;
    for (const auto& [shape, releases] : reached) {
      for (const auto& [key, below] : shape->keys) found[key] |= releases;
      if (!shape->also_read) continue;
      for (const std::string& key : *shape->also_read) found[key] |= releases;
    }
    return found;
  }

  const Shape* find(std::string_view section, api::Releases release) const {
    const auto found = files_.find({release, std::string(section)});
    return found != files_.end() ? found->second : nullptr;
  }

 private:
  static void reach(const Shape* shape, api::Releases release,
                    std::map<const Shape*, api::Releases>& reached) {
    if (shape == nullptr || (reached[shape] & release) != 0) return;
    reached[shape] |= release;
    for (const Shape* below : {shape->items, shape->first_item, shape->others})
      reach(below, release, reached);
    for (const auto& [key, below] : shape->keys) reach(below, release, reached);
    for (const auto& [pattern, below] : shape->key_patterns) reach(below, release, reached);
    for (const auto* branches : {&shape->any_of, &shape->one_of, &shape->all_of}) {
      for (const Shape* branch : *branches) reach(branch, release, reached);
    }
  }

  const Shape* at(const Json& number) const { return &shapes_.at(number.get<std::size_t>()); }

  void read(const Json& stored, Shape& shape) const {
    const auto part = [&](const char* name) { return stored.value(name, Json()); };
    for (const Json& type : part("types")) shape.types.push_back(type);
    for (const Json& choice : part("enum")) shape.choices.push_back(choice);
    for (const Json& key : part("required")) shape.required.push_back(key);
    for (const Json& branch : part("anyOf")) shape.any_of.push_back(at(branch));
    for (const Json& branch : part("oneOf")) shape.one_of.push_back(at(branch));
    for (const Json& branch : part("allOf")) shape.all_of.push_back(at(branch));
    shape.fewest_items = stored.value("minItems", shape.fewest_items);
    shape.most_items = stored.value("maxItems", shape.most_items);
    shape.is_closed = stored.contains("closed");
    shape.has_specs_as_keys = stored.contains("specKeys");
    if (stored.contains("minimum")) shape.minimum = stored["minimum"].get<double>();
    if (stored.contains("pattern")) shape.pattern.emplace(stored["pattern"].get<std::string>());
    if (stored.contains("items")) shape.items = at(stored["items"]);
    if (stored.contains("firstItem")) shape.first_item = at(stored["firstItem"]);
    if (stored.contains("others")) shape.others = at(stored["others"]);
    if (stored.contains("alsoRead"))
      shape.also_read = stored["alsoRead"].get<std::vector<std::string>>();
    const Json keys = part("keys");
    for (const auto& [key, number] : keys.items()) shape.keys[key] = at(number);
    const Json patterns = part("patterns");
    for (const auto& [pattern, number] : patterns.items())
      shape.key_patterns.emplace_back(Regex(pattern), at(number));
    const Json retired = part("retired");
    for (const auto& [key, is_refused] : retired.items()) shape.retired[key] = is_refused;
  }

  std::vector<Shape> shapes_;
  std::map<std::pair<api::Releases, std::string>, const Shape*> files_;
};

const Schemas& schemas() {
  static const Schemas kSchemas;
  return kSchemas;
}

}  // namespace

const Shape* shape_of_file(std::string_view section, api::Releases release) {
  // Return early for a file that has no schema, such as `repo.yaml`. Every check of a repository
  // asks about that file, and parsing the table takes a while.
  if (section != kEnvironment && section != kAnySection && !contains(section_names(), section))
    return nullptr;
  return schemas().find(section, release);
}

api::Releases releases_with_key(std::string_view name) {
  static const std::map<std::string_view, api::Releases> kReleases = schemas().releases_by_key();
  const auto found = kReleases.find(name);
  return found != kReleases.end() ? found->second : 0;
}

const std::vector<std::string_view>& section_names() {
  static const std::vector<std::string_view> kNames = split_words(
      "bootstrap cdash ci compilers concretizer config definitions develop env_vars include "
      "mirrors modules packages repos toolchains upstreams view");
  return kNames;
}

}  // namespace spacklint::config
