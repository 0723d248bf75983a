#include "rules/prefix_subject.h"

namespace spacklint::rules::broken_link {
namespace {

using namespace installed;

void check(PrefixSubject& subject) {
  const auto& links = subject.installation.contents.broken_links;
  for (const auto& [path, target] : links) {
    Finding& finding =
        subject.report_file(path, links.size(),
                            fmt::format("installs the link {}, which leads to no file",
                                        subject.installation.inside(path)));
    finding.help = "install the link's target too, or leave the link out";
    finding.related.push_back({Location::of_path(path), "this link leads to " + target});
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "broken-link",
                                   .topic = "prefix",
                                   .severity = Severity::Warning,
                                   .summary = "An installed symbolic link leads to no file",
                                   .explanation = R"x(
This often comes from a library that was built only as an archive, or from a link that was copied
out of the source tree.)x"},
                          .check = check};

}  // namespace spacklint::rules::broken_link
