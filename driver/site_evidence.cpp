#include "driver/site_evidence.h"

#include <fmt/format.h>

#include "driver/spack_repos.h"
#include "lint/api/packages.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/config/discovery.h"
#include "lint/python/nodes.h"
#include "lint/python/symbols.h"
#include "lint/recipe/module.h"
#include "lint/repo/target.h"
#include "lint/source/path.h"
#include "lint/spec/compilers.h"
#include "lint/yaml/document.h"

namespace spacklint {
namespace {

/// So many recipes must show a sign before it counts, since one or two may be left over or copied
/// from elsewhere.
constexpr std::size_t kFewestRecipes = 3;

/// The file's text, or "" if it cannot be read.
std::string text_at(const FileTree& files, const std::string& path) try {
  return files.read(path, parent_path(path));
} catch (const ReadError&) {
  return "";
}

/// The release that a branch or a tag of Spack is named for; none for any other name.
api::Releases release_of_ref(std::string_view ref) {
  static const Regex kRelease(R"(^(?:releases/)?v(\d+\.\d+)(?:\.\d+)?$)");
  const auto match = kRelease.search(ref);
  return match ? api::release((*match)[1]) : 0;
}

struct Submodule {
  std::string path;
  std::string name;
  std::string branch;
};

/// The submodules in the checkout's `.gitmodules`. Each is named by the last part of its URL.
std::vector<Submodule> submodules_of(const FileTree& files, const std::string& checkout) {
  static const Regex kSection(R"(\[submodule[^\]]*\]([^\[]*))");
  static const Regex kSetting(R"((?m)^\s*(\w+)\s*=\s*(.*\S))");
  static const Regex kName(R"(([^/:]+?)(?:\.git)?/?$)");
  std::vector<Submodule> all;
  if (checkout.empty()) return all;
  const std::string text = text_at(files, join_path(checkout, ".gitmodules"));
  for (const Regex::Groups& section : kSection.search_all(text)) {
    Submodule& submodule = all.emplace_back();
    for (const Regex::Groups& setting : kSetting.search_all(section[1])) {
      if (setting[1] == "path") submodule.path = absolute_path(join_path(checkout, setting[2]));
      if (setting[1] == "branch") submodule.branch = setting[2];
      if (const auto name = kName.search(setting[2]); name && setting[1] == "url")
        submodule.name = (*name)[1];
    }
  }
  return all;
}

struct NamedRelease {
  api::Releases releases = 0;
  std::string source{};
  bool is_certain = false;
};

/// The Spack that the checkout pins: in the `config.yaml` of a Stackinator recipe, which lies
/// beside its `repo` folder, or as the branch of a submodule.
NamedRelease pinned_release(const FileTree& files, const Repository& repository) {
  const std::string root = parent_path(repository.packages_directory());
  const std::string checkout = enclosing_checkout(root);
  if (file_name(root) == "repo" && root != checkout) {
    const SourceFile file("", text_at(files, join_path(parent_path(root), "config.yaml")));
    const yaml::Document document(file);
    if (const yaml::Node& commit = document.root()["spack"]["commit"])
      return {release_of_ref(commit.text.value), "the stack's config.yaml", true};
  }
  for (const Submodule& submodule : submodules_of(files, checkout)) {
    if (submodule.name == "spack") return {release_of_ref(submodule.branch), ".gitmodules"};
  }
  return {};
}

/// How many of the site's recipes pass the test.
template <typename Test>
std::size_t count_outlines(const Site& site, Test test) {
  return std::ranges::count_if(site.repository.folders(), [&](const std::string& folder) {
    const Outline* outline = site.index.outline(site.repository.package_name(folder));
    return outline != nullptr && test(*outline);
  });
}

bool has_language(const Outline& recipe) {
  return std::ranges::any_of(recipe.dependencies, [&](const DependencyDirective* line) {
    return recipe.owns(*line) && line->spec.spec() != nullptr &&
           is_language(line->spec.spec()->name);
  });
}

/// How many of the site's recipes match `pattern`. A search of the text avoids evaluating every
/// recipe of a site that has nothing wrong.
std::size_t count_texts(const Site& site, const Regex& pattern) {
  return std::ranges::count_if(site.recipes(), [&](const std::string& path) {
    return pattern.search(site.repository.files().read(path).text).has_value();
  });
}

/// The recipes that import from `spack_repo` outside any `try` or `if`, and so need Spack 1.x.
std::size_t count_new_imports(const Site& site) {
  static const Regex kImport(R"((?m)^(?:from|import)\s+spack_repo\b)");
  return count_texts(site, kImport);
}

std::optional<EraSign> sign_of_newer_site(const Site& site) {
  if (site.repository.api() == 2)
    return {{"the repository has package API v2", "Spack 1.x", false}};
  if (const std::size_t count = count_new_imports(site); count >= kFewestRecipes)
    return {{fmt::format("{} recipes import from spack_repo", count), "Spack 1.x", false}};
  const std::size_t count = count_outlines(site, has_language);
  if (count < kFewestRecipes || site.index.has_recipe("c") || site.index.is_virtual("c"))
    return std::nullopt;
  return {{fmt::format("{} recipes depend on languages", count), "Spack 0.22 or later", false}};
}

std::optional<EraSign> sign_of_older_site(const Site& site) {
  if (site.repository.api() == 2 || site.repository.folders().size() < kFewestRecipes)
    return std::nullopt;
  // A site with any import from `spack_repo` is on Spack 1.x, so its remaining old recipes are real
  // faults.
  if (count_new_imports(site) > 0) return std::nullopt;
  static const Regex kOldImport(
      R"(\bfrom spack import \*|\bspack\.(?:build_systems|pkg\.builtin|pkgkit|compiler)\b)");
  if (count_texts(site, kOldImport) < kFewestRecipes && count_outlines(site, has_language) > 0)
    return std::nullopt;
  static const Regex kEarlyImport(R"(\bfrom spack import \*)");
  const bool is_early = 2 * count_texts(site, kEarlyImport) > site.repository.folders().size();
  return {{"", is_early ? "Spack 0.x (the imports are those of 0.18 and before)"
                        : "Spack 0.x (0.23 was the last)"}};
}

std::string imported_companion(Workspace& workspace, const Site& site) {
  for (const std::string& path : site.recipes()) {
    for (const std::string& module : workspace.load(site.repository, path).missing_imports) {
      if (!contains(module, ".builtin.")) return "a recipe imports from " + module;
    }
  }
  return "";
}

std::string configured_companion(const FileTree& files, const Site& site, const std::string& top,
                                 const PathTest& skipped, bool uses_host) {
  for (const config::Origin& origin : config::FoundConfiguration(files, {top}, skipped).origins) {
    if (config::describes_repositories(config::section_by_name(origin.paths[0]))) continue;
    for (const NamedRepository& named :
         repositories_named_in(files, origin.open(files), uses_host)) {
      const auto is_it = [&](const Repository* each) { return named.stands_for(*each); };
      if (named.roots.empty() && std::ranges::none_of(site.index.repositories(), is_it))
        return fmt::format("the configuration in {} names the repository {}",
                           relative_path(parent_path(origin.paths[0])), named.name);
    }
  }
  return "";
}

}  // namespace

std::vector<std::string> Site::recipes() const {
  std::vector<std::string> paths;
  for (const std::string& folder : repository.folders()) {
    std::string path = repository.recipe_in(folder);
    if (repository.files().kind(path) == FileKind::File) paths.push_back(std::move(path));
  }
  std::ranges::sort(paths);
  return paths;
}

std::optional<EraSign> sign_of_other_era(const FileTree& files, const Site& site,
                                         api::Releases stated) {
  const Repository& builtin =
      **std::ranges::find_if(site.index.repositories(), &Repository::is_builtin);
  const bool is_new = is_for_spack_1(builtin);
  const NamedRelease named = stated != 0
                                 ? NamedRelease{stated, "the option or setting spack-version"}
                                 : pinned_release(files, site.repository);
  if (named.releases == 0) return is_new ? sign_of_older_site(site) : sign_of_newer_site(site);
  if ((named.releases & (is_new ? api::kSince1 : api::kBefore1)) != 0) return std::nullopt;
  const std::string spack = api::describe(named.releases);
  return {{fmt::format("{} names {}", named.source, spack), spack, is_new, named.is_certain}};
}

AbsentPackages absent_dependencies(const Site& site) {
  AbsentPackages absent;
  for (const std::string& folder : site.repository.folders()) {
    const Outline* outline = site.index.outline(site.repository.package_name(folder));
    if (outline == nullptr) continue;
    // Only explicit, certain dependencies count. Spack adds an implied one only if the package
    // exists, and an undecided branch may never run.
    const auto is_asked_for = [](const DependencyDirective* line) {
      return line->certain && !line->implied;
    };
    for (const std::string_view name : outline->dependency_names()) {
      if (!name.empty() && std::ranges::any_of(outline->dependencies_on(name), is_asked_for) &&
          !site.index.has_recipe(name) && !site.index.is_virtual(name))
        absent[std::string(name)].push_back(site.repository.recipe_in(folder));
    }
  }
  return absent;
}

bool is_usual_dependency(const Site& site, std::string_view name) {
  return count_outlines(site, [&](const Outline& recipe) {
           return contains(recipe.dependency_names(), name);
         }) > 1;
}

bool usually_omits_types(const Site& site) {
  const auto is_untyped = [](const Outline::Edge& edge) {
    return edge.types == (kBuild | kLink) &&
           (api::is_listed_as("build-tool", edge.name) || edge.name.starts_with("py-") ||
            edge.name.starts_with("r-") || edge.name.starts_with("perl-"));
  };
  return count_outlines(site, [&](const Outline& recipe) {
           return std::ranges::any_of(recipe.edges, is_untyped);
         }) >= kFewestRecipes;
}

bool is_usual_base(const Site& site, std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, is_word_char) &&
         count_texts(site, Regex(fmt::format(R"((?m)^class\s+\w+\s*\([^)]*\b{}\b)", name))) > 1;
}

