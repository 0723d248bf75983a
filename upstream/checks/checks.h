#pragma once

#include "upstream/checks/inspection.h"
#include "upstream/cmake/project.h"
#include "upstream/metadata/need.h"
#include "upstream/recipe/patches.h"

/// The comparisons of one version with its sources, in the order in which they are to run.
namespace spacklint::upstream {

struct PatchVerdict {
  const PatchDirective* patch;
  const VersionDirective* version;
  PatchOutcome outcome;
  /// That of `outcome.line`, if it has one.
  std::optional<Location> location;
};

/// A verdict on each patch that covers the version. Leaves the files as the default's patches do.
std::vector<PatchVerdict> check_patches(Inspection& inspection, const std::vector<Patch>& patches);
/// One finding for each patch that fails on some of the versions.
std::vector<Finding> report_patches(const Recipe& recipe, std::vector<PatchVerdict> verdicts);

/// The files that `check_filters` needs the text of.
Paths filtered_paths(const BuildSteps& steps);
/// Leaves the files that are filtered unknown.
void check_filters(Inspection& inspection);

/// Reads the files of each build system that some configuration uses, and runs the checks below.
void check_build(Inspection& inspection);

void check_need(Inspection& inspection, const Configuration& configuration, const Need& need);
void check_license(Inspection& inspection, const Metadata& metadata);
/// What the recipe tells CMake in that configuration.
cmake::Settings cmake_settings(const Inspection& inspection, const Configuration& configuration);
void check_cmake_options(Inspection& inspection, cmake::Project& project);
void check_configure_script(Inspection& inspection, const Configuration& configuration,
                            std::string_view folder);
void check_configure_options(Inspection& inspection, std::string_view folder);

}  // namespace spacklint::upstream
