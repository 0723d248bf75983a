#include "lint/recipe/load/import_check.h"

#include <fmt/format.h>

#include <map>

#include "lint/api/table.h"
#include "lint/base/strings.h"
#include "lint/python/nodes.h"
#include "lint/recipe/load/exports.h"
#include "lint/recipe/load/import_moves.h"

namespace spacklint {
namespace {

using api::Releases;
using python::Kind;
using python::Node;
using Effect = LoadFault::Effect;

bool may_hold_statements(const Node& node) {
  return (node.kind < Kind::Name || node.kind == Kind::Other) && node.kind != Kind::Expression &&
         node.kind != Kind::Assign;
}

class ImportChecker {
 public:
  ImportChecker(const Module& module, std::span<const python::FreeName> free_names)
      : module_(module), tree_(*module.syntax()), free_names_(free_names) {}

  ImportCheck run() && {
    for (const python::FreeName& free : free_names_) {
      const std::string_view name = tree_.text(*free.node);
      if (name == "spack" || name == "llnl") aliases_.emplace(name, name);
    }
    visit(tree_.root(), Effect::StopsLoading, false);
    forget_reused_aliases();
    if (!aliases_.empty()) visit(tree_.root(), Effect::StopsLoading, true);
    return std::move(found_);
  }

 private:
  bool fails(Releases working) const { return module_.target().failing(working | spared_) != 0; }

  /// Whether the code below `node` may be meant for only some releases or systems.
  bool is_guard(const Node& node, Effect effect) const {
    if (node.kind == Kind::Try) return node[1].kind == Kind::Except;
    if (node.kind != Kind::If && node.kind != Kind::Conditional) return false;
    bool asks = effect == Effect::StopsLoading;
    node[node.kind == Kind::If ? 0 : 1].walk([&](const Node& part) {
      const std::string_view name = part.kind == Kind::Name ? tree_.text(part) : "";
      asks = asks || name.starts_with("spack") || is_one_of(name, {"hasattr", "sys", "platform"});
    });
    return asks;
  }

  void visit(const Node& node, Effect effect, bool at_uses) {
    if (node.kind == Kind::Import || node.kind == Kind::ImportFrom) {
      if (!at_uses) check_statement(node, effect);
    } else if (!at_uses || node.kind != Kind::Attribute || !check_use(node, effect)) {
      if (is_guard(node, effect)) {
        if (node.kind == Kind::Try && !at_uses) visit_handler(node, effect);
        return;
      }
      const bool is_function = node.kind == Kind::Function || node.kind == Kind::Lambda;
      for (const Node& child : node.children()) {
        if (!at_uses && !may_hold_statements(child)) continue;
        visit(child, is_function && &child == &node.back() ? Effect::StopsMethod : effect, at_uses);
      }
    }
  }

  bool catches_failed_import(const Node& clause) const {
    const auto is_named = [&](std::string_view type) {
      return python::names_exception(tree_, clause, type);
    };
    return clause.kind == Kind::Except &&
           (clause.size() == 1 ||
            std::ranges::any_of(
                std::array{"ImportError", "ModuleNotFoundError", "Exception", "BaseException"},
                is_named));
  }

  /// Returns the faults that stop `block`, if it runs in all but the `spared` releases. The faults
  /// have no fixes, because a person has to choose among the imports of a `try`.
  std::vector<LoadFault> faults_in(const Node& block, Effect effect, Releases spared) const {
    ImportChecker inner(module_, free_names_);
    inner.spared_ = spared;
    inner.visit(block, effect, false);
    std::vector<LoadFault>& faults = inner.found_.faults;
    std::erase_if(faults, [&](const LoadFault& fault) { return fault.effect != effect; });
    for (LoadFault& fault : faults) fault.fix.clear();
    return std::move(faults);
  }