std::string placeholder_in(Workspace& workspace, const Site& site, const std::string& path) {
  const auto on_its_own_line = [](std::string_view word) {
    return Regex(fmt::format(R"((?m)^[ \t]*({})[ \t\r]*(?:#.*)?$)", word));
  };
  static const Regex kCapitals = on_its_own_line("[A-Z_][A-Z0-9_]+");
  // The search of the text spares most recipes an evaluation.
  if (!kCapitals.search(site.repository.files().read(path).text)) return "";
  const Recipe& recipe = workspace.load(site.repository, path);
  if (recipe.problem) return "";
  const python::SyntaxTree* tree = recipe.syntax;
  for (const python::Node& statement : tree->nodes()) {
    if (statement.kind != python::Kind::Expression || statement[0].kind != python::Kind::Name)
      continue;
    const std::string_view word = tree->text(statement[0]);
    // A word that the file defines, or one in a method, does not keep the recipe from loading.
    if (python::function_around(*tree, statement.span) != nullptr ||
        contains(python::names_bound_in(*tree, tree->root()), word) ||
        contains(python::names_bound_in(*tree, recipe.evaluated->any().node), word))
      continue;
    if (kCapitals.search(word) && count_texts(site, on_its_own_line(word)) >= kFewestRecipes)
      return std::string(word);
  }
  return "";
}

std::string named_companion(Workspace& workspace, const Site& site, const PathTest& skipped,
                            bool uses_host) {
  if (std::string found = imported_companion(workspace, site); !found.empty()) return found;
  const FileTree& files = workspace.files();
  const std::string top = config::boundary_for(files, site.repository.root());
  for (const Submodule& submodule : submodules_of(files, top)) {
    // An empty submodule counts only if its name suggests recipes and it is not Spack itself, since
    // most submodules hold no recipes.
    const std::string words = to_lower(submodule.name + relative_path(submodule.path, top));
    const auto has = [&](std::string_view word) { return contains(words, word); };
    if (is_within(submodule.path, top) && files.list(submodule.path).empty() &&
        submodule.name != "spack" &&
        std::ranges::any_of(std::array{"spack", "repo", "package", "recipe"}, has))
      return fmt::format("the submodule {} is not checked out", relative_path(submodule.path));
  }
  return configured_companion(files, site, top, skipped, uses_host);
}

}  // namespace spacklint
