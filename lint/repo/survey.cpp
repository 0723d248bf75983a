#include "lint/repo/survey.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <vector>

#include "lint/base/strings.h"
#include "lint/repo/text_search.h"

namespace spacklint {
namespace {

/// Calls `visit` with the rest of the text after each occurrence of `marker`.
template <typename Visit>
void after_each(std::string_view text, std::string_view marker, Visit visit) {
  for (std::size_t at = 0; (at = search_file(text, marker, at)) != std::string_view::npos;)
    visit(text.substr(at += marker.size()));
}

/// Whether the recipe may add anything to a survey.
bool has_markers(std::string_view source) {
  bool has_one = false;
  for (const std::string_view marker : {"provides(", ".packages.", "from ..", "spack.pkg."})
    has_one = has_one || search_file(source, marker) != std::string_view::npos;
  after_each(has_one ? "" : source, "module", [&](std::string_view rest) {
    const auto next = std::ranges::find_if_not(rest, is_space);
    has_one = has_one || (next != rest.end() && (*next == '.' || *next == ',' || *next == '#'));
  });
  return has_one;
}

/// The names that the arguments at the start of `text` begin with; "" for one that is computed.
std::vector<std::string_view> provided_names_in(std::string_view text) {
  std::vector<std::string_view> names;
  for (text = trim(text); !text.starts_with("when") && !text.starts_with(')');
       text = trim(text.substr(1))) {
    if (text.starts_with('f')) text.remove_prefix(1);
    const bool quoted = text.starts_with('"') || text.starts_with('\'');
    const std::string_view name = quoted ? leading_name(text.substr(1)) : "";
    const std::size_t close = quoted ? text.find(text[0], 1) : std::string_view::npos;
    const bool whole = close != std::string_view::npos &&
                       !contains("{%", text.substr(name.size() + 1, 1)) && !name.ends_with('-');
    names.push_back(whole ? name : "");
    if (!whole) break;
    text = trim(text.substr(close + 1));
    if (!text.starts_with(',')) break;
  }
  return names;
}

/// The package that a module's name, with its underscores, stands for.
std::string package_of_module(std::string_view module) {
  return replace_all(module.substr(module.starts_with('_') ? 1 : 0), "_", "-");
}

}  // namespace

void Survey::add_recipe(const std::string& package, std::string_view source) {
  if (!has_markers(source)) return;
  const std::string text = bare_code(source);
  after_each(text, "provides(", [&](std::string_view rest) {
    for (const std::string_view name : provided_names_in(rest))
      providers[std::string(name)].insert(package);
  });
  const auto add_import = [&](std::string_view rest) {
    importers[package_of_module(leading_name(rest))].insert(package);
  };
  after_each(text, ".packages.", add_import);
  after_each(text, "from ..", add_import);
  after_each(text, "spack.pkg.", [&](std::string_view rest) {
    // The namespace may have several parts, and the package may follow `import`.
    for (rest = rest.substr(0, rest.find('\n')); !rest.empty();) {
      const std::size_t length = leading_name(rest).size();
      if (length > 0) add_import(rest);
      rest.remove_prefix(std::max<std::size_t>(length, 1));
    }
  });
  after_each(text, "module", [&](std::string_view rest) {
    if (rest.starts_with('.')) injected_globals.emplace(leading_name(rest.substr(1)));
    if (rest.starts_with(",\"") || rest.starts_with(",'"))
      injected_globals.emplace(leading_name(rest.substr(2)));
  });
}

void Survey::merge(const Survey& other) {
  for (const auto& [name, packages] : other.providers)
    providers[name].insert(packages.begin(), packages.end());
  for (const auto& [name, packages] : other.importers)
    importers[name].insert(packages.begin(), packages.end());
  injected_globals.insert(other.injected_globals.begin(), other.injected_globals.end());
}

std::string Survey::to_string() const {
  const auto& [providing, importing, injected] = *this;
  return fmt::format("{}{}{}", providing, importing, injected);
}

Survey::Packages Survey::with_importers(Packages packages) const {
  for (std::vector<std::string> waiting(packages.begin(), packages.end()); !waiting.empty();) {
    const auto found = importers.find(waiting.back());
    waiting.pop_back();
    if (found == importers.end()) continue;
    for (const std::string& importer : found->second) {
      if (packages.insert(importer).second) waiting.push_back(importer);
    }
  }
  return packages;
}

}  // namespace spacklint
