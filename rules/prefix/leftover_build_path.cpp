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
  constexpr std::size_t kMostShown = 5;
  const Installation& installation = subject.installation;
  std::map<std::pair<Holder, BuildPath::Target>, std::vector<const BuildPath*>> groups;
  for (const BuildPath& found : installation.contents.build_paths) {
    auto& group = groups[{found.holder, found.target}];
    if (group.empty() || group.back()->location.path != found.location.path)
      group.push_back(&found);
  }
  for (const auto& [kind, group] : groups) {
    const BuildPath& first = *group.front();
    const std::string file = installation.inside(first.location.path);
    const std::string_view holder = kHolders.at(static_cast<std::size_t>(first.holder));
    const std::string_view target = first.target == BuildPath::Target::Stage
                                        ? "its stage, which Spack deletes,"
                                        : "Spack's compiler wrappers, which work only in a build,";
    Finding& finding = subject.report(
        subject.method_named({"install"}), fmt::format("{}{}", holder, target),
        fmt::format("has a path to {} in {}{}{}", target, holder, file,
                    group.size() > 1
                        ? fmt::format(" and {}", count_of(group.size() - 1, "more file"))
                        : ""));
    finding.help = advice_for(first, file);
    for (const BuildPath* each : std::span(group).first(std::min(group.size(), kMostShown)))
      finding.related.push_back({each->location, "this names " + each->path});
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
