#include "lint/review/change.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/edit/era.h"
#include "lint/facts/condition.h"
#include "lint/facts/diff.h"
#include "lint/python/nodes.h"
#include "lint/recipe/module.h"
#include "lint/recipe/sources.h"
#include "lint/review/definitions.h"
#include "lint/source/path.h"

namespace spacklint::review {
namespace {

using Line = FactDiff::Line;
using Versions = std::vector<const VersionDirective*>;

std::string phrase_for(const DependencyDirective& line) {
  std::vector<std::string_view> types;
  for (const auto& [bit, name] :
       {std::pair(kBuild, "build"), {kLink, "link"}, {kRun, "run"}, {kTest, "test"}}) {
    if ((line.types & bit) != 0) types.emplace_back(name);
  }
  return fmt::format("the dependency on {} ({})", line.spec.text->value, fmt::join(types, ", "));
}
std::string phrase_for(const ConflictDirective& line) {
  return fmt::format("the conflict with {}", line.spec.text->value);
}
std::string phrase_for(const ProvidesDirective& line) {
  return fmt::format("the virtual {}", line.spec.text->value);
}
std::string phrase_for(const PatchDirective& line) {
  return fmt::format("the patch {}", line.location->value);
}
std::string phrase_for(const VariantDirective& line) {
  return fmt::format("the variant {}", line.name->value);
}
std::string phrase_for(const VersionDirective& line) { return "version " + line.version.text(); }
std::string phrase_for(const ResourceDirective& line) {
  return fmt::format("the resource {}",
                     line.text("name") != nullptr ? line.text("name")->value : "without a name");
}
std::string phrase_for(const RequirementDirective& line) {
  std::vector<std::string_view> specs;
  specs.reserve(line.alternatives.size());
  for (const SpecText& each : line.alternatives) specs.push_back(each.text->value);
  return fmt::format("the requirement of {}", fmt::join(specs, " or "));
}
std::string phrase_for(const OtherDirective& line) {
  return line.license != nullptr ? fmt::format("the licence {}", line.license->value)
                                 : fmt::format("a {}()", line.name);
}

std::string phrase_for(const Line& line) {
  const std::string thing =
      std::visit([](const auto* each) { return phrase_for(*each); }, line.directive);
  return line.common().when.parts.empty()
             ? thing
             : fmt::format("{} when {}", thing, line.common().when.to_string());
}

std::string_view kind_of(const Line& line) {
  // The names are in the order of the alternatives of `AnyDirective`.
  constexpr std::array<std::string_view, std::variant_size_v<AnyDirective>> kKinds = {
      "version", "variant", "dependency", "conflict", "requirement",
      "virtual", "patch",   "resource",   "other"};
  return kKinds[line.directive.index()];
}

bool is_implied_in(const Recipe& recipe, const Line& line) {
  const auto is_among = [](const auto* directive, const auto& others) {
    return directive != nullptr && std::ranges::any_of(others, [&](const auto* other) {
             return implies(*other, **directive);
           });
  };
  return is_among(std::get_if<DependencyDirective*>(&line.directive), recipe.dependencies) ||
         is_among(std::get_if<ConflictDirective*>(&line.directive), recipe.conflicts);
}

/// The recipe's versions without duplicates, the highest first.
Versions distinct_versions(const Recipe& recipe) {
  Versions all = recipe.versions;
  std::ranges::stable_sort(all, std::greater(),
                           [](const VersionDirective* each) { return each->version.identity(); });
  const auto repeats = std::ranges::unique(
      all, {}, [](const VersionDirective* each) { return each->version.identity(); });
  all.erase(repeats.begin(), repeats.end());
  return all;
}

const VersionDirective* same_among(const Versions& versions, const VersionDirective& version) {
  const auto found =
      std::ranges::find(versions, version.version.identity(),
                        [](const VersionDirective* each) { return each->version.identity(); });
  return found != versions.end() ? *found : nullptr;
}

/// For each version, the values that say where it is fetched from, on all hosts. They are keyed by
/// a name such as "URL", "digest" or "tag".
std::map<std::string, std::map<std::string, std::set<std::string>>> origins_in(
    const Recipe& recipe) {
  std::map<std::string, std::map<std::string, std::set<std::string>>> all;
  for (const VersionSource& source : find_sources(recipe).versions) {
    auto& origin = all[source.directive->version.text()];
    if (!source.urls.empty()) origin["URL"].insert(source.urls[0].value);
    if (source.checksum != nullptr && source.checksum->text != nullptr)
      origin["digest"].emplace(source.checksum->text->value);
    for (const Argument& given : source.directive->arguments) {
      if (&given == source.checksum ||
          is_one_of(given.name, {"url", "git", "deprecated", "preferred"}))
        continue;
      origin[std::string(given.name)].emplace(given.text != nullptr ? given.text->value
                                              : !given.truth        ? "a computed value"
                                              : *given.truth        ? "True"
                                                                    : "False");
    }
  }
  return all;
}

class RecipeComparison {
 public:
  RecipeComparison(const RecipeView& before, const RecipeView& after)
      : before_(before),
        after_(after),
        was_(before.recipe),
        is_(after.recipe),
        diff_(was_, is_),
        old_versions_(distinct_versions(was_)),
        versions_(distinct_versions(is_)) {}

