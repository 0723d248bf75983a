#include "lint/recipe/dump.h"

#include <nlohmann/json.hpp>

#include "lint/recipe/module.h"
#include "lint/recipe/sources.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

using DumpJson = nlohmann::ordered_json;

bool on_default_host(const Directive& directive) { return (directive.hosts & kDefaultHost) != 0; }

template <typename Directives>
bool has_doubtful(const Directives& directives) {
  return std::any_of(directives.begin(), directives.end(), [](const Directive* d) {
    return on_default_host(*d) && !d->certain && !is_built_in_file(*d->call.file);
  });
}

template <typename Directives, typename Subject>
DumpJson with_conditions(const Directives& directives, Subject subject) {
  DumpJson list = DumpJson::array();
  for (const auto* directive : directives) {
    if (!on_default_host(*directive)) continue;
    DumpJson when = DumpJson::array();
    for (const SpecText& part : directive->when.parts) when.push_back(part.text->value);
    if (directive->when.partly_unknown) when.push_back(nullptr);
    list.push_back({{"spec", subject(*directive)->value}, {"when", std::move(when)}});
  }
  return list;
}

}  // namespace

std::string dump_recipe(const Recipe& recipe, bool conditions) {
  DumpJson versions = DumpJson::object();
  bool sources_known = true;
  const RecipeSources sources = find_sources(recipe);
  for (const VersionSource& source : sources.versions) {
    if ((source.hosts & kDefaultHost) == 0) continue;
    const bool archive = source.fetcher == Fetcher::Archive;
    const Text* checksum = archive && source.checksum != nullptr ? source.checksum->text : nullptr;
    versions[source.directive->version.text()] = {
        {"url", archive && !source.url_unknown ? DumpJson(source.urls.front().value) : DumpJson()},
        {"checksum", checksum != nullptr ? DumpJson(checksum->value) : DumpJson()}};
    sources_known = sources_known && source.fetcher != Fetcher::Unknown &&
                    !(archive && source.url_unknown) &&
                    (!archive || source.checksum == nullptr || checksum != nullptr);
  }
  DumpJson unknown = DumpJson::array();
  if (!recipe.knows(kVersions) || has_doubtful(recipe.versions) || !sources_known)
    unknown.push_back("versions");
  if (!recipe.knows(kVariants) || has_doubtful(recipe.variants)) unknown.push_back("variants");
  if (!recipe.knows(kDependencies) || has_doubtful(recipe.dependencies))
    unknown.push_back("dependencies");
  if (!recipe.knows(kProvides) || has_doubtful(recipe.provides)) unknown.push_back("provides");

  DumpJson object = {{"name", recipe.name},
                     {"path", relative_path(recipe.file->path())},
                     {"versions", std::move(versions)},
                     {"variants", recipe.variant_names(kDefaultHost)},
                     {"dependencies", recipe.dependency_names(kDefaultHost)},
                     {"provides", recipe.provided_names(kDefaultHost)},
                     {"unknown", std::move(unknown)}};
  // `unknown` covers only the facts that are dumped above. Other unknown facts go in
  // `also_unknown`.
  for (const auto& [fact, name] :
       {std::pair(kConflicts, "conflicts"), std::pair(kPatches, "patches"),
        std::pair(kResources, "resources")}) {
    if (!recipe.knows(fact)) object["also_unknown"].push_back(name);
  }
  if (recipe.problem) object["problem"] = recipe.problem->message;
  if (conditions) {
    const auto spec_of = [](const auto& directive) { return directive.spec.text; };
    object["conditions"] = {
        {"dependencies", with_conditions(recipe.dependencies, spec_of)},
        {"conflicts", with_conditions(recipe.conflicts, spec_of)},
        {"variants",
         with_conditions(recipe.variants, [](const VariantDirective& v) { return v.name; })}};
  }
  return object.dump(-1, ' ', true, DumpJson::error_handler_t::replace) + "\n";
}

}  // namespace spacklint
