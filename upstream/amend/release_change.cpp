#include "upstream/amend/release_change.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "lint/spec/compilers.h"
#include "upstream/amend/stated_floor.h"
#include "upstream/inspection/package_names.h"
#include "upstream/inspection/ranges.h"
#include "upstream/python/requirement.h"

namespace spacklint::upstream {
namespace {

constexpr std::string_view kDropped = "dropped ";

/// The needs of all configurations. Those of configurations with the same settings are listed only
/// once.
std::vector<const Need*> all_needs(const Inspection& inspection) {
  std::vector<const Need*> needs;
  std::set<const Metadata*> seen;
  for (const Build& build : inspection.builds) {
    for (const auto& [configuration, metadata] : build.configurations) {
      if (!seen.insert(metadata.get()).second) continue;
      for (const Need& need : metadata->needs) needs.push_back(&need);
    }
  }
  return needs;
}

bool is_same_thing(const Need& one, const Need& other) {
  return one.kind == other.kind && normal_name(one.name) == normal_name(other.name);
}

bool hangs_on_a_variant(const DependencyDirective* line) {
  return std::ranges::any_of(line->when.parts, [](const SpecText& part) {
    return part.spec() == nullptr || !part.spec()->variants.empty();
  });
}

class ReleaseComparison {
 public:
  ReleaseComparison(const Inspection& now, const Inspection* before)
      : now_(now),
        before_(before),
        recipe_(now.recipe),
        era_(recipe_, now.version.version),
        needs_(all_needs(now)),
        former_(before != nullptr ? all_needs(*before) : std::vector<const Need*>()) {}

  std::vector<Amendment> run() && {
    if (!recipe_.knows(kDependencies)) return {};
    for_each_want(
        now_, [](const Need&) { return true; },
        [&](const Want& want) {
          if (want.package.empty() || is_handled(want)) return;
          const bool has_line =
              !lines_on(now_, want.configuration, want.package, Truth::Maybe).empty();
          if (has_line ? has_other_bounds(want.need) && !is_only_for_wheels(want)
                       : is_unmet(now_, want) || is_new_and_indirect(want))
            add(want);
        });
    for (const RangeVerdict& verdict : compare_ranges(now_)) {
      if (verdict.kind != RangeVerdict::Kind::KeepsACap && !is_handled(verdict.want()))
        add(verdict.want(), verdict.kind == RangeVerdict::Kind::PinsTheFloor);
    }
    if (before_ != nullptr) {
      follow_uncertain_needs();
      follow_stated_floors();
      close_dropped();
    }
    close_applied_patches();
    return std::move(amendments_);
  }

 private:
  static std::string identity_of(const Want& want, std::string_view label) {
    return fmt::format("{}{};{};{};{}", want.package, want.need.bounds.as_spack_range(),
                       want.need.extra, condition_of_marker(want.need).value_or(want.need.marker),
                       label);
  }

  /// Whether an amendment already covers the want. One for the default configuration, with no
  /// marker, covers the other configurations too.
  bool is_handled(const Want& want) const {
    const Need plain{want.need.kind, want.need.name, {}, want.need.bounds};
    return handled_.contains(identity_of({want.configuration, plain, want.package}, "")) ||
           handled_.contains(identity_of(want, "")) ||
           handled_.contains(identity_of(want, want.configuration.label()));
  }

  std::vector<const Need*> former_forms(const Need& need) const {
    std::vector<const Need*> forms = former_;
    std::erase_if(forms, [&](const Need* each) {
      return !is_same_thing(*each, need) || each->extra != need.extra;
    });
    return forms;
  }

  bool has_other_bounds(const Need& need) const {
    const std::vector<const Need*> forms = former_forms(need);
    return before_ != nullptr && (need.bounds.binds() || !forms.empty()) &&
           std::ranges::none_of(
               forms, [&](const Need* each) { return each->bounds.ranges == need.bounds.ranges; });
  }

  /// Whether the need is new in this release and no direct dependency meets it. Such a need gets a
  /// line of its own, even if another dependency brings it in today.
  bool is_new_and_indirect(const Want& want) const {
    const auto meets_it = [&](const DependencyDirective* line) {
      return may_meet(line->name(), want.need, want.package, now_.index);
    };
    return before_ != nullptr && before_->has_project == Truth::Yes && !former_.empty() &&
           want.need.kind != Need::Kind::Tool && former_forms(want.need).empty() &&
           std::ranges::none_of(lines_in(now_, want.configuration), meets_it);
  }