  /// Checks the handler of a `try` whose import is sure to fail, because the handler's own imports
  /// then run unguarded. If the handler ends by raising, the first failure is reported instead.
  void visit_handler(const Node& attempt, Effect effect) {
    std::vector<LoadFault> faults = faults_in(attempt[0], effect, spared_);
    const auto clauses = attempt.children();
    const auto handler = std::ranges::find_if(
        clauses, [&](const Node& clause) { return catches_failed_import(clause); });
    if (faults.empty() || handler == clauses.end()) return;
    if (const Node& block = handler->back();
        block.size() == 0 || block.back().kind != Kind::Raise) {
      Releases working = api::kEveryRelease;
      for (const LoadFault& fault : faults) working &= fault.working;
      const Place first = faults.front().place;
      faults = faults_in(block, effect, working);
      for (LoadFault& fault : faults) {
        fault.related = first;
        fault.relation = "this import fails too, so the handler runs";
      }
    }
    std::ranges::move(faults, std::back_inserter(found_.faults));
  }

  LoadFault& add(const Node& node, Effect effect, Releases working, std::string message) {
    return found_.faults.emplace_back(LoadFault{.kind = LoadFault::Kind::Import,
                                                .place = tree_.place(node),
                                                .message = std::move(message),
                                                .working = working | spared_,
                                                .effect = effect});
  }

  void check_statement(const Node& statement, Effect effect) {
    const std::size_t earlier = found_.faults.size();
    if (statement.kind == Kind::ImportFrom) {
      if (check_module(statement[0], effect)) check_names(statement, effect);
    } else {
      for (const Node& item : statement.children()) {
        const bool has_alias = item.kind == Kind::As;
        const std::string_view name = tree_.text(has_alias ? item[0] : item);
        const std::string_view top = name.substr(0, name.find('.'));
        if (!check_module(has_alias ? item[0] : item, effect)) {
          failed_.push_back(name);
        } else if (is_spacks_module(name) || is_in_package(name, kBuildSystems)) {
          aliases_.emplace(has_alias ? tree_.text(item[1]) : top, has_alias ? name : top);
        }
      }
    }
    if (found_.faults.size() == earlier) return;
    const Replacements edits = move_import(module_, statement);
    for (LoadFault& fault : std::span(found_.faults).subspan(earlier)) fault.fix = edits;
  }

  std::string help_on_module(std::string_view name) const {
    const std::string renamed = new_name_of(module_, name);
    if (!renamed.empty()) return fmt::format("in Spack 1.x it is {}", renamed);
    if (api::releases_with(name) != 0) return "";
    return did_you_mean(suggest_module(name, module_.target().releases));
  }

  /// Checks the import of the module that `node` names, and returns whether the import succeeds.
  bool check_module(const Node& node, Effect effect) {
    const std::string_view name = tree_.text(node);
    const Releases working = releases_with_module(module_, name);
    if (fails(working)) {
      add(node, effect, working, fmt::format("there is no module {}", name)).help =
          help_on_module(name);
      return false;
    }
    if (is_repository_module(name)) {
      const ModuleFinder::Result* result = module_.result_of_import(name);
      if (result != nullptr && result->module != nullptr && effect == Effect::StopsLoading)
        found_.needed.push_back({result->module, tree_.place(node)});
    } else if (is_spacks_module(name)) {
      const Releases warning = api::releases_with(name, api::kDeprecated) |
                               api::releases_with(name.substr(0, name.find('.')), api::kDeprecated);
      if (warning != 0 && fails(working & ~warning)) {
        LoadFault& fault = add(node, Effect::Other, working & ~warning,
                               fmt::format("{} is deprecated, and will be removed", name));
        fault.kind = LoadFault::Kind::Deprecation;
        fault.help = "use what spack.package offers";
      }
    }
    return true;
  }

  void check_names(const Node& statement, Effect effect) {
    const std::string_view from = tree_.text(statement[0]);
    if (statement.back().kind == Kind::Wildcard) {
      if (from == "spack") check_old_star_import(statement);
      return;
    }
    const ModuleFinder::Result* result = module_.result_of_import(from);
    if (result != nullptr && result->outcome == ModuleFinder::Outcome::Cycle &&
        effect == Effect::StopsLoading &&
        (from.ends_with(".package") || from.starts_with("spack.pkg."))) {
      add(statement[0], effect, 0, fmt::format("the imports of {} lead round in a circle", from));
    }
    for (const Node& item : statement.children().subspan(1)) {
      const Node& node = item.kind == Kind::As ? item[0] : item;
      const std::string_view name = tree_.text(node);
      const Releases working = releases_with_export(module_, from, name);
      if (fails(working)) {
        add(node, effect, working, fmt::format("{} has no '{}'", from, name)).help =
            help_on_export(from, name);
      } else if (from != "spack.package" && is_spacks_module(from)) {
        std::string path = fmt::format("{}.{}", from, name);
        if (api::releases_with(path) != 0)
          aliases_.emplace(tree_.text(item.kind == Kind::As ? item[1] : item), std::move(path));
      }
    }
  }