  std::vector<Change> run(std::span<const std::string> changed_paths) && {
    if (was_.problem || is_.problem) {
      add("not-compared",
          fmt::format("could not be compared, because the {} recipe cannot be read: {}",
                      is_.problem ? "new" : "old", (is_.problem ? is_ : was_).problem->message),
          is_.problem ? is_.problem->place : is_.class_name, {}, true);
      return std::move(changes_);
    }
    if (is_.obstacle && !was_.obstacle)
      add("unloadable", "can no longer be loaded: " + is_.obstacle->message, is_.obstacle->place,
          {}, true);
    if (was_.class_name.text() != is_.class_name.text())
      add("code",
          fmt::format("the class {} is now named {}", was_.class_name.text(),
                      is_.class_name.text()),
          is_.class_name, {}, true);
    compare_versions();
    compare_origins();
    compare_lines();
    compare_patch_files();
    compare_other_files(changed_paths);
    compare_code();
    if ((was_.unknown | is_.unknown) != 0 &&
        shape_of(*was_.syntax, was_.syntax->root()) != shape_of(*is_.syntax, is_.syntax->root()))
      add("not-compared", "is only partly understood, so more may have changed", is_.class_name, {},
          true);
    return std::move(changes_);
  }

 private:
  void add(std::string kind, std::string message, Place place, const Versions& versions,
           bool needs_a_look) {
    Change& change = changes_.emplace_back(Change{is_.name,
                                                  std::move(kind),
                                                  std::move(message),
                                                  place && place.file->path().starts_with('/')
                                                      ? Location::of(place)
                                                      : Location::of_path(is_.file->path()),
                                                  {},
                                                  needs_a_look});
    for (const VersionDirective* each : versions) change.versions.push_back(each->version.text());
  }

  void compare_versions() {
    for (const VersionDirective* version : versions_) {
      const VersionDirective* old = same_among(old_versions_, *version);
      const bool is_deprecated = version->is_set("deprecated");
      if (old == nullptr) {
        add("version-added", "adds " + phrase_for(*version), version->name->locate(), {version},
            false);
      } else if (old->is_set("deprecated") != is_deprecated) {
        add("deprecation",
            fmt::format("{} {}", is_deprecated ? "deprecates" : "no longer deprecates",
                        phrase_for(*version)),
            version->site, {version}, false);
      }
    }
    for (const VersionDirective* old : old_versions_) {
      const bool is_sudden = !old->is_set("deprecated");
      if (same_among(versions_, *old) == nullptr)
        add("version-removed",
            fmt::format("removes {}{}", phrase_for(*old),
                        is_sudden ? ", which was not deprecated" : ""),
            old->name->locate(), {old}, is_sudden);
    }
    const VersionDirective* was = was_.preferred_version();
    const VersionDirective* is = is_.preferred_version();
    if (was != nullptr && is != nullptr && was->version != is->version)
      add("default-version",
          fmt::format("makes {} the default version, in place of {}", is->version.text(),
                      was->version.text()),
          is->name->locate(), {is}, true);
  }

