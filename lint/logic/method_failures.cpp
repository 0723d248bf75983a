#include "lint/logic/method_failures.h"

#include <algorithm>
#include <map>

#include "lint/base/strings.h"
#include "lint/logic/configuration_search.h"
#include "lint/methods/guards.h"

#include "lint/recipe/module.h"
#include "lint/repo/usual_dependencies.h"
#include "lint/spec/compilers.h"

namespace spacklint {
namespace {

/// Whether the code of a recipe, or of a class above it, may set the global `name` for dependents.
bool may_inject(const Outline* package, std::string_view name) {
  return package == nullptr || package->problem || package->exports.dependent_globals.has(name);
}

class FailureFinder {
 public:
  FailureFinder(const RecipeView& view, const MethodUses& methods, DependencyClosure& closure)
      : view_(view), recipe_(view.recipe), methods_(methods), closure_(closure) {}

  MethodFailures run() {
    collect();
    // Most candidates are ruled out by the recipe's own directives, so filter by those before any
    // other recipe is loaded.
    keep_possible(false);
    std::erase_if(result_.all,
                  [&](MethodFailure& failure) { return !add_remedies_from_others(failure); });
    // The remedies found in other recipes rule out many more candidates. Filtering cheaply again
    // often avoids encoding every dependency.
    if (has_more_remedies_) keep_possible(false);
    keep_possible(true);
    return std::move(result_);
  }

 private:
  template <typename Matches>
  std::vector<const Directive*> dependencies_that(Matches matches) const {
    std::vector<const Directive*> found;
    for (const DependencyDirective* dependency : recipe_.dependencies) {
      if (matches(*dependency)) found.push_back(dependency);
    }
    return found;
  }

  bool names_the_only_build_system(std::string_view condition) const {
    constexpr std::string_view kKey = "build_system=";
    if (!condition.starts_with(kKey)) return false;
    const auto definitions = recipe_.definitions_of("build_system");
    // Only the last definition matters, because it overrides the earlier ones wherever it applies.
    const VariantDirective* last = definitions.empty() ? nullptr : definitions.back();
    return last != nullptr && last->when.always() && last->hosts == kEveryHost && !last->open &&
           last->values.size() == 1 && last->values[0].text->value == condition.substr(kKey.size());
  }

  /// Whether the remedy has no condition, or one that always holds at the place.
  bool plainly_applies(const Directive& remedy, const Reach& reach) const {
    return std::ranges::all_of(remedy.when.parts, [&](const SpecText& part) {
      return is_always_under(methods_, reach.guard, part.text->value) ||
             names_the_only_build_system(part.text->value);
    });
  }

  void consider(MethodFailure failure) {
    const Reach& reach = failure.reach;
    if (reach.caught || reach.entry->caller == MethodEntry::Caller::Recipe ||
        failure.place.file != recipe_.file ||
        std::ranges::any_of(failure.remedies, [&](const Directive* remedy) {
          return plainly_applies(*remedy, reach);
        })) {
      return;
    }
    result_.all.push_back(std::move(failure));
  }

  void consider_use(const SpecUse& use) {
    if (use.kind == SpecUse::Kind::Lookup && recipe_.knows(kDependencies)) {
      const auto remedies = recipe_.dependencies_on(use.text->value);
      consider({&use, use.site, use.reach(), {remedies.begin(), remedies.end()}});
    } else if (use.kind == SpecUse::Kind::Variant && !use.is_by_helper &&
               recipe_.knows(kVariants)) {
      const auto definitions = recipe_.definitions_of(use.variant->value);
      if (!definitions.empty())
        consider({&use, use.site, use.reach(), {definitions.begin(), definitions.end()}});
    }
  }

  void consider_need(const BuildNeed& need) {
    const std::string_view language = language_of(need);
    const std::string_view usual = !language.empty()     ? language
                                   : need.name == "make" ? "gmake"
                                                         : need.name;
    const auto named = recipe_.dependencies_on(usual);
    consider({&need, need.place, need.reach,
              !usual.empty() ? std::vector<const Directive*>(named.begin(), named.end())
                             : dependencies_that([](const DependencyDirective& dependency) {
                                 return is_language(dependency.name()) ||
                                        is_gpu_language(dependency.name());
                               })});
  }

  void collect() {
    for (const SpecUse& use : methods_.uses) {
      if (use.receiver.is_own()) consider_use(use);
    }
    for (const BuildNeed& need : methods_.needs) {
      if (recipe_.knows(kDependencies)) consider_need(need);
    }
    for (const MethodFault& fault : methods_.faults) {
      if (fault.raise.cause == python::Raise::Cause::Unbound ||
          fault.raise.cause == python::Raise::Cause::Data)
        consider({&fault, fault.raise.place, fault.reach});
    }
    for (const MethodMistake& mistake : methods_.mistakes) {
      if (mistake.mistake.cause == python::Mistake::Cause::NoResult)
        consider({&mistake, mistake.mistake.place, mistake.reach});
    }
  }

  bool is_required(std::string_view name) const {
    return std::ranges::any_of(recipe_.requirements, [&](const RequirementDirective* requirement) {
      return std::ranges::any_of(requirement->alternatives, [&](const SpecText& alternative) {
        return alternative.spec() != nullptr &&
               std::ranges::any_of(alternative.spec()->dependencies,
                                   [&](const Spec& node) { return node.name == name; });
      });
    });
  }

