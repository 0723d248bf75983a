#include "upstream/inspection/cmake_build.h"

#include <fmt/format.h>

#include "lint/base/strings.h"
#include "upstream/inspection/package_names.h"

namespace spacklint::upstream {
namespace {

/// Whether the recipe depends on the library `name`, and that library is built only with Autotools
/// or Make, so that it probably installs no config file for CMake.
bool lacks_config_file(const Inspection& inspection, const std::string& name) {
  const std::string package =
      package_for({.kind = Need::Kind::Library, .name = name}, inspection.recipe, inspection.index);
  const PackageFacts* facts =
      inspection.recipe.may_depend_on(package) ? inspection.index.facts(package) : nullptr;
  if (facts == nullptr || !facts->knows(kVariants) || facts->may_depend_on("cmake")) return false;
  const auto systems = facts->definitions_of("build_system");
  return !systems.empty() &&
         std::ranges::all_of(systems.back()->listed_values(), [](std::string_view each) {
           return each == "autotools" || each == "makefile";
         });
}

/// Makes a need uncertain if it has the name of one of the project's own find modules, and Spack
/// knows only a part that the module looks for. A project names such modules as it likes, so the
/// name does not show a missing package.
void doubt_private_names(const Inspection& inspection, cmake::Configured& configured) {
  const auto is_named = [&](const std::string& name) {
    const Need need{.kind = Need::Kind::Library, .name = name};
    return comes_with_the_system(need) ||
           !package_for(need, inspection.recipe, inspection.index).empty();
  };
  for (Need& need : configured.needs) {
    const auto parts = configured.parts.find(need.name);
    if (need.is_certain && parts != configured.parts.end() && !is_named(need.name))
      need.is_certain = std::ranges::none_of(parts->second, is_named);
  }
}

/// Adds a need for CMake older than 4, if the project does something that CMake 4 refuses.
void add_cap(const Inspection& inspection, cmake::Project& project, const Settings& settings,
             const cmake::Configured& configured, Metadata& metadata) {
  const auto is_refused = [&](const std::pair<Line, bool>& use) {
    return !use.second || !cmake_takes_old_projects(inspection.index);
  };
  if (std::ranges::none_of(configured.outdated, is_refused)) return;
  // Configure again as CMake 4.0.0, since the project may behave differently under that version.
  const cmake::Configured newer = cmake::configure(project, settings, "4.0.0");
  const auto refused = std::ranges::find_if(newer.outdated, is_refused);
  if (refused != newer.outdated.end())
    metadata.needs.push_back(
        {Need::Kind::Tool, "cmake", refused->first, Bounds::parse("<4"), kBuild});
}

class CMakeReader {
 public:
  CMakeReader(const Inspection& inspection, cmake::Project& project)
      : inspection_(&inspection), project_(&project) {}

  Metadata operator()(const Settings& settings) {
    for (const Run& run : runs_) {
      if (run.serves_for(settings)) return run.metadata;
    }
    // The metadata is never marked complete, since Spack's compiler wrapper lets a project use a
    // library that it does not look for.
    Metadata metadata;
    if (work_ > kMostWork) {
      metadata.unread.emplace_back("the CMake project under some values of variants",
                                   "it is past a limit");
      return metadata;
    }
    cmake::Configured configured = cmake::configure(*project_, settings);
    work_ += configured.work;
    doubt_private_names(*inspection_, configured);
    metadata.needs = std::move(configured.needs);
    metadata.unread = std::move(configured.unread);
    for (auto& [need, package] : configured.fallbacks) {
      if (lacks_config_file(*inspection_, package)) metadata.needs.push_back(std::move(need));
    }
    add_cap(*inspection_, *project_, settings, configured, metadata);
    metadata.options = std::move(configured.options);
    std::set<std::string, std::less<>> reached;
    for (const Option& option : metadata.options) reached.insert(option.name);
    for (const auto& [name, line] : project_->options()) {
      if (!reached.contains(name)) metadata.options.push_back({std::string(name), line});
    }
    work_ += metadata.options.size() * kOptionBytes;
    return runs_
        .emplace_back(Run{settings, std::move(configured.standard_reads), std::move(metadata)})
        .metadata;
  }

 private:
  /// The limit on the work of interpreting the project, for all configurations together.
  static constexpr std::size_t kMostWork = 2 * limits::kCMakeBytes;
  static constexpr std::size_t kOptionBytes = 1024;

  struct Run {
    Settings settings;
    std::set<std::string> standard_reads;
    Metadata metadata;

    /// Whether this run's result also holds under the settings `other`. They may differ in the
    /// values of `CMAKE_` variables that the project never read, which Spack's own variants often
    /// change.
    bool serves_for(const Settings& other) const {
      return settings.has_others == other.has_others &&
             std::ranges::equal(
                 settings.given, other.given, [&](const auto& own, const auto& theirs) {
                   return own == theirs ||
                          (own.first == theirs.first && own.first.starts_with("CMAKE_") &&
                           !standard_reads.contains(own.first));
                 });
    }
  };

  const Inspection* inspection_;
  cmake::Project* project_;
  std::vector<Run> runs_;
  std::size_t work_ = 0;
};

}  // namespace

bool cmake_takes_old_projects(const Index& index) {
  const Recipe* recipe = index.recipe("cmake");
  return recipe == nullptr || contains(recipe->file->text(), "CMAKE_POLICY_VERSION_MINIMUM");
}

std::function<Metadata(const Settings&)> open_cmake(Inspection& inspection, Build& build) {
  auto project = std::make_unique<cmake::Project>(inspection.files, build.folder);
  if (const std::string top = path_within(build.folder, "CMakeLists.txt");
      project->script(top) == nullptr) {
    if (inspection.files.has(top))
      inspection.pass_over("the build was", fmt::format("the text of {} is not known", top));
    return [](const Settings&) { return Metadata(); };
  }
  if (!inspection.doubtful.empty()) {
    project->may_change = [&inspection](const Line& line) {
      return inspection.doubtful.has(inspection.files, line);
    };
  }
  build.project = std::move(project);
  return CMakeReader(inspection, *build.project);
}

}  // namespace spacklint::upstream