  void compare_origins() {
    auto before = origins_in(was_);
    auto after = origins_in(is_);
    Versions moved;
    std::string example;
    for (const VersionDirective* version : versions_) {
      const VersionDirective* old = same_among(old_versions_, *version);
      if (old == nullptr) continue;
      auto& was = before[old->version.text()];
      auto& is = after[version->version.text()];
      for (const auto& [name, values] : was) is[name];
      for (const auto& [name, values] : is) {
        if (values == was[name]) continue;
        const auto listed = [](const std::set<std::string>& some) {
          return some.empty() ? "none" : fmt::format("{}", fmt::join(some, ", "));
        };
        const std::string from_to = fmt::format("from {} to {}", listed(was[name]), listed(values));
        // Changed URLs are collected into one report, since one edit often changes the URLs of many
        // versions.
        if (name != "URL") {
          add("source", fmt::format("changes the {} of {} {}", name, phrase_for(*version), from_to),
              version->site, {version}, true);
        } else if (moved.push_back(version); moved.size() == 1) {
          example = from_to;
        }
      }
    }
    if (!moved.empty())
      add("source",
          fmt::format("changes the URL of {} {}{}", phrase_for(*moved[0]), example,
                      moved.size() > 1 ? ", and likewise for others" : ""),
          moved[0]->site, moved, true);
  }

  /// Whether the directive applies only when a newly added variant is set to a value other than its
  /// default.
  bool needs_a_new_variant(const Line& line) const {
    return std::ranges::any_of(line.common().when.parts, [&](const SpecText& part) {
      return part.spec() != nullptr &&
             std::ranges::any_of(part.spec()->variants, [&](const VariantConstraint& variant) {
               const VariantDefinitions definitions = is_.definitions_of(variant.name);
               return !was_.has_variant(variant.name) && !definitions.empty() &&
                      definitions.back()->default_values() != values_of(variant);
             });
    });
  }

  void add_variant_change(const VariantDirective& was, const VariantDirective& is,
                          const Versions& versions) {
    const auto listed = [](const std::vector<std::string_view>& values) {
      return fmt::format("{}", fmt::join(values, ", "));
    };
    std::vector<std::string_view> lost = was.listed_values();
    std::erase_if(lost, [&](std::string_view value) { return is.may_take(value); });
    sort_unique(lost);
    if (was.default_values() != is.default_values())
      add("default-value",
          fmt::format("changes the default of {} from {} to {}", phrase_for(is),
                      listed(was.default_values()), listed(is.default_values())),
          is.site, versions, true);
    if (!lost.empty())
      add("variant", fmt::format("takes the values {} from {}", listed(lost), phrase_for(is)),
          is.site, versions, true);
    if (lost.empty() && was.default_values() == is.default_values())
      add("variant",
          fmt::format("changes {}{}", phrase_for(is),
                      is.when.parts.empty() ? "" : ", now when " + is.when.to_string()),
          is.site, versions, was.when.to_string() != is.when.to_string());
  }

  /// Finds the dependency in `lost` that `line` replaces with a stricter spec, while its types and
  /// condition stay the same. Null if there is none.
  const Line* line_narrowed_by(const Line& line, const Versions& versions,
                               const std::map<const Line*, Versions>& lost) {
    const auto* is = std::get_if<DependencyDirective*>(&line.directive);
    if (is == nullptr) return nullptr;
    for (const auto& [old, its_versions] : lost) {
      const auto* was = std::get_if<DependencyDirective*>(&old->directive);
      if (was != nullptr && !(*was)->implied && (*was)->name() == (*is)->name() &&
          (*was)->types == (*is)->types && its_versions == versions &&
          (*was)->when.to_string() == (*is)->when.to_string() && is_implied_in(is_, *old))
        return old;
    }
    return nullptr;
  }