  /// Adds to the failure's remedies the dependencies whose own recipes would prevent it. Returns
  /// false if the failure should be dropped, because it cannot happen or cannot be judged here.
  bool add_remedies_from_others(MethodFailure& failure) {
    std::vector<const Directive*> more;
    if (const auto* use = failure.as<SpecUse>();
        use != nullptr && use->kind == SpecUse::Kind::Lookup) {
      const std::string_view name = use->text->value;
      if (is_injected(name) || is_required(name) || contains(recipe_.provided_names(), name) ||
          (!use->is_implied && !closure_.may_hold(recipe_, name)))
        return false;
      UsualDependencies& usual = usual_.try_emplace(name, view_, name).first->second;
      const auto settles = [&](const DependencyDirective* dependency) {
        return plainly_applies(*dependency, failure.reach) && usual.brings(*dependency);
      };
      const bool is_settled = std::ranges::any_of(recipe_.dependencies, settles);
      if (!is_settled) {
        const auto [entry, is_new] = bringers_.try_emplace(name);
        if (is_new) {
          entry->second = dependencies_that(
              [&](const DependencyDirective& dependency) { return usual.brings(dependency); });
        }
        more = entry->second;
      }
      result_.ran_out = result_.ran_out || usual.ran_out();
      if (is_settled) return false;
    } else if (const auto* need = failure.as<BuildNeed>(); need != nullptr &&
                                                           need->kind == BuildNeed::Kind::Global &&
                                                           language_of(*need).empty()) {
      more = dependencies_that([&](const DependencyDirective& dependency) {
        return gives_global(dependency.name(), need->name);
      });
      // A global that no package sets is simply an undefined name, which another rule reports.
      if (more.empty() && !is_one_of(need->name, {"make", "gmake", "ninja"}) &&
          !view_.index.injects_global(need->name))
        return false;
    }
    std::vector<const Directive*> own = failure.remedies;
    std::ranges::sort(own);
    std::ranges::copy_if(more, std::back_inserter(failure.remedies), [&](const Directive* remedy) {
      return !std::ranges::binary_search(own, remedy);
    });
    has_more_remedies_ = has_more_remedies_ || failure.remedies.size() > own.size();
    return true;
  }

  bool gives_global(std::string_view package, std::string_view name) {
    const auto [entry, is_new] = globals_.try_emplace({package, name}, false);
    if (!is_new) return entry->second;
    const Outline* recipe = view_.outline_of(package);
    if ((recipe != nullptr && !recipe->is_virtual) || !view_.index.is_complete())
      return entry->second = may_inject(recipe, name);
    return entry->second = !is_language(package) &&
                           std::ranges::any_of(
                               view_.index.providers(package), [&](const std::string& provider) {
                                 return may_inject(view_.outline_of(provider), name);
                               });
  }

  /// The variants that the conditions of the failure's remedies name. They are shown in the example
  /// configuration, because they explain the failure.
  static std::set<std::string_view> variants_behind(const MethodFailure& failure) {
    std::set<std::string_view> names;
    for (const Directive* remedy : failure.remedies) {
      for (const SpecText& part : remedy->when.parts) {
        if (part.spec() == nullptr) continue;
        for (const VariantConstraint& variant : part.spec()->variants) names.insert(variant.name);
      }
    }
    return names;
  }

  void keep_possible(bool is_final) {
    using Depth = solve::Neighbourhood::Depth;
    if (result_.all.empty()) return;
    ConfigurationSearch search(recipe_, view_.index, methods_,
                               is_final ? Depth::DirectInFull : Depth::Alone);
    std::vector<solve::Conjunction> goals;
    for (const MethodFailure& failure : result_.all) {
      solve::Conjunction& goal =
          goals.emplace_back(solve::Conjunction{search.surely_reaches(failure.reach)});
      if (goal[0] == -solve::kTrue) continue;
      for (const Directive* remedy : failure.remedies) goal.push_back(-search.may_apply(*remedy));
    }
    const auto is_open = [](const solve::Conjunction& goal) {
      return !contains(goal, -solve::kTrue);
    };
    if (std::ranges::none_of(goals, is_open)) return result_.all.clear();
    search.finish();
    std::vector<MethodFailure> kept;
    std::set<Span> settled;
    for (std::size_t i = 0; i < goals.size(); ++i) {
      MethodFailure& failure = result_.all[i];
      if (!is_final ? !search.is_possible(goals[i]) : settled.contains(failure.place.span))
        continue;
      if (is_final) {
        const auto configuration = search.find(goals[i], variants_behind(failure));
        if (!configuration) continue;
        failure.configuration = *configuration;
        settled.insert(failure.place.span);
      }
      kept.push_back(std::move(failure));
    }
    result_.all = std::move(kept);
    result_.ran_out = result_.ran_out || search.ran_out();
  }

  const RecipeView& view_;
  const Recipe& recipe_;
  const MethodUses& methods_;
  DependencyClosure& closure_;
  std::map<std::string_view, UsualDependencies> usual_;
  /// For each package name, the recipe's `depends_on` directives that usually bring that package
  /// into the graph.
  std::map<std::string_view, std::vector<const Directive*>> bringers_;
  std::map<std::pair<std::string_view, std::string_view>, bool> globals_;
  bool has_more_remedies_ = false;
  MethodFailures result_;
};

}  // namespace

std::string_view language_of(const BuildNeed& need) {
  if (need.kind == BuildNeed::Kind::Language) return need.name;
  if (need.name == "spack_cc") return "c";
  if (need.name == "spack_cxx") return "cxx";
  return need.name == "spack_fc" || need.name == "spack_f77" ? "fortran" : "";
}

MethodFailures find_method_failures(const RecipeView& view, const MethodUses& methods,
                                    DependencyClosure& closure) {
  // A package that is only used as an external is not checked: it is never built, and its
  // dependencies come from the configuration.
  if (view.recipe.versions.empty() || view.recipe.is_external_only()) return {};
  return FailureFinder(view, methods, closure).run();
}

}  // namespace spacklint
