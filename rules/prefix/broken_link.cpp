#include "rules/prefix_subject.h"

namespace spacklint::rules::broken_link {
namespace {

using namespace installed;

void check(PrefixSubject& subject) {
  constexpr std::size_t kMostShown = 5;
  const auto& links = subject.installation.contents.broken_links;
  if (links.empty()) return;
  Finding& finding = subject.report(
      subject.method_named({"install"}), "links",
      fmt::format("installs the link {}, which leads to no file{}",
                  subject.installation.inside(links.front().first),
                  links.size() > 1
                      ? fmt::format(" (likewise {})", count_of(links.size() - 1, "more link"))
                      : ""));
  finding.help = "install the link's target too, or leave the link out";
  for (const auto& [path, target] : std::span(links).first(std::min(links.size(), kMostShown)))
    finding.related.push_back({Location::of_path(path), "this leads to " + target});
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
