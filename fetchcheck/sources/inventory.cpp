#include "fetchcheck/sources/inventory.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <map>
#include <unordered_set>
#include <utility>

#include "fetchcheck/sources/mirror.h"
#include "lint/base/parallel.h"
#include "lint/base/strings.h"
#include "lint/python/nodes.h"
#include "lint/recipe/module.h"
#include "lint/recipe/sources.h"
#include "lint/source/path.h"

namespace spacklint::fetch {
namespace {

constexpr std::string_view kUnknownUrl = "its URL could not be worked out";

/// The `"cookie": "name=value"` in a table of fetch options; empty if there is none. The table is
/// written at `span`, unless the recipe's file assigns it to `name`.
std::string_view cookie_in(const python::SyntaxTree& tree, std::string_view name, Span span) {
  const std::span<const python::Node> nodes = tree.nodes();
  // Going backwards finds the last assignment before each use, and follows one name to the next.
  for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
    if (node->kind != python::Kind::Assign || tree.text((*node)[0]) != name ||
        (span.size() != 0 && node->span.end > span.begin))
      continue;
    name = tree.text(node->back());
    span = node->back().span;
  }
  for (const python::Node& node : nodes) {
    if (node.kind != python::Kind::Pair || !span.contains(node.span) ||
        node[0].kind != python::Kind::String || node[1].kind != python::Kind::String ||
        python::content_of(tree, node[0]) != "cookie")
      continue;
    // Require an equals sign, since curl takes a text without one for the name of a cookie file.
    const std::string_view cookie = python::content_of(tree, node[1]);
    if (contains(cookie, "=") &&
        std::ranges::all_of(cookie, [](char c) { return c >= ' ' && c <= '~'; }))
      return cookie;
  }
  return "";
}

/// Turns what a recipe declares into Sources.
class SourceLister {
 public:
  explicit SourceLister(const Recipe& recipe) : recipe_(recipe) {}

  Inventory list() && {
    if (recipe_.problem) {
      add(nullptr, "the recipe", recipe_.problem->place).problem = recipe_.problem->message;
      return std::move(inventory_);
    }
    const RecipeSources found = find_sources(recipe_);
    inventory_.storage.push_back(found.storage);
    for (const VersionSource& version : found.versions) add_version(version, found);
    for (const ResourceDirective* resource : recipe_.resources) add_resource(*resource, found);
    for (const PatchDirective* patch : recipe_.patches) add_patch(*patch);
    add_attribute("homepage", Source::Kind::Page, found.homepage);
    add_attribute("list_url", Source::Kind::Page, found.list_url);
    add_attribute("git repository", Source::Kind::Git, found.git);
    if ((recipe_.unknown & (kVersions | kResources | kPatches)) != 0) {
      add(nullptr, "all of its sources", {}).problem = "the recipe is only partly understood";
    }
    add_cookies();
    return std::move(inventory_);
  }

 private:
  void add_cookies() {
    const bool is_for_all = recipe_.evaluated->any().scope.find("fetch_options") != nullptr;
    for (Source& source : inventory_.sources) {
      if (source.kind != Source::Kind::File) continue;
      if (const Argument* own = source.directive->argument("fetch_options")) {
        if (own->value.file == recipe_.file)
          source.cookie = cookie_in(*recipe_.syntax, own->value.text(), own->value.span);
      } else if (is_for_all && !source.mirror_alias.empty()) {
        source.cookie = cookie_in(*recipe_.syntax, "fetch_options", {});
      }
    }
  }

  Source& add(const SourceDirective* directive, std::string label, Place place) {
    if (!place) place = directive != nullptr ? directive->site : recipe_.class_name;
    return inventory_.sources.emplace_back(Source{.recipe = &recipe_,
                                                  .directive = directive,
                                                  .label = std::move(label),
                                                  .place = place ? place : Place{recipe_.file}});
  }

