#include "lint/base/regex.h"
#include "rules/prefix_subject.h"

namespace spacklint::rules::missing_installed_file {
namespace {

using namespace installed;

void check(PrefixSubject& subject) {
  const Installation& installation = subject.installation;
  const std::vector<std::string>& names = installation.contents.names;
  if (names.empty()) return;
  for (const std::string_view attribute : {"executables", "libraries"}) {
    const std::vector<const Text*> patterns = installation.attribute(attribute);
    const auto is_met = [&](const Text* pattern) {
      const Regex regex(pattern->value);
      return !regex.valid() || std::ranges::any_of(names, [&](const std::string& name) {
        return regex.search(name).has_value();
      });
    };
    // One matching pattern is enough, since the list often names alternatives of which a build
    // installs only one.
    if (patterns.empty() || std::ranges::any_of(patterns, is_met)) continue;
    Finding& finding =
        subject.report(patterns.front()->origin, std::string(attribute),
                       fmt::format("installed no file that its `{}` match", attribute));
    finding.help =
        "have the build install it, or correct the pattern, by which `spack external find` "
        "searches too";
    finding.related.push_back(
        {Location::of_path(installation.prefix), "the files there are called " + some_of(names)});
    if (!installation.may_lack_parts()) continue;
    finding.severity = Severity::Note;
    finding.help = "this is right if a variant of this build leaves that part out";
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "missing-installed-file",
             .topic = "prefix",
             .severity = Severity::Warning,
             .summary = "A prefix without the executables or the libraries that its recipe names",
             .explanation = R"x(
The attributes `executables` and `libraries` say by which files Spack knows the package. If no
installed file matches any pattern of one of these lists, then either the build has left out the
package's main part or the patterns are wrong. The finding is a note if the build has a variant
that may leave parts out.)x"},
    .check = check};

}  // namespace spacklint::rules::missing_installed_file
