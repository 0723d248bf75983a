#include "upstream/recipe/touched.h"

#include <fmt/format.h>

#include <set>

#include "lint/facts/diff.h"
#include "lint/repo/fact_store.h"
#include "lint/report/suppressions.h"
#include "upstream/inspection/cmake_build.h"
#include "upstream/inspection/ranges.h"
#include "upstream/recipe/build_folder.h"
#include "upstream/recipe/passed_options.h"

namespace spacklint::upstream {
namespace {

/// The parts of a recipe that its `PackageFacts` do not cover: the content of its patches, and what
/// its methods do.
class Code {
 public:
  explicit Code(const RecipeView& view)
      : recipe_(view.recipe),
        patches_(patches_of(view.recipe, view.index, {})),
        methods_(find_method_uses(view.recipe)) {}

  std::vector<std::uint64_t> patches_at(const Version& version) const {
    std::vector<std::uint64_t> hashes;
    for (const Patch& patch : patches_) {
      if (covers(*patch.directive, version)) hashes.push_back(patch.hash);
    }
    return hashes;
  }

  /// A summary of the build options and filters that the rules see for `version`. Comparing
  /// summaries ignores edits to other code.
  std::string steps_at(const Version& version) const {
    const std::vector<Configuration> all = Configuration::all_of(recipe_, version);
    std::string text = methods_.problem ? "cut short" : "";
    const auto add = [&](const Text* part) {
      text += fmt::format("{}\n", part != nullptr ? part->value : "\t");
    };
    for (const BuildOption& option : methods_.steps.options) {
      std::string uses;
      for (const Configuration& each : all) {
        if (const Truth passed = each.reaches(option.reach, methods_); passed != Truth::No)
          uses += fmt::format("{} {} {}\n", each.label(), passed == Truth::Yes,
                              value_of(option, each, methods_).value_or("\t"));
      }
      if (uses.empty()) continue;
      text += fmt::format("{} {} {} {} {}\n{}", static_cast<int>(option.tool),
                          option.name + option.outline, option.variant, option.reach.entry->name,
                          option.is_returned, uses);
    }
    for (const ReturnedFolder& folder : methods_.steps.folders)
      text += folder_returned_by(folder.reach.entry->name, all, methods_).value_or("\t") + "\n";
    for (const Configuration& each : all) {
      const std::string_view system = each.build_system();
      const auto settings_of = system == "meson"       ? meson_settings
                               : system == "autotools" ? configure_settings
                                                       : make_settings;
      if (!is_one_of(system, {"meson", "autotools", "makefile"})) continue;
      const Settings settings = settings_of(recipe_, each, methods_);
      text += fmt::format("{} {}\n", each.label(), settings.has_others);
      for (const auto& [name, value] : settings.given)
        text += fmt::format("{}={}\n", name, value.value_or("\t"));
    }
    for (const FileFilter& filter : methods_.steps.filters) {
      add(filter.pattern);
      add(filter.replacement);
      std::ranges::for_each(filter.files, add);
      text += fmt::format("{} {} {} {} {}", filter.is_literal, filter.ignores_absent,
                          filter.reach.entry->name, sees_plain_sources(recipe_, filter),
                          filter.call.text());
      for (const Configuration& each : all) {
        text += fmt::format("{} {},", each.label(),
                            static_cast<int>(each.reaches(filter.reach, methods_)));
      }
    }
    return text;
  }

