#include "lint/recipe/load/import_moves.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "lint/api/table.h"
#include "lint/base/strings.h"
#include "lint/python/nodes.h"
#include "lint/recipe/load/exports.h"

namespace spacklint {
namespace {

using python::Kind;
using python::Node;

std::string_view line_end_of(const SourceFile& file) {
  const std::size_t first = file.text().find('\n');
  return first != std::string_view::npos && file.text().substr(0, first).ends_with('\r') ? "\r\n"
                                                                                         : "\n";
}

bool covers_target(const Module& file, api::Releases releases) {
  return (file.target().releases & ~releases) == 0;
}

std::string new_name_of_recipe(const Module& importer, std::string_view module) {
  const std::string_view inner = module.substr(std::string_view("spack.pkg.").size());
  const std::size_t dot = inner.rfind('.');
  const ModuleFinder::Result* result = importer.result_of_import(module);
  const bool is_found = result != nullptr && result->outcome != ModuleFinder::Outcome::NoRepository;
  if (dot == std::string_view::npos ||
      (is_found ? result->package_api != 2 || result->outcome == ModuleFinder::Outcome::Missing
                : inner.substr(0, dot) != "builtin")) {
    return "";
  }
  std::string folder(inner.substr(dot + 1));
  if (folder.starts_with("num") && is_digit(folder[3])) folder.replace(0, 3, "_");
  return fmt::format("spack_repo.{}.packages.{}.package", inner.substr(0, dot), folder);
}

/// The module of the build system that defines `name`. Other build systems may import the name too,
/// so the module whose name matches it best is chosen.
std::string_view build_system_with(std::string_view name) {
  std::string_view best;
  std::size_t best_match = 0;
  for (const std::string_view owner : api::owners()) {
    if (!owner.starts_with(kBuildSystems) || contains(owner, "._") ||
        api::releases_with(owner, name) == 0) {
      continue;
    }
    const std::string stem = replace_all(owner.substr(owner.rfind('.') + 1), "_", "");
    const std::size_t match = contains(to_lower(name), stem) ? stem.size() : 0;
    if (best.empty() || match > best_match) std::tie(best, best_match) = std::pair(owner, match);
  }
  return best;
}

/// Whether `spack.package.tty` has every function that the file calls on the module `alias`.
bool public_tty_serves(const Module& file, std::string_view alias) {
  const python::SyntaxTree& tree = *file.syntax();
  return std::ranges::all_of(tree.nodes(), [&](const Node& node) {
    return node.kind != Kind::Attribute || tree.text(node[0]) != alias ||
           is_one_of(tree.text(node[1]), {"debug", "error", "info", "msg", "warn"});
  });
}

/// The module from which Spack 1.x can import what `from module import name` used to give. It is
/// empty if there is none.
std::string source_for(const Module& file, std::string_view module, std::string_view name,
                       std::string_view alias) {
  if (module.starts_with("llnl") &&
      covers_target(file, api::releases_with("spack.package", name)) &&
      (name == "tty" ? public_tty_serves(file, alias) : module.ends_with(".filesystem"))) {
    return "spack.package";
  }
  const std::string renamed = new_name_of(file, module);
  // A recipe's module is looked up under its old name, because the evaluator imported it so.
  const std::string_view asked =
      renamed.empty() || module.starts_with("spack.pkg.") ? module : renamed;
  const bool is_there = !renamed.empty() || covers_target(file, releases_with_module(file, module));
  if (is_there && covers_target(file, releases_with_export(file, asked, name)))
    return renamed.empty() ? std::string(module) : renamed;
  const bool was_there = api::releases_with(module, name) != 0;
  return was_there || module.starts_with(kBuildSystems) ? home_of(name) : "";
}

Replacements move_import_from(const Module& file, const Node& statement) {
  const python::SyntaxTree& tree = *file.syntax();
  const std::string_view module = tree.text(statement[0]);
  if (statement.back().kind == Kind::Wildcard) {
    const std::string renamed = module == "spack" ? "spack.package" : new_name_of(file, module);
    return renamed.empty() ? Replacements() : Replacements{{tree.place(statement[0]), renamed}};
  }
  std::map<std::string, std::vector<std::string_view>> by_source;
  for (const Node& item : statement.children().subspan(1)) {
    const bool has_alias = item.kind == Kind::As;
    const std::string source = source_for(file, module, tree.text(has_alias ? item[0] : item),
                                          tree.text(has_alias ? item[1] : item));
    if (source.empty()) return {};
    by_source[source].push_back(tree.text(item));
  }
  if (by_source.size() == 1) return {{tree.place(statement[0]), by_source.begin()->first}};
  const std::string_view indent =
      file.file().text({file.file().line_at(statement.span.begin).begin, statement.span.begin});
  if (contains(tree.text(statement), "#") || !trim(indent).empty()) return {};
  std::string lines;
  for (const auto& [source, names] : by_source) {
    if (!lines.empty()) lines.append(line_end_of(file.file())).append(indent);
    lines += fmt::format("from {} import {}", source, fmt::join(names, ", "));
  }
  return {{tree.place(statement), lines}};
}

/// How many of the leading `paths` of the dotted name are modules.
std::size_t count_modules(const Module& file, const DottedUse& use) {
  std::size_t count = 1;
  for (std::size_t i = 1; i < use.paths.size(); ++i) {
    const bool is_recipe =
        use.paths[1] == "spack.pkg" && (i <= 3 || file.result_of_import(use.paths[i]) != nullptr);
    if (is_recipe || api::releases_with(use.paths[i]) != 0) count = i + 1;
  }
  return count;
}

}  // namespace

std::optional<DottedUse> DottedUse::of(const python::SyntaxTree& tree, const Node& attribute) {
  DottedUse use{{&attribute}, {}};
  while (use.prefixes.back()->kind == Kind::Attribute)
    use.prefixes.push_back(&(*use.prefixes.back())[0]);
  if (use.prefixes.back()->kind != Kind::Name) return std::nullopt;
  std::ranges::reverse(use.prefixes);
  for (const Node* prefix : use.prefixes) {
    use.paths.push_back(use.paths.empty()
                            ? std::string(tree.text(*prefix))
                            : fmt::format("{}.{}", use.paths.back(), tree.text((*prefix)[1])));
  }
  return use;
}

std::string new_name_of(const Module& importer, std::string_view module) {
  if (module.starts_with("spack.pkg.")) return new_name_of_recipe(importer, module);
  constexpr std::pair<std::string_view, std::string_view> kMoves[] = {
      {"spack.build_systems", kBuildSystems},
      {"spack.pkgkit", "spack.package"},
      {"llnl", "spack.llnl"},
      {"archspec", "spack.vendor.archspec"},
      {"_vendoring", "spack.vendor"}};
  for (const auto& [from, to] : kMoves) {
    if (!is_in_package(module, from)) continue;
    std::string renamed = std::string(to).append(module.substr(from.size()));
    if (api::releases_with(renamed) != 0) return renamed;
  }
  return "";
}

std::string home_of(std::string_view name) {
  const auto has = [&](std::string_view module) {
    const auto entry = api::find(module, name, api::kNewestRelease);
    return entry && entry->kind != api::Kind::Module;
  };
  if (name == "Package") return fmt::format("{}.generic", kBuildSystems);
  if (has(api::kPackageStar)) return "spack.package";
  if (has(fmt::format("{}._package_api_v1", kBuildSystems)) || name.ends_with("Builder") ||
      name.ends_with("Package")) {
    return std::string(build_system_with(name));
  }
  // Any other name has a known module only if Spack 0.x gave it to every recipe.
  if (api::releases_with(api::kImplicitImport, name) == 0) return "";
  if (name == "Path") return "pathlib";
  if (name == "Union") return "typing";
  for (const std::string_view module : {"os", "spack.llnl.util.filesystem", "spack.directives",
                                        "spack.error", "spack.installer", "spack.package_base"}) {
    if (has(module)) return std::string(module);
  }
  return "";
}

bool is_only_for_spack_1(const Module& file) {
  return ((file.target().releases | file.target().tolerated) & api::kBefore1) == 0;
}

Replacements move_import(const Module& file, const Node& statement) {
  if (!is_only_for_spack_1(file)) return {};
  if (statement.kind == Kind::ImportFrom) return move_import_from(file, statement);
  const python::SyntaxTree& tree = *file.syntax();
  Replacements edits;
  for (const Node& item : statement.children()) {
    const std::string_view module = tree.text(item.kind == Kind::As ? item[0] : item);
    const std::string renamed = new_name_of(file, module);
    if (renamed.empty()) continue;
    if (item.kind != Kind::As) return move_dotted_uses(file);
    const std::string_view alias = tree.text(item[1]);
    if (module == "llnl.util.tty" && alias == "tty" && statement.size() == 1 &&
        public_tty_serves(file, alias)) {
      return {{tree.place(statement), "from spack.package import tty"}};
    }
    edits.push_back({tree.place(item[0]), renamed});
  }
  return edits;
}

Replacements move_dotted_uses(const Module& file) {
  if (!is_only_for_spack_1(file)) return {};
  const python::SyntaxTree& tree = *file.syntax();
  Replacements edits;
  std::set<std::string> imported;
  std::set<std::string> used;
  const auto rename = [&](const Node& node, std::string_view module) {
    std::string renamed = new_name_of(file, module);
    if (renamed.empty()) return std::string(module);
    edits.push_back({tree.place(node), renamed});
    return renamed;
  };
  tree.root().walk([&](const Node& node) {
    // Code that tries several modules already serves several releases.
    if (node.kind == Kind::Try) return false;
    for (const Node& item : node.children()) {
      if (node.kind == Kind::Import && item.kind != Kind::As && is_spacks_module(tree.text(item)))
        imported.insert(rename(item, tree.text(item)));
    }
    const auto use = node.kind == Kind::Attribute ? DottedUse::of(tree, node) : std::nullopt;
    if (use && is_spacks_module(use->paths[0])) {
      const std::size_t last = count_modules(file, *use) - 1;
      used.insert(rename(*use->prefixes[last], use->paths[last]));
    }
    return !use;
  });
  std::vector<std::string> statements;
  for (const std::string& module : used) {
    if (imported.contains(module)) continue;
    if (!covers_target(file, releases_with_module(file, module))) return {};
    statements.push_back("import " + module);
  }
  if (!statements.empty()) {
    edits.push_back(
        add_import(file, fmt::format("{}", fmt::join(statements, line_end_of(file.file())))));
  }
  return edits;
}

LoadFault::Replacement add_import(const Module& file, std::string_view statement) {
  const python::SyntaxTree& tree = *file.syntax();
  const auto statements = tree.root().children();
  const auto next = std::ranges::find_if(statements, [&](const Node& node) {
    const bool is_docstring = node.kind == Kind::Expression && python::is_string(node[0]);
    return !is_docstring && !(node.kind == Kind::ImportFrom && tree.text(node[0]) == "__future__");
  });
  const std::string_view line_end = line_end_of(file.file());
  std::string text = std::string(statement).append(line_end);
  if (next->kind != Kind::Import && next->kind != Kind::ImportFrom)
    text.append(line_end).append(line_end);
  return {{&file.file(), {next->span.begin, next->span.begin}}, text};
}

}  // namespace spacklint
