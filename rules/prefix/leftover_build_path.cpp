#include "lint/edit/call_text.h"
#include "lint/source/path.h"
#include "rules/prefix_subject.h"

namespace spacklint::rules::leftover_build_path {
namespace {

using namespace installed;

using Holder = BuildPath::Holder;

std::string advice_for(const BuildPath& found, const std::string& file) {
  if (found.holder == Holder::Rpath)
    return "have the build link against the prefix, and install the binary instead of copying it";
  if (found.holder == Holder::Link)
    return "install the file itself, or link to its place in the prefix";
  if (found.target == BuildPath::Target::Stage)
    return "correct the path after the installation, with `filter_file` in a "
           "`@run_after(\"install\")` method";
  const CallText call{"filter_compiler_wrappers"};
  const std::string folder = contains(file, "/") ? file.substr(0, file.rfind('/')) : ".";
  return fmt::format("add {}({}, relative_root={}) to the class", call.callee,
                     call.quoted(file_name(file)), call.quoted(folder));
}

void check(PrefixSubject& subject) {
  constexpr std::array kHolders = {"the RPATH of ", "the first line of ", "", "the link "};
  const std::vector<BuildPath>& paths = subject.installation.contents.build_paths;
  for (const BuildPath& found : paths) {
    const std::string file = subject.installation.inside(found.location.path);
    const std::string_view target = found.target == BuildPath::Target::Stage
                                        ? "its stage, which Spack deletes,"
                                        : "Spack's compiler wrappers, which work only in a build,";
    Finding& finding =
        subject.report_file(found.location.path, paths.size(),
                            fmt::format("has a path to {} in {}{}", target,
                                        kHolders.at(static_cast<std::size_t>(found.holder)), file));
    finding.help = advice_for(found, file);
    finding.related.push_back({found.location, "this file names " + found.path});
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "leftover-build-path",
             .topic = "prefix",
             .severity = Severity::Warning,
             .summary = "An installed file names the stage or a compiler wrapper",
             .explanation = R"x(
spacklint looks in each RPATH, in the first line of each script, in the target of each link, and in
the files of pkg-config, CMake and libtool. Such a path works until Spack deletes the stage. After
that, anyone who can write to the stage's folder can put a file of their own there.)x"},
    .check = check};

}  // namespace spacklint::rules::leftover_build_path
