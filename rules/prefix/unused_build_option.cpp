#include "rules/prefix_subject.h"
#include "upstream/cmake/vocabulary.h"

namespace spacklint::rules::unused_build_option {
namespace {

using namespace installed;

/// Whether the option is a standard CMake variable, or one that Spack's build systems pass by
/// themselves to every project or to each that depends on Python.
bool is_passed_by_spack(std::string_view name) {
  return upstream::cmake::is_standard_variable(name) ||
         is_one_of(name, {"PYTHON_EXECUTABLE", "Python_EXECUTABLE", "Python3_EXECUTABLE",
                          "BUILD_TESTING"});
}

void check(PrefixSubject& subject) {
  for (const BuildLog::UnusedOption& unused : subject.installation.log.unused_options) {
    // A standard variable goes unused in a project without that language or feature, and does no
    // harm.
    if (is_passed_by_spack(unused.name)) continue;
    Place place = subject.installation.place_of_option(unused.name, subject.methods());
    if (!place) place = subject.method_named({"cmake_args", "configure_args", "meson_args"});
    Finding& finding =
        subject.report(place, unused.name,
                       fmt::format("passes {}, which {} did not use", unused.name, unused.tool));
    finding.help =
        "correct its name, or pass it only to the versions and variants that read it; `spacklint "
        "source` lists the nearest option";
    finding.related.push_back({unused.location, "the build log says so"});
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "unused-build-option",
             .topic = "prefix",
             .severity = Severity::Warning,
             .summary = "An option that CMake, configure or Meson said it did not use",
             .explanation = R"x(
CMake, `configure` and older releases of Meson only warn of an option that they do not know, so the
variant behind it does nothing. Only an option that the recipe passes counts. Those that Spack passes to
every project, and those that a project passes to its own parts, do not.)x"},
    .check = check};

}  // namespace spacklint::rules::unused_build_option