  /// Whether the previous release had an upper bound on the need that this release raises or drops.
  /// A bound in the recipe that the previous release did not have was found by a maintainer, and
  /// stays.
  bool has_lifted_a_cap(const Need& need) const {
    const auto is_lifted = [&](const Need* former) {
      const Release* cap = former->bounds.cap();
      return cap != nullptr && std::ranges::all_of(needs_, [&](const Need* each) {
               return !is_same_thing(*each, need) || each->extra != need.extra ||
                      each->marker != need.marker ||
                      (each->bounds.is_exact &&
                       (each->bounds.cap() == nullptr || *each->bounds.cap() > *cap));
             });
    };
    return std::ranges::any_of(former_forms(need), is_lifted);
  }

  void keep(Amendment amendment, RecipeEditor& editor, bool is_made) {
    if (is_made && editor.edits.empty()) return;
    if (is_made)
      std::tie(amendment.edits, amendment.deeds) =
          std::pair(std::move(editor.edits), std::move(editor.deeds));
    amendments_.push_back(std::move(amendment));
  }

  void add(const Want& want, bool lifts_caps = false) {
    const Need& need = want.need;
    // Skip a lower bound on Python that allows 3.5. Every Python that Spack can build meets it, and
    // maintainers leave it out.
    if (want.package == "python" && need.bounds.ranges.size() == 1 &&
        need.bounds.allows(Numbers{3, 5}) && need.bounds.cap() == nullptr &&
        !has_lifted_a_cap(need))
      return;
    const bool is_for_all = need.kind == Need::Kind::Language &&
                            !recipe_.may_depend_on(want.package) &&
                            std::ranges::any_of(former_forms(need), &Need::is_certain);
    RecipeEditor editor(recipe_);
    const bool is_made =
        meet(editor, now_, want, {lifts_caps || has_lifted_a_cap(need), is_for_all});
    if (is_made && editor.edits.empty()) return;
    const std::string identity = identity_of(want, want.configuration.label());
    handled_.insert(identity);
    keep({identity,
          join_condition({need.is_certain ? "needs" : "takes", need.name, need.bounds.text,
                          need.marker.empty() ? "" : "if " + need.marker}),
          now_.locate(need.line),
          {},
          {},
          is_for_all},
         editor, is_made);
  }

  /// Whether the need has a marker on Python's version that holds for some release of Python which
  /// Spack declares and upstream allows.
  bool is_for_an_old_python(const Need& need) const {
    const PackageFacts* python = now_.index.facts("python");
    if (python == nullptr || !need.is_certain || !need.extra.empty() ||
        !contains(need.marker, "python"))
      return false;
    return std::ranges::any_of(releases_of(*python, Numbering::Python), [&](const auto& each) {
      return marker_holds(need.marker, each.second.numbers) == Truth::Yes &&
             std::ranges::all_of(needs_, [&](const Need* other) {
               return other->name != "python" || other->bounds.allows(each.second);
             });
    });
  }

  /// Handles a need that may be optional. Its bounds are followed if the recipe already depends on
  /// the package. Otherwise, a new need is usually only mentioned.
  void follow_uncertain_need(const Want& want) {
    const Need& need = want.need;
    const Lines lines = lines_on(now_, want.configuration, want.package, Truth::Yes);
    if (!recipe_.may_depend_on(want.package)) {
      if (!need.extra.empty() || std::ranges::any_of(former_, [&](const Need* each) {
            return is_same_thing(*each, need);
          }))
        return;
      if (is_for_an_old_python(need)) return add(want);
      if (!need.is_certain && need.kind == Need::Kind::Library && is_unmet(now_, want) &&
          handled_.insert(want.package).second)
        amendments_.push_back(
            {.identity = want.package,
             .reason =
                 fmt::format("may use {}, which the release before did not look for", want.package),
             .evidence = now_.locate(need.line),
             .is_optional = true});
      return;
    }
    const auto agrees = [&](const Need& other) {
      return !is_same_thing(other, need) ||
             (other.extra.empty() == need.extra.empty() &&
              (!other.bounds.binds() || other.bounds.ranges == need.bounds.ranges));
    };
    if (!lines.empty() && !is_only_for_wheels(want) && need.marker.empty() && need.bounds.binds() &&
        has_other_bounds(need) &&
        (need.extra.empty() || std::ranges::all_of(lines, hangs_on_a_variant)) &&
        std::ranges::all_of(want.metadata->needs, agrees))
      add(want);
  }

