#include "trial/plan/goals.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "lint/base/strings.h"
#include "lint/recipe/sources.h"
#include "lint/source/path.h"
#include "trial/plan/demand.h"

namespace spacklint::trial {
namespace {

std::string arguments_of(const SourceDirective& directive) {
  std::vector<std::string> arguments;
  for (const Argument& argument : directive.arguments) {
    if (is_one_of(argument.name, {"preferred", "deprecated", "when"})) continue;
    const std::string_view value = argument.text != nullptr ? argument.text->value
                                   : argument.value         ? argument.value.text()
                                                            : "";
    arguments.push_back(fmt::format("{}={}", argument.name, value));
  }
  sort_unique(arguments);
  std::string text;
  for (const std::string& argument : arguments) text += argument + "\n";
  return text;
}

/// What each version fetches. The URL counts, so that an edit to the class's `url` is a change to
/// just those versions whose URL it alters.
std::map<VersionKey, std::string> sources_by_version(const Recipe& recipe, HostSet host) {
  std::map<VersionKey, std::string> sources;
  for (const VersionSource& source : find_sources(recipe).versions) {
    if ((source.hosts & host) == 0) continue;
    sources[source.directive->version.key()] =
        arguments_of(*source.directive) + (source.urls.empty() ? "" : source.urls.front().value);
  }
  return sources;
}

/// A directive that takes effect under a condition.
struct Conditional {
  const Directive* directive;
  std::string label;
  /// All else that makes it what it is.
  std::string detail;

  std::string signature() const {
    return fmt::format("{}\n{}\n{}", label, detail, directive->when.to_string());
  }
};

std::vector<Conditional> conditionals_of(const Recipe& recipe) {
  std::vector<Conditional> all;
  for (const DependencyDirective* dependency : recipe.dependencies) {
    if (dependency->implied) continue;
    all.push_back({dependency, fmt::format("depends_on {}", dependency->spec.text->value),
                   std::to_string(dependency->types)});
  }
  for (const PatchDirective* patch : recipe.patches) {
    if (!patch->dependency.empty()) continue;
    all.push_back({patch, fmt::format("patch {}", file_name(patch->location->value)),
                   std::string(patch->location->value) + arguments_of(*patch)});
  }
  for (const ResourceDirective* resource : recipe.resources) {
    const Text* name = resource->text("name");
    all.push_back({resource, name == nullptr ? "resource" : fmt::format("resource {}", name->value),
                   arguments_of(*resource)});
  }
  for (const ProvidesDirective* provides : recipe.provides) {
    all.push_back({provides, fmt::format("provides {}", provides->spec.text->value), ""});
  }
  for (const RequirementDirective* requirement : recipe.requirements) {
    std::string label = "requires";
    for (const SpecText& choice : requirement->alternatives) {
      label += fmt::format(" {}", choice.text->value);
    }
    all.push_back({requirement, label, requirement->exactly_one ? "one" : "any"});
  }
  return all;
}

std::string conflict_text(const ConflictDirective& conflict) {
  return std::string(
      trim(fmt::format("{} {}", conflict.spec.text->value, conflict.when.to_string())));
}

class GoalFinder {
 public:
  GoalFinder(const Recipe& recipe, const Recipe* before, HostSet host)
      : recipe_(recipe), before_(before), host_(host) {}

  std::vector<Goal> take() { return std::move(goals_); }

  void add_versions() {
    auto now = sources_by_version(recipe_, host_);
    std::map<VersionKey, std::string> then;
    if (before_ != nullptr) then = sources_by_version(*before_, host_);
    for (const VersionDirective* version : recipe_.versions_on(host_)) {
      const VersionKey& key = version->version.key();
      if (then.contains(key) && then[key] == now[key]) continue;
      goals_.push_back({"version " + version->version.text(), {"@=" + version->version.text()}});
    }
  }

