#include "lint/recipe/load/name_check.h"

#include <fmt/format.h>

#include "lint/api/table.h"
#include "lint/base/strings.h"
#include "lint/base/suggest.h"
#include "lint/python/nodes.h"
#include "lint/python/symbols.h"
#include "lint/recipe/load/exports.h"
#include "lint/recipe/load/import_moves.h"

namespace spacklint {
namespace {

using Effect = LoadFault::Effect;

class NameChecker {
 public:
  NameChecker(const Module& module, std::vector<LoadFault>& faults)
      : module_(module), stars_(module), faults_(faults) {}

  void check_free(const python::FreeName& free) {
    const Place place = module_.syntax()->place(*free.node);
    const std::string_view name = place.text();
    api::Releases working = stars_.releases_meant_to_give(name);
    const auto fails = [&](api::Releases giving) { return is_lacking(place, giving); };
    if (!fails(working)) return;
    Effect effect = Effect::StopsLoading;
    if (free.function != nullptr && !contains(module_.unset_reads(), place)) {
      effect = Effect::StopsMethod;
      working |= api::releases_with(api::kBuildGlobals, name) |
                 api::releases_with(api::kDependencyGlobals, name);
      if (!fails(working)) return;
    } else if (!contains(module_.unset_reads(), place) && home_of(name).empty()) {
      // The evaluator is not sure that this use is reached, so it may not stop the file from
      // loading.
      effect = Effect::Other;
    }
    reported_.push_back(name);
    LoadFault fault{.kind = LoadFault::Kind::Name,
                    .place = place,
                    .message = fmt::format("'{}' is not defined", name),
                    .working = working,
                    .effect = effect};
    if (offer_import(fault)) faults_.push_back(std::move(fault));
  }

  /// Reports a use of a name that the file does define, but only later or in a scope that is not
  /// visible from `place`.
  void check_early(Place place) {
    const std::string_view name = place.text();
    const api::Releases working =
        StarImports(module_, place.span.begin).releases_meant_to_give(name);
    if (!is_lacking(place, working) || name.starts_with("__") || contains(reported_, name)) return;
    reported_.push_back(name);
    faults_.push_back({.kind = LoadFault::Kind::Name,
                       .place = place,
                       .message = fmt::format("'{}' is not defined at this point", name),
                       .working = working});
  }

 private:
  /// Whether the target Spack lacks the name at `place`, given that the releases `giving` define
  /// it.
  bool is_lacking(Place place, api::Releases giving) const {
    api::Target target = module_.target();
    target.is_newer = target.is_newer && may_be_new_api(place);
    return target.failing(giving) != 0;
  }

  /// Whether a package API that is newer than all known ones may have added the name at `place`.
  /// Spack adds functions, which recipes call, and classes and constants, which start with a
  /// capital. A name is not new API if the file binds it, or if it looks like a typo of a known
  /// name.
  bool may_be_new_api(Place place) const {
    const python::SyntaxTree& tree = *module_.syntax();
    const std::string_view name = place.text();
    const std::string_view text = tree.file().text();
    const bool is_called = text.substr(place.span.end).starts_with('(') ||
                           text.substr(0, place.span.begin).ends_with('@');
    if (!is_called && !(name[0] >= 'A' && name[0] <= 'Z')) return false;
    Suggester suggester(name);
    for (const std::string_view constant : {"True", "False", "None"}) suggester.consider(constant);
    for (const api::Entry& entry : api::entries(api::kPackageStar)) suggester.consider(entry.name);
    const python::Node* function = python::function_around(tree, place.span);
    const auto own = python::names_bound_in(tree, function != nullptr ? *function : tree.root());
    for (const std::string_view other : own) suggester.consider(other);
    return !contains(own, name) && !(suggester.best() && suggester.best()->confident);
  }

  /// Adds help and a fix that import the missing name. Returns false if the import that an earlier
  /// fault proposes also fixes this one, which then need not be reported.
  bool offer_import(LoadFault& fault) {
    const std::string_view name = fault.place.text();
    if (module_.dialect() != Dialect::Current) return true;
    if (name == "spack" || name == "llnl") {
      fault.help = "import the module that is used";
      fault.fix = move_dotted_uses(module_);
      return true;
    }
    const std::string home = home_of(name);
    if (home.empty()) return true;
    std::string statement = fmt::format("from {} import {}", home, name);
    fault.help = "import it from " + home;
    if (home == "spack.package") {
      if (stars_.has(home)) {
        fault.help.clear();
        return true;
      }
      if (lacks_api_ && *lacks_api_ <= fault.effect) return false;
      const bool is_first = !lacks_api_;
      lacks_api_ = fault.effect;
      statement = "from spack.package import *";
      fault.help = "add " + statement;
      if (!is_first) return true;
    }
    // Only the first fault for a name gets the fix, as one import serves all scopes.
    if (is_only_for_spack_1(module_) && std::ranges::count(reported_, name) == 1)
      fault.fix = {add_import(module_, statement)};
    return true;
  }

  const Module& module_;
  StarImports stars_;
  std::vector<LoadFault>& faults_;
  std::vector<std::string_view> reported_;
  /// The effect of the last fault that called for `from spack.package import *`.
  std::optional<Effect> lacks_api_;
};

}  // namespace

void check_names(const Module& module, std::span<const python::FreeName> free_names,
                 std::vector<LoadFault>& faults) {
  NameChecker checker(module, faults);
  for (const python::FreeName& free : free_names) checker.check_free(free);
  for (const Place place : module.unset_reads()) checker.check_early(place);
}

}  // namespace spacklint
