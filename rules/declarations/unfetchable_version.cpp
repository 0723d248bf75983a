#include "lint/base/strings.h"
#include "lint/methods/standard_classes.h"
#include "lint/python/nodes.h"
#include "lint/recipe/module.h"
#include "lint/recipe/sources.h"
#include "rules/rule.h"

namespace spacklint::rules::unfetchable_version {
namespace {

/// Whether the class sets a URL, or the shorthand from which a base class makes one.
bool has_plain_url(const python::Class& cls) {
  const auto is_set = [&](std::string_view name) {
    const python::Binding* binding = cls.scope.find(name);
    const Text* text = binding != nullptr ? binding->value.text() : nullptr;
    return text != nullptr && !text->value.empty();
  };
  const auto is_made_from = [&](std::string_view shorthand, std::string_view name) {
    const python::Class* definer = is_set(shorthand) ? cls.find(name).definer : nullptr;
    return definer != nullptr && is_standard(*definer) &&
           definer->find(shorthand).binding != nullptr;
  };
  return is_set("url") || is_made_from("pypi", "url") || is_made_from("cran", "urls");
}

bool is_plain_archive(const VersionDirective& version) {
  return version.argument("sha256") != nullptr &&
         std::ranges::all_of(version.arguments, [](const Argument& given) {
           return is_one_of(given.name, {"sha256", "deprecated", "preferred", "expand", "url"});
         });
}

bool is_plain_checkout(const VersionDirective& version) {
  const auto names_a_ref = [](const Argument& given) {
    return is_one_of(given.name, {"branch", "tag", "commit"});
  };
  const auto fits_git = [&](const Argument& given) {
    return names_a_ref(given) || is_one_of(given.name, {"git", "submodules", "get_full_repo",
                                                        "no_cache", "deprecated", "preferred"});
  };
  return std::ranges::any_of(version.arguments, names_a_ref) &&
         std::ranges::all_of(version.arguments, fits_git);
}

/// Most recipes are so plain that their sources need not be worked out.
bool has_only_plain_sources(const Recipe& recipe) {
  const python::Class& cls = recipe.evaluated->any();
  const auto is_member = [&](std::string_view name) { return cls.find(name).binding != nullptr; };
  if (is_member("svn") || is_member("hg") || is_member("cvs")) return false;
  const bool has_url = has_plain_url(cls);
  const bool has_git = is_member("git");
  return std::ranges::all_of(recipe.versions, [&](const VersionDirective* version) {
    return (has_url && is_plain_archive(*version)) || (has_git && is_plain_checkout(*version));
  });
}

void check(Subject& subject) {
  const Recipe& recipe = subject.recipe;
  // The rules for choosing a fetcher were looser at first.
  if (recipe.dialect == Dialect::Early || recipe.is_external_only() ||
      has_only_plain_sources(recipe))
    return;
  std::vector<std::string_view> reported;
  const RecipeSources sources = find_sources(recipe, ArchiveUrls::Skip);
  for (const VersionSource& source : sources.versions) {
    const VersionDirective& version = *source.directive;
    if (source.fetcher != Fetcher::Invalid || !recipe.owns(version) ||
        contains(reported, source.problem) || (source.hosts & kDefaultHost) == 0) {
      continue;
    }
    reported.emplace_back(source.problem);
    subject.report(
        *version.name, version.site,
        fmt::format("Spack cannot fetch version {}: {}", version.name->value, source.problem));
  }
}

}  // namespace

extern const Rule rule = {
    {.name = "unfetchable-version",
     .topic = "declarations",
     .summary = "A version for which Spack can make no fetcher",
     .explanation = R"(
Nothing says where its source is, or it mixes the keywords of two ways to fetch. One cause is
reported once, at the first version.)",
     .wrong = R"(version("main", branch="main"))",
     .right = R"(version("main", branch="main", git="https://demo.test/demo.git"))"},
    check};

}  // namespace spacklint::rules::unfetchable_version