 private:
  const Recipe& recipe_;
  std::vector<Patch> patches_;
  MethodUses methods_;
};

/// Whether a suppression comment that may have hidden a finding is gone, or now covers other code.
bool loses_a_comment(const Recipe& before, const Recipe& after) {
  const auto keys = [](const Recipe& recipe) {
    std::multiset<std::pair<std::string_view, std::string_view>> all;
    const Suppressions comments(recipe.syntax);
    for (const Suppressions::Entry& entry : comments.entries()) {
      const bool covers_all = entry.covers.size() == recipe.file->text().size();
      all.emplace(entry.rule, covers_all ? "" : recipe.file->text(entry.covers));
    }
    return all;
  };
  return !std::ranges::includes(keys(after), keys(before));
}

/// The dependencies that `version` shares with an older version. Upstream may since have dropped
/// them or relaxed their bounds.
std::set<std::string_view> carried_over(const Recipe& recipe, const Version& version) {
  std::set<std::string_view> specs;
  for (const DependencyDirective* line : recipe.dependencies) {
    if (is_carried_over(recipe, *line, version)) specs.insert(line->spec.text->value);
  }
  return specs;
}

/// Whether any edited package has changed its aliases, such as its `pypi` name.
bool aliases_differ(const Index& before, const Index& after) {
  const auto is_edited = [&](const std::string& name) {
    const auto digest_in = [&](const Index& index) -> std::uint64_t {
      for (const Repository* each : index.repositories()) {
        if (each->has_package(name)) return each->files().look_at(each->recipe_path(name)).digest;
      }
      return 0;
    };
    return digest_in(before) != digest_in(after);
  };
  return std::ranges::any_of(after.names(), [&](const std::string& name) {
    return is_edited(name) && (before.summary(name) == nullptr || after.summary(name) == nullptr ||
                               before.summary(name)->aliases != after.summary(name)->aliases);
  });
}

/// The checksum, commit or tag that identifies the version's sources, or empty if it has none.
std::string_view pin_of(const VersionDirective& version) {
  const auto checksums = version.checksums();
  const Text* pin = checksums.empty() ? version.text("commit") : checksums.back()->text;
  if (checksums.empty() && pin == nullptr) pin = version.text("tag");
  return pin != nullptr ? pin->value : "";
}

}  // namespace

const VersionDirective* same_version_in(const Recipe& recipe, const VersionDirective& version) {
  const auto found = std::ranges::find_if(recipe.versions, [&](const VersionDirective* other) {
    return other->version == version.version && pin_of(*other) == pin_of(version);
  });
  return found != recipe.versions.end() ? *found : nullptr;
}

std::map<const VersionDirective*, Touch> touched_versions(const RecipeView& before,
                                                          const RecipeView& after) {
  const Recipe& former = before.recipe;
  const Recipe& recipe = after.recipe;
  const FactDiff diff(former, recipe);
  const Code was(before);
  const Code is(after);
  const bool touches_all = former.unknown != recipe.unknown || former.dialect != recipe.dialect ||
                           !builds_alike(former, recipe) || loses_a_comment(former, recipe);
  const VersionDirective* preferred = recipe.preferred_version();
  std::map<const VersionDirective*, Touch> touched;
  for (const VersionDirective* each : recipe.versions_on(kDefaultHost)) {
    const Version& version = each->version;
    const unsigned kinds = diff.kinds_that_differ_at(version);
    if (same_version_in(former, *each) == nullptr ||
        was.patches_at(version) != is.patches_at(version) ||
        (kinds & (kDependencies | kVariants | kPatches | FactDiff::kOthers)) != 0) {
      touched[each] = Touch::Directly;
    } else if (kinds != 0 || touches_all || was.steps_at(version) != is.steps_at(version) ||
               !std::ranges::includes(carried_over(former, version),
                                      carried_over(recipe, version))) {
      touched[each] = each == preferred ? Touch::Directly : Touch::ByItsRecipe;
    }
  }
  return touched;
}

OtherPackages::OtherPackages(const Index& before, const Index& after)
    : before_(before),
      after_(after),
      names_differ_(before.names() != after.names() || aliases_differ(before, after)) {}

unsigned OtherPackages::changes_in(std::string_view name) {
  const auto [entry, is_new] = changes_.try_emplace(name);
  if (!is_new) return entry->second;
  const Summary* was = before_.summary(name);
  const Summary* is = after_.summary(name);
  if ((was == nullptr) != (is == nullptr) || before_.providers(name) != after_.providers(name)) {
    entry->second = kEveryFact;
  } else if (was != nullptr && was->facts != is->facts) {
    const PackageFacts& former = *before_.facts(name);
    const PackageFacts& present = *after_.facts(name);
    entry->second =
        FactDiff(former, present).kinds_that_differ() | (former.unknown ^ present.unknown);
  }
  // Whether cmake's recipe accepts old projects decides which CMake versions a project can use, so
  // a change in that counts as a change of versions.
  if (name == "cmake" && cmake_takes_old_projects(before_) != cmake_takes_old_projects(after_))
    entry->second |= kVersions;
  return entry->second;
}

Touch OtherPackages::touch(const Outline& former) {
  for (const Outline::Edge& edge : former.edges) {
    if ((changes_in(edge.name) & kVersions) != 0) return Touch::ByADependency;
  }
  // Walking the dependencies as they were before the change is enough: if none of them has changed,
  // the new walk is the same.
  Walk walk = walk_below(before_, former.dependencies, kLink | kRun);
  while (const Walk::Stop* stop = walk.step()) {
    const unsigned read =
        kDependencies | kVariants | kProvides | (is_often_external(stop->name) ? kVersions : 0);
    if (stop->name != former.name && (changes_in(stop->name) & read) != 0)
      return Touch::ByADependency;
  }
  return names_differ_ ? Touch::ByTheNames : Touch::NotAtAll;
}

}  // namespace spacklint::upstream