  std::string help_on_export(std::string_view from, std::string_view name) const {
    const auto parts = split(from, '.');
    if (parts.size() > 2 && parts[parts.size() - 2] == "packages")
      return fmt::format("the recipe is the module {}.package", from);
    const std::string home = module_.dialect() == Dialect::Current ? home_of(name) : "";
    if (!home.empty() && home != from) return "import it from " + home;
    return did_you_mean(suggest_export(module_, from, name));
  }

  void check_old_star_import(const Node& statement) {
    const StarImports stars(module_);
    Releases working = api::kEveryRelease;
    Effect effect = Effect::StopsMethod;
    for (const python::FreeName& free : free_names_) {
      const std::string_view name = tree_.text(*free.node);
      const Releases lacking = stars.releases_meant_to_give(name) & ~stars.releases_giving(name);
      working &= ~lacking;
      if (lacking != 0 && free.function == nullptr) effect = Effect::StopsLoading;
    }
    if (fails(working)) {
      LoadFault& fault = add(
          statement, effect, working,
          "this import does not give the recipe `version`, `depends_on` and Spack's other names");
      fault.help = "write `from spack.package import *`";
      fault.identity = "this no longer imports the directives and functions";
    }
  }

  /// Drops each module alias that appears anywhere without an attribute, because the name may be
  /// rebound there.
  void forget_reused_aliases() {
    if (aliases_.empty()) return;
    tree_.root().walk([&](const Node& node) {
      if (node.kind == Kind::Name) aliases_.erase(tree_.text(node));
      if (node.kind == Kind::Attribute) return !DottedUse::of(tree_, node);
      return node.kind != Kind::Import && node.kind != Kind::ImportFrom;
    });
  }

  /// Checks a dotted use of one of Spack's modules. Returns whether `attribute` is a dotted name
  /// such as `a.b.c`, whose parts then need no visit.
  bool check_use(const Node& attribute, Effect effect) {
    auto use = DottedUse::of(tree_, attribute);
    const auto alias = use ? aliases_.find(use->paths[0]) : aliases_.end();
    if (alias == aliases_.end()) return use.has_value();
    for (std::string& path : use->paths) path.replace(0, alias->first.size(), alias->second);
    if (std::ranges::any_of(use->paths, [&](const auto& path) { return contains(failed_, path); }))
      return true;
    for (std::size_t i = 1; i < use->paths.size(); ++i) {
      const std::string& holder = use->paths[i - 1];
      const bool is_recipe = use->paths[1] == "spack.pkg" && i == 3;
      if (api::releases_with(holder) == 0 && !is_recipe) continue;
      const Node& member = (*use->prefixes[i])[1];
      const std::string_view name = tree_.text(member);
      const Releases working = is_recipe ? releases_with_module(module_, use->paths[i])
                                         : releases_with_export(module_, holder, name);
      if (!fails(working)) continue;
      if (tree_.attribute_writes().assigns(name)) break;
      LoadFault& fault = add(member, effect, working, fmt::format("{} has no '{}'", holder, name));
      const bool has_moved = !new_name_of(module_, use->paths[i]).empty();
      fault.help = has_moved ? help_on_module(use->paths[i]) : help_on_export(holder, name);
      if (has_moved) fault.fix = move_dotted_uses(module_);
      break;
    }
    return true;
  }

  const Module& module_;
  const python::SyntaxTree& tree_;
  std::span<const python::FreeName> free_names_;
  /// The file's names that are bound to modules of the API table, each with the module's full name.
  std::map<std::string_view, std::string> aliases_;
  /// The modules whose `import` statements fail. Their uses are not reported again.
  std::vector<std::string_view> failed_;
  /// The releases in which the code being checked does not run.
  Releases spared_ = 0;
  ImportCheck found_;
};

}  // namespace

ImportCheck check_imports(const Module& module, std::span<const python::FreeName> free_names) {
  return ImportChecker(module, free_names).run();
}

}  // namespace spacklint