  void compare_lines() {
    using State = FactDiff::State;
    // The keys of each map point into one list, so sorting by address keeps the order of the
    // recipe.
    std::map<const Line*, Versions> lost;
    std::map<const Line*, Versions> gained;
    std::map<std::pair<const Line*, const Line*>, Versions> altered;
    Versions reordered;
    for (const VersionDirective* version : versions_) {
      const bool is_new = same_among(old_versions_, *version) == nullptr;
      std::vector<const Line*> before = diff_.lines_only_in(State::Before, version->version);
      const std::vector<const Line*> after = diff_.lines_only_in(State::After, version->version);
      const auto is_patch = [](const Line* line) { return line->kind == kPatches; };
      if (!is_new && std::ranges::none_of(before, is_patch) &&
          std::ranges::none_of(after, is_patch) &&
          (diff_.kinds_that_differ_at(version->version) & kPatches) != 0)
        reordered.push_back(version);
      for (const Line* line : after) {
        const auto twin = std::ranges::find_if(before, [&](const Line* old) {
          return old->kind == line->kind &&
                 (line->kind == kVariants
                      ? std::get<VariantDirective*>(old->directive)->name->value ==
                            std::get<VariantDirective*>(line->directive)->name->value
                      : phrase_for(*old) == phrase_for(*line));
        });
        (twin == before.end() ? gained[line] : altered[{*twin, line}]).push_back(version);
        if (twin != before.end()) before.erase(twin);
      }
      for (const Line* line : before) lost[line].push_back(version);
    }

    const auto has_old_release = [&](const Versions& versions) {
      return std::ranges::any_of(versions, [&](const VersionDirective* each) {
        return is_numbered(each->version) && same_among(old_versions_, *each) != nullptr;
      });
    };
    const auto is_told_elsewhere = [](const Line& line) {
      const auto* dependency = std::get_if<DependencyDirective*>(&line.directive);
      return line.kind == kVersions || (dependency != nullptr && (*dependency)->implied);
    };
    for (const auto& [line, versions] : gained) {
      const bool is_idle = is_implied_in(was_, *line);
      const bool is_harmless = is_idle || line->kind == kVariants ||
                               line->kind == FactDiff::kOthers || needs_a_new_variant(*line);
      if (is_told_elsewhere(*line)) continue;
      std::string message = fmt::format("adds {}{}", phrase_for(*line),
                                        is_idle ? ", which the old recipe implied" : "");
      if (const Line* wider = is_idle ? nullptr : line_narrowed_by(*line, versions, lost)) {
        message = fmt::format("narrows {} to {}", phrase_for(*wider),
                              std::get<DependencyDirective*>(line->directive)->spec.text->value);
        lost.erase(wider);
      }
      add(std::string(kind_of(*line)), std::move(message), line->common().site, versions,
          has_old_release(versions) && !is_harmless);
    }
    for (const auto& [line, versions] : lost) {
      const bool is_idle = is_implied_in(is_, *line);
      if (!is_told_elsewhere(*line))
        add(std::string(kind_of(*line)),
            fmt::format("drops {}{}", phrase_for(*line),
                        is_idle ? ", which another line implies" : ""),
            line->common().site, versions, has_old_release(versions) && !is_idle);
    }
    for (const auto& [pair, versions] : altered) {
      const auto& [old, line] = pair;
      if (line->kind == kVariants) {
        add_variant_change(*std::get<VariantDirective*>(old->directive),
                           *std::get<VariantDirective*>(line->directive), versions);
      } else if (!is_told_elsewhere(*line)) {
        // A changed conflict needs no second look, since its only other argument is its message.
        add(std::string(kind_of(*line)), "changes the arguments of " + phrase_for(*line),
            line->common().site, versions, has_old_release(versions) && line->kind != kConflicts);
      }
    }
    if (!reordered.empty())
      add("patch", "applies its patches in another order", is_.patches[0]->site, reordered, true);
  }

  static std::optional<std::string> text_of(const RecipeView& view,
                                            const PatchDirective& patch) try {
    const std::string folder = parent_path(patch.site.file->path());
    return view.index.files().read(join_path(folder, patch.location->value),
                                   parent_path(parent_path(folder)));
  } catch (const ReadError&) {
    return std::nullopt;
  }