  void follow_uncertain_needs() {
    std::map<std::pair<Need::Kind, std::string_view>, std::string> packages;
    for (const Build& build : now_.builds) {
      for (const auto& [configuration, metadata] : build.configurations) {
        for (const Need& need : metadata->needs) {
          if (need.types == kTest || need.kind == Need::Kind::Language ||
              (need.is_certain && need.extra.empty() && need.marker.empty()))
            continue;
          const auto [entry, is_new] = packages.try_emplace({need.kind, need.name});
          if (is_new && !comes_with_the_system(need))
            entry->second = package_for(need, recipe_, now_.index);
          const Want want{*configuration, need, entry->second, metadata.get()};
          if (!want.package.empty() && want.package != recipe_.name && !is_handled(want))
            follow_uncertain_need(want);
        }
      }
    }
  }

  /// Raises the lower bounds that the build system's reader did not see, but that the text of
  /// upstream's files has raised since the previous release.
  void follow_stated_floors() {
    for (const Outline::Edge& edge : recipe_.edges) {
      const std::string package(edge.name);
      const auto is_bounded = [&](const Need* need) {
        return need->bounds.binds() && may_meet(package, *need, "", now_.index);
      };
      const auto configuration =
          std::ranges::find_if(now_.configurations, [&](const Configuration& each) {
            return !lines_on(now_, each, package, Truth::Yes).empty();
          });
      if (configuration == now_.configurations.end() || std::ranges::any_of(needs_, is_bounded))
        continue;
      const DependencyDirective& line = *lines_on(now_, *configuration, package, Truth::Yes)[0];
      const std::string_view versions = versions_text(line.spec);
      if (!recipe_.owns(line) || !contains(versions, ":")) continue;
      if (const auto need = find_raised_floor(package, versions.substr(0, versions.find(':')),
                                              before_->files, now_.files))
        add({*configuration, *need, package});
    }
  }

  /// Whether the need's name appears anywhere in the new release, in a file of the same sort (CMake
  /// or not) as the one that stated the need.
  bool is_mentioned(const Need& need) const {
    const auto is_cmake = [](std::string_view path) {
      return path.ends_with("CMakeLists.txt") || contains(path, ".cmake");
    };
    const std::string name = to_lower(need.name);
    return std::ranges::any_of(now_.files.below(""), [&](const std::string& path) {
      const std::string* text = now_.files.text(path);
      return text != nullptr && is_cmake(path) == is_cmake(need.line.path) &&
             contains(to_lower(*text), name);
    });
  }

  void close_dropped() {
    const bool is_complete =
        !now_.builds.empty() && std::ranges::all_of(now_.builds, [](const Build& each) {
          return each.first().is_complete;
        });
    if (now_.has_project != Truth::Yes) return;
    std::set<std::pair<Need::Kind, std::string_view>> seen;
    for (const Need* former : former_) {
      if (former->kind == Need::Kind::Language || former->types == kTest ||
          !seen.emplace(former->kind, former->name).second)
        continue;
      const std::string package = package_for(*former, recipe_, now_.index);
      const auto lines = recipe_.dependencies_on(package);
      if (lines.empty() || is_often_external(package)) continue;
      // If only an extra or the tests still need the package, that no longer justifies a dependency
      // line which has no variant in its condition.
      bool is_needed = false;
      bool is_listed = false;
      for (const Need* need : needs_) {
        if (!is_same_thing(*need, *former) && package_for(*need, recipe_, now_.index) != package)
          continue;
        is_listed = true;
        is_needed =
            is_needed || (need->extra.empty() && need->types != kTest) || !former->extra.empty();
      }
      if (is_needed || (!is_complete && (is_listed || is_mentioned(*former)))) continue;
      RecipeEditor editor(recipe_);
      bool is_made = true;
      for (const DependencyDirective* line : lines) {
        if (line->types != kTest && !(is_listed && hangs_on_a_variant(line)) &&
            is_carried_over(recipe_, *line, era_.first))
          is_made = editor.close(*line, era_) && is_made;
      }
      keep({fmt::format("{}{}", kDropped, package), "no longer asks for " + former->name,
            before_->locate(former->line)},
           editor, is_made);
    }
  }

