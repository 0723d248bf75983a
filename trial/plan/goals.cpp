#include "trial/plan/goals.h"

#include <fmt/format.h>

#include <map>

#include "lint/base/strings.h"
#include "lint/facts/codec.h"
#include "lint/facts/diff.h"
#include "lint/recipe/sources.h"
#include "lint/source/path.h"
#include "trial/plan/demand.h"

namespace spacklint::trial {
namespace {

/// What each version fetches. The URL counts, so that an edit to the class's `url` is a change to
/// just those versions whose URL it alters.
std::map<VersionKey, std::string> sources_by_version(const Recipe& recipe, HostSet host) {
  std::map<VersionKey, std::string> sources;
  for (const VersionSource& source : find_sources(recipe).versions) {
    if ((source.hosts & host) == 0) continue;
    std::vector<Argument> fetching;
    std::ranges::copy_if(source.directive->arguments, std::back_inserter(fetching),
                         [](const Argument& each) {
                           return !is_one_of(each.name, {"preferred", "deprecated"});
                         });
    std::ranges::sort(fetching, {}, &Argument::name);
    VersionDirective bare{.name = source.directive->name};
    bare.arguments = fetching;
    sources[source.directive->version.key()] =
        meaning_of(&bare) + (source.urls.empty() ? "" : source.urls.front().value);
  }
  return sources;
}

std::string conflict_text(const ConflictDirective* conflict) {
  return std::string(
      trim(fmt::format("{} {}", conflict->spec.text->value, conflict->when.to_string())));
}

class GoalFinder {
 public:
  GoalFinder(const Recipe& recipe, const Recipe* before, HostSet host)
      : recipe_(recipe),
        before_(before),
        host_(host),
        diff_(before != nullptr ? static_cast<const PackageFacts&>(*before) : nothing_, recipe) {}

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
    for (const VariantDirective* variant : recipe_.variants) {
      if ((variant->hosts & host_) == 0 || !diff_.is_new(*variant)) continue;
      const std::string_view name = variant->name->value;
      const VariantDefinitions former =
          before_ != nullptr ? before_->definitions_of(name) : VariantDefinitions();
      // A variant counts as changed if its default, kind or condition is new. If it only gains
      // values, just those values need a trial.
      const bool changed = std::ranges::none_of(former, [&](const VariantDirective* was) {
        return default_of(*was) == default_of(*variant) && was->kind == variant->kind &&
               meaning_of(was->when) == meaning_of(variant->when);
      });
      const std::string_view usual = default_of(*variant);
      const bool is_boolean = variant->kind == VariantDirective::Kind::Boolean;
      // Skip the values of a variant that a base class declares, such as every GPU model, since the
      // change is not about them.
      if (!recipe_.owns(*variant) && !(is_boolean && changed && before_ != nullptr)) continue;
      if (is_boolean) {
        if (changed) add_choice(*variant, fmt::format("{}{}", usual == "True" ? '~' : '+', name));
        continue;
      }
      // Try the default too. For a variant that accepts unlisted values, it may be the only value
      // known to be valid.
      if (changed && !usual.empty()) {
        add_choice(*variant, variant_text(name, usual));
        // The goal is optional, since a default such as `cuda_arch=none` is there only to be
        // overridden.
        goals_.back().optional = true;
      }
      for (const VariantValue& value : variant->values) {
        if (is_listed(former, value)) continue;
        if (changed && value.text->value == usual) continue;
        add_choice(*variant, variant_text(name, value.text->value), value.when);
      }
    }
  }

  void add_conditions(const std::vector<std::string>& changed_paths) {
    const auto add = [&](const Directive& line, std::string label, bool is_edited = false) {
      if (recipe_.owns(line) && (line.hosts & host_) != 0 && (is_edited || diff_.is_new(line)))
        goals_.push_back(goal_of(std::move(label), line.when));
    };
    for (const DependencyDirective* line : recipe_.dependencies) {
      if (!line->implied) add(*line, fmt::format("depends_on {}", line->spec.text->value));
    }
    for (const PatchDirective* line : recipe_.patches) {
      const std::string path = join_path(parent_path(recipe_.file->path()), line->location->value);
      if (line->dependency.empty())
        add(*line, fmt::format("patch {}", file_name(line->location->value)),
            std::ranges::binary_search(changed_paths, absolute_path(path)));
    }
    for (const ResourceDirective* line : recipe_.resources) {
      const Text* name = line->text("name");
      add(*line, name == nullptr ? "resource" : fmt::format("resource {}", name->value));
    }
    for (const ProvidesDirective* line : recipe_.provides)
      add(*line, fmt::format("provides {}", line->spec.text->value));
    for (const RequirementDirective* line : recipe_.requirements) {
      std::string label = "requires";
      for (const SpecText& choice : line->alternatives)
        label.append(" ").append(choice.text->value);
      add(*line, std::move(label));
    }
  }

  /// Adds a goal for each conflict that the change removes, since that claims that the spec now
  /// works. An added conflict gives nothing to try.
  void add_lifted_conflicts() {
    for (const FactDiff::Line& line : diff_.removed()) {
      const auto* conflict = std::get_if<ConflictDirective*>(&line.directive);
      const ConflictDirective* old = conflict != nullptr ? *conflict : nullptr;
      if (old == nullptr || !before_->owns(*old) || (old->hosts & host_) == 0) continue;
      // A conflict whose message was edited is still there.
      if (std::ranges::count(recipe_.conflicts, conflict_text(old), conflict_text) > 0) continue;
      Goal goal = goal_of("", old->when);
      goal.label = "lifted conflict " + conflict_text(old);
      goal.conditions.emplace_back(old->spec.text->value);
      goal.optional = true;
      goals_.push_back(std::move(goal));
    }
  }

 private:
  static std::string_view default_of(const VariantDirective& variant) {
    return variant.default_value == nullptr ? "" : variant.default_value->value;
  }
  static bool is_listed(const VariantDefinitions& definitions, const VariantValue& value) {
    return std::ranges::any_of(definitions, [&](const VariantDirective* definition) {
      return std::ranges::any_of(definition->values, [&](const VariantValue& each) {
        return each.text->value == value.text->value &&
               meaning_of(each.when) == meaning_of(value.when);
      });
    });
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
  PackageFacts nothing_;
  FactDiff diff_;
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