  void add_variants() {
    std::set<std::string> known;
    if (before_ != nullptr) {
      for (const VariantDirective* variant : before_->variants) {
        known.insert(signature_of(*variant));
        for (const VariantValue& value : variant->values)
          known.insert(signature_of(*variant, value));
      }
    }
    for (const VariantDirective* variant : recipe_.variants) {
      if ((variant->hosts & host_) == 0) continue;
      const bool changed = !known.contains(signature_of(*variant));
      const std::string_view name = variant->name->value;
      const std::string_view usual = default_of(*variant);
      const bool is_boolean = variant->kind == VariantDirective::Kind::Boolean;
      // A base class's own choices, such as every GPU model, are not what the change is about.
      if (!recipe_.owns(*variant) && !(is_boolean && changed && before_ != nullptr)) continue;
      if (is_boolean) {
        if (changed) add_choice(*variant, fmt::format("{}{}", usual == "True" ? '~' : '+', name));
        continue;
      }
      // An open variant's default is all that is known to be valid.
      if (changed && !usual.empty()) {
        add_choice(*variant, variant_text(name, usual));
        // A default such as `cuda_arch=none` is there only to be overridden.
        goals_.back().optional = true;
      }
      for (const VariantValue& value : variant->values) {
        if (known.contains(signature_of(*variant, value))) continue;
        if (changed && value.text->value == usual) continue;
        add_choice(*variant, variant_text(name, value.text->value), value.when);
      }
    }
  }

  void add_conditions(const std::vector<std::string>& changed_paths) {
    std::set<std::string> known;
    if (before_ != nullptr) {
      for (const Conditional& old : conditionals_of(*before_)) known.insert(old.signature());
    }
    std::set<const Directive*> edited;
    for (const PatchDirective* patch : recipe_.patches) {
      const std::string path = join_path(parent_path(recipe_.file->path()), patch->location->value);
      if (std::ranges::binary_search(changed_paths, absolute_path(path))) edited.insert(patch);
    }
    for (const Conditional& conditional : conditionals_of(recipe_)) {
      const Directive& directive = *conditional.directive;
      if (!recipe_.owns(directive) || (directive.hosts & host_) == 0) continue;
      if (known.contains(conditional.signature()) && !edited.contains(&directive)) continue;
      goals_.push_back(goal_of(conditional.label, directive.when));
    }
  }

  /// A conflict that is added can only be avoided, but one that is lifted makes a promise.
  void add_lifted_conflicts() {
    if (before_ == nullptr) return;
    std::set<std::string> kept;
    for (const ConflictDirective* conflict : recipe_.conflicts)
      kept.insert(conflict_text(*conflict));
    for (const ConflictDirective* old : before_->conflicts) {
      if (!before_->owns(*old) || (old->hosts & host_) == 0) continue;
      if (kept.contains(conflict_text(*old))) continue;
      Goal goal = goal_of("", old->when);
      goal.label = "lifted conflict " + conflict_text(*old);
      goal.conditions.emplace_back(old->spec.text->value);
      goal.optional = true;
      goals_.push_back(std::move(goal));
    }
  }

 private:
  static std::string_view default_of(const VariantDirective& variant) {
    return variant.default_value == nullptr ? "" : variant.default_value->value;
  }
  static std::string signature_of(const VariantDirective& variant) {
    return fmt::format("{}\n{}\n{}\n{}", variant.name->value, default_of(variant),
                       static_cast<int>(variant.kind), variant.when.to_string());
  }
  static std::string signature_of(const VariantDirective& variant, const VariantValue& value) {
    return fmt::format("{}={}\n{}", variant.name->value, value.text->value, value.when.to_string());
  }

  void add_choice(const VariantDirective& variant, const std::string& choice,
                  const When& when = {}) {
    Goal goal = goal_of("", variant.when);
    goal.label = "variant " + choice;
    goal.conditions.push_back(choice);
    for (const SpecText& part : when.parts) goal.conditions.emplace_back(part.text->value);
    goals_.push_back(std::move(goal));
  }

  const Recipe& recipe_;
  const Recipe* before_;
  HostSet host_;
  std::vector<Goal> goals_;
};

}  // namespace

Goal goal_of(std::string label, const When& when) {
  if (!when.parts.empty()) label += " when " + when.to_string();
  Goal goal{.label = std::move(label), .unknown = when.partly_unknown};
  for (const SpecText& part : when.parts) goal.conditions.emplace_back(part.text->value);
  return goal;
}

std::vector<Goal> changed_goals(const Recipe& recipe, const Recipe* before, HostSet host,
                                const std::vector<std::string>& changed_paths) {
  GoalFinder finder(recipe, before, host);
  finder.add_versions();
  finder.add_variants();
  finder.add_conditions(changed_paths);
  finder.add_lifted_conflicts();
  return finder.take();
}

}  // namespace spacklint::trial
