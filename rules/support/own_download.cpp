#include "rules/support/own_download.h"

#include "lint/base/strings.h"
#include "lint/methods/standard_classes.h"
#include "lint/python/attribute_writes.h"
#include "lint/recipe/module.h"

namespace spacklint {
namespace {

using python::Kind;

/// Whether the file has a line such as `self.versions[v]["sha256"] = digest`.
bool edits_declared_digest(const python::SyntaxTree& tree) {
  for (const python::Node& assignment : tree.nodes_of(Kind::Assign)) {
    const python::Node& target = assignment[0];
    if (target.kind != Kind::Subscript || target.size() != 2) continue;
    const std::string_view key = tree.text(target[1]);
    if (key.size() > 2 && is_one_of(key.substr(1, key.size() - 2), {"sha256", "checksum", "md5"}))
      return true;
  }
  return false;
}

}  // namespace

bool defines(const Recipe& recipe, std::string_view member) {
  const python::Class* definer = recipe.evaluated->any().find(member).definer;
  return definer != nullptr && !is_standard(*definer);
}

bool fetches_by_itself(const Recipe& recipe) {
  return std::ranges::any_of(std::array{"fetcher", "stage", "do_fetch", "do_stage"},
                             [&](std::string_view member) { return defines(recipe, member); });
}

bool replaces_digest(const Recipe& recipe) {
  return std::ranges::any_of(recipe.evaluated->lineage(), [](const EvaluatedClass* part) {
    const python::SyntaxTree* tree = part->module->syntax();
    if (tree == nullptr || is_standard_file(part->module->file())) return false;
    const auto assigns = [&](std::string_view name) {
      return tree->attribute_writes().assigns(name);
    };
    return std::ranges::any_of(std::array{"digest", "fetcher", "_fetcher", "default_fetcher"},
                               assigns) ||
           edits_declared_digest(*tree);
  });
}

}  // namespace spacklint