  void compare_patch_files() {
    for (const PatchDirective* patch : is_.patches) {
      const auto old =
          std::ranges::find(was_.patches, patch->location->value,
                            [](const PatchDirective* each) { return each->location->value; });
      if (patch->is_remote() || old == was_.patches.end() ||
          text_of(before_, **old) == text_of(after_, *patch))
        continue;
      Versions covered = versions_;
      std::erase_if(covered, [&](const VersionDirective* each) {
        return patch->dependency.empty() && !versions_where(patch->when).contains(each->version);
      });
      add("patch", "changes the text of " + phrase_for(*patch), patch->site, covered, true);
    }
  }

  /// Names the changed files in the recipe's folder that are neither the recipe nor its patches.
  void compare_other_files(std::span<const std::string> changed_paths) {
    const std::string folder = parent_path(is_.file->path());
    for (const std::string& path : changed_paths) {
      const auto is_this = [&](const PatchDirective* patch) {
        return join_path(folder, patch->location->value) == path;
      };
      if (!is_within(path, folder) || path == is_.file->path() ||
          std::ranges::any_of(was_.patches, is_this) || std::ranges::any_of(is_.patches, is_this))
        continue;
      const bool is_gone = after_.index.files().kind(path) == FileKind::Missing;
      const bool is_new = before_.index.files().kind(path) == FileKind::Missing;
      add("file",
          fmt::format("{} the file {}",
                      is_gone  ? "removes"
                      : is_new ? "adds"
                               : "changes",
                      relative_path(path, folder)),
          is_.class_name, {}, false);
    }
  }

  void compare_code() {
    const auto before = definitions_in(was_);
    const auto after = definitions_in(is_);
    // If the new recipe is an override that derives from the old one, it inherits whatever it does
    // not redefine, so a missing definition is not a removal.
    const bool inherits =
        was_.file->path() != is_.file->path() &&
        std::ranges::any_of(is_.evaluated->lineage(), [&](const EvaluatedClass* each) {
          return each->module->file().path() == was_.file->path();
        });
    for (const auto& [phrase, definition] : after) {
      const auto old = before.find(phrase);
      const bool is_new = old == before.end();
      if (is_new ? !definition.only_an_edit_counts : old->second.code != definition.code) {
        if (!inherits || phrase != "the base classes")
          add("code", fmt::format("{} {}", is_new ? "adds" : "changes", phrase), definition.place,
              {}, false);
      }
      if (is_new || definition.phase.empty()) continue;
      for (const auto& [other_phrase, other] : after) {
        const auto old_other = before.find(other_phrase);
        if (other.phase == definition.phase && old_other != before.end() &&
            definition.place.span < other.place.span &&
            old_other->second.place.span < old->second.place.span)
          add("code", fmt::format("now runs {} before {}", phrase, other_phrase), definition.place,
              {}, false);
      }
    }
    for (const auto& [phrase, definition] : before) {
      if (!inherits && !definition.only_an_edit_counts && !after.contains(phrase))
        add("code", "removes " + phrase, definition.place, {}, false);
    }
  }

  const RecipeView& before_;
  const RecipeView& after_;
  const Recipe& was_;
  const Recipe& is_;
  const FactDiff diff_;
  const Versions old_versions_;
  const Versions versions_;
  std::vector<Change> changes_;
};

}  // namespace

std::vector<Change> changes_between(const RecipeView* before, const RecipeView* after,
                                    std::span<const std::string> changed_paths) {
  if (before != nullptr && after != nullptr)
    return RecipeComparison(*before, *after).run(changed_paths);
  const Recipe& recipe = (after != nullptr ? after : before)->recipe;
  const Versions versions = distinct_versions(recipe);
  const bool is_sudden =
      after == nullptr && !std::ranges::all_of(versions, [](const VersionDirective* each) {
        return each->is_set("deprecated");
      });
  Change change{
      recipe.name,
      after != nullptr ? "package-added" : "package-removed",
      after != nullptr ? "is a new package"
      : is_sudden      ? "is removed, with versions that were not deprecated"
                       : "is removed",
      recipe.class_name ? Location::of(recipe.class_name) : Location::of_path(recipe.file->path()),
      {},
      is_sudden};
  for (const VersionDirective* each : versions) change.versions.push_back(each->version.text());
  return {change};
}

}  // namespace spacklint::review