  void close_applied_patches() {
    for (const PatchVerdict& verdict : now_.verdicts) {
      if (verdict.outcome.kind != PatchOutcome::Kind::AlreadyApplied) continue;
      RecipeEditor editor(recipe_);
      const std::string name(verdict.patch->location->value);
      // If the patch cannot be limited to the older versions, the rule patch-does-not-apply reports
      // it.
      if (editor.close(*verdict.patch, era_))
        keep({"patch " + name, "already holds the patch " + name, verdict.location}, editor, true);
    }
  }

  const Inspection& now_;
  const Inspection* before_;
  const Recipe& recipe_;
  const Era era_;
  const std::vector<const Need*> needs_;
  const std::vector<const Need*> former_;
  std::set<std::string> handled_;
  std::vector<Amendment> amendments_;
};

std::string_view without_equals(std::string_view versions) {
  return versions.substr(versions.starts_with('=') ? 1 : 0);
}

/// The version to which the line pins both the package and its dependency; empty if there is none.
std::string_view shared_pin(const DependencyDirective& line) {
  const std::string_view pin =
      line.spec.spec() != nullptr ? without_equals(versions_text(line.spec)) : "";
  const auto has_it = [&](const SpecText& part) {
    return part.spec() != nullptr && without_equals(versions_text(part)) == pin;
  };
  return Version::is_valid(pin) && std::ranges::any_of(line.when.parts, has_it) ? pin : "";
}

}  // namespace

std::vector<Amendment> continue_pins(const Recipe& recipe, const Version& version) {
  const Era era(recipe, version);
  std::vector<Amendment> amendments;
  for (const DependencyDirective* line : recipe.dependencies) {
    const VersionList covered = versions_where(line->when);
    if (era.previous == nullptr || !recipe.owns(*line) || shared_pin(*line).empty() ||
        !covered.contains(era.previous->version) || covered.contains(version))
      continue;
    const std::string pin =
        shared_pin(*line) == era.previous->version.text()
            ? version.text()
            : prefix_of(version, Version::parse(shared_pin(*line))->release().size());
    const auto is_pinned = [&](const DependencyDirective* other) {
      return shared_pin(*other) == pin;
    };
    if (std::ranges::any_of(recipe.dependencies_on(line->name()), is_pinned)) continue;
    RecipeEditor editor(recipe);
    editor.repeat_pin(*line, pin);
    amendments.push_back(
        {fmt::format("pin {} {}", line->spec.text->value, line->when.to_string()),
         fmt::format("should pin {} to {}, as the version before pins it to its own", line->name(),
                     pin),
         std::nullopt, std::move(editor.edits), std::move(editor.deeds)});
  }
  return amendments;
}

std::vector<Amendment> compare_releases(const Inspection& now, const Inspection* before) {
  return ReleaseComparison(now, before).run();
}

std::vector<Amendment> find_loose_ends(const Inspection& now, const std::vector<Amendment>& made) {
  const Recipe& recipe = now.recipe;
  const Era era(recipe, now.version.version);
  std::vector<Amendment> ends;
  if (era.previous == nullptr) return ends;
  const auto ends_before = [&](const auto& lines) {
    const auto covers = [](const Version& version) {
      return [&version](const Directive* line) {
        return versions_where(line->when).contains(version);
      };
    };
    return std::ranges::any_of(lines, covers(era.previous->version)) &&
           std::ranges::none_of(lines, covers(era.first));
  };
  const auto add = [&](const std::string& what) {
    ends.push_back(
        {what, fmt::format("does not have {}, which {} has", what, era.previous->version.text())});
  };
  const bool is_complete = !now.builds.empty() && now.builds[0].first().is_complete;
  for (const Outline::Edge& edge : recipe.edges) {
    const auto explains_it = [&](const Amendment& each) {
      return each.identity == fmt::format("{}{}", kDropped, edge.name) ||
             each.identity.starts_with(fmt::format("pin {}@", edge.name));
    };
    if (!is_complete && ends_before(edge.lines) && std::ranges::none_of(made, explains_it))
      add(fmt::format("the dependency on {}", edge.name));
  }
  std::map<std::string_view, std::vector<const Directive*>> resources;
  for (const ResourceDirective* each : recipe.resources) {
    if (const Text* name = each->text("name")) resources[name->value].push_back(each);
  }
  for (const auto& [name, lines] : resources) {
    if (ends_before(lines)) add(fmt::format("the resource {}", name));
  }
  return ends;
}

}  // namespace spacklint::upstream