  /// Whether `file` is a recipe or lies in this recipe's folder. A user would look for a URL there,
  /// and not in the build system's class that completes the URL.
  bool is_recipe_file(const SourceFile* file) const {
    return file != nullptr && (file_name(file->path()) == "package.py" ||
                               is_within(file->path(), parent_path(recipe_.file->path())));
  }

  void link(Source& source, std::string_view url, const Text* written) const {
    const auto is_same = [&](const Link& other) { return other.url == url; };
    if (std::any_of(source.links.begin(), source.links.end(), is_same)) return;
    Place anchor;
    if (written != nullptr) {
      written->for_each_segment([&](const Segment& segment) {
        if (anchor || !is_recipe_file(segment.file)) return;
        anchor = {segment.file,
                  {segment.file_offset, segment.file_offset + segment.in_text.size()}};
      });
    }
    source.links.push_back({std::string(url), written, anchor ? anchor : source.place});
  }

  static void set_file(Source& source, const Argument* checksum, bool expanded,
                       std::string_view extension = "") {
    source.kind = Source::Kind::File;
    source.checksum = checksum;
    const bool url_known = source.problem.empty() && !source.links.empty();
    if (url_known || !expanded || !extension.empty()) {
      source.mirror_suffix =
          mirror_suffix(url_known ? source.links[0].url : "", expanded, extension);
    }
  }

  static std::string label_of(const VersionSource& version) {
    std::string label = fmt::format("version {}", version.directive->name->value);
    if ((version.hosts & kDefaultHost) != 0) return label;
    return fmt::format("{} for {}", label, kHosts[std::countr_zero(version.hosts)].label);
  }

  void add_version(const VersionSource& version, const RecipeSources& found) {
    if (version.fetcher == Fetcher::Nothing) return;
    const VersionDirective& directive = *version.directive;
    // If several hosts have this version, list it once. One digest fits one file, so the other
    // hosts' URLs are only further places to look for that file.
    const auto [first, is_new] = positions_.try_emplace(&directive, inventory_.sources.size());
    Source& source = is_new ? add(&directive, label_of(version), directive.name->locate())
                            : inventory_.sources[first->second];
    for (const Url& url : version.urls) link(source, url.value, url.written);
    if (!is_new) return;
    source.problem = version.depends_on_configuration
                         ? "its URL depends on variants or the platform"
                         : version.problem;
    if (source.problem.empty() && (version.url_unknown || version.urls.empty())) {
      source.problem = kUnknownUrl;
    }
    source.manual_download = found.manual_download;
    source.has_list_url = found.list_url.has_value();
    if (version.fetcher == Fetcher::Git) {
      source.kind = Source::Kind::Git;
    } else if (version.fetcher == Fetcher::OtherVersionControl) {
      source.kind = Source::Kind::OtherVersionControl;
    } else if (version.fetcher == Fetcher::Archive || !directive.checksums().empty()) {
      const auto checksums = directive.checksums();
      set_file(source, checksums.empty() ? nullptr : checksums.back(), source.expands(),
               source.text("extension"));
      source.mirror_alias = fmt::format("{0}/{0}-{1}", recipe_.name, directive.name->value);
    }
  }

  void add_resource(const ResourceDirective& resource, const RecipeSources& found) {
    const Text* name = resource.text("name");
    Source& source = add(&resource, name ? fmt::format("resource {}", name->value) : "resource",
                         name ? name->locate() : Place());
    const bool is_file = resource.argument("url") != nullptr;
    if (!is_file && resource.argument("git") == nullptr) {
      source.kind = Source::Kind::OtherVersionControl;
      return;
    }
    if (const Text* url = resource.text(is_file ? "url" : "git")) {
      link(source, url->value, url);
    } else {
      source.problem = kUnknownUrl;
    }
    source.manual_download =
        found.manual_download && (source.links.empty() || source.links[0].url.starts_with("file:"));
    source.kind = Source::Kind::Git;
    const auto checksums = resource.checksums();
    if (is_file) set_file(source, checksums.empty() ? nullptr : checksums.back(), source.expands());
  }

  void add_patch(const PatchDirective& patch) {
    if (!patch.is_remote()) return;
    const std::string_view url = patch.location->value;
    Source& source = add(&patch, fmt::format("patch {}", file_name(url.substr(0, url.find('?')))),
                         patch.location->locate());
    link(source, url, patch.location);
    const Argument* archive = patch.argument("archive_sha256");
    const bool packed = archive != nullptr && archive->truth.value_or(true);
    set_file(source, packed ? archive : patch.argument("sha256"), packed);
  }

  void add_attribute(std::string label, Source::Kind kind, const std::optional<Url>& url) {
    if (!url || url->value.empty()) return;
    Source& source = add(nullptr, std::move(label), {});
    source.kind = kind;
    link(source, url->value, url->written);
    source.place = source.links[0].anchor;
  }

  const Recipe& recipe_;
  Inventory inventory_;
  std::map<const VersionDirective*, std::size_t> positions_;
};

/// One string for each URL of the source, which joins the URL with the digest, tag and commit that
/// it must give. The strings serve to compare sources.
std::vector<std::string> pinned_pairs(const Source& source) {
  const std::string pin =
      fmt::format("{} {} {}", source.digest(), source.text("tag"), source.text("commit"));
  std::vector<std::string> pairs;
  pairs.reserve(source.links.size());
  for (const Link& link : source.links) pairs.push_back(fmt::format("{} {}", pin, link.url));
  if (!source.problem.empty() || pairs.empty()) {
    // A source that could not be evaluated may change with any byte of its recipe. Unless it has a
    // checksum, its string therefore includes a hash of the whole recipe.
    const auto text = source.checksum != nullptr ? "" : source.recipe->file->text();
    pairs.push_back(
        fmt::format("{} {} {} {}", pin, source.recipe->name, source.label, stable_hash(text)));
  }
  return pairs;
}

}  // namespace

Inventory Inventory::of(const Recipe& recipe) { return SourceLister(recipe).list(); }

Inventory Inventory::of(const RecipeSet& recipes) {
  const std::vector<RecipeRef>& targets = recipes.targets;
  std::vector<Inventory> parts(targets.size());
  parallel_for(targets.size(), recipes.workspace.jobs(),
               [&](std::size_t i) { parts[i] = of(recipes.workspace.load(targets[i])); });

  Inventory all;
  std::size_t most = 0;
  for (const Inventory& part : parts) most += part.sources.size();
  all.sources.reserve(most);
  std::unordered_set<std::string> seen(most);
  // Take each recipe's own sources before inherited ones, so that a shared source is reported for
  // the package that declares it.
  for (const bool own : {true, false}) {
    for (Inventory& part : parts) {
      for (Source& source : part.sources) {
        if (source.recipe == nullptr || (source.place.file == source.recipe->file) != own) continue;
        const Place call = source.directive != nullptr ? source.directive->call : source.place;
        const Place value = source.digest().empty() ? call : source.checksum->text->locate();
        const std::string key =
            fmt::format("{} {} {} {} {}", fmt::ptr(call.file), call.span.begin, value.span.begin,
                        source.label, fmt::join(pinned_pairs(source), " "));
        if (seen.insert(key).second) all.sources.push_back(std::exchange(source, {}));
      }
    }
  }
  for (const Inventory& part : parts) {
    all.storage.insert(all.storage.end(), part.storage.begin(), part.storage.end());
  }
  if (recipes.before == nullptr) return all;
  const Inventory before = of(*recipes.before);
  std::unordered_set<std::string> known;
  for (const Source& source : before.sources) {
    for (std::string& pair : pinned_pairs(source)) known.insert(std::move(pair));
  }
  for (Source& source : all.sources) {
    const std::vector<std::string> pairs = pinned_pairs(source);
    source.selected = !std::all_of(pairs.begin(), pairs.end(),
                                   [&](const std::string& pair) { return known.contains(pair); });
    source.is_new = source.selected;
  }
  return all;
}

}  // namespace spacklint::fetch
