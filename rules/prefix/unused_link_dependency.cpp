#include "rules/prefix_subject.h"

namespace spacklint::rules::unused_link_dependency {
namespace {

using namespace installed;

void check(PrefixSubject& subject) {
  const Installation& installation = subject.installation;
  if (installation.has_build_system("bundle") || !installation.contents.unread.empty() ||
      installation.contents.names.empty())
    return;
  for (const ConcreteNode::Edge& edge : installation.package().edges) {
    const ConcreteNode& dependency = installation.graph.nodes[edge.to];
    if ((edge.types & (kLink | kRun)) != kLink || is_of_toolchain(installation, edge.to) ||
        dependency.has_build_system("bundle"))
      continue;
    // A library from outside the spec may still belong to an external dependency. The external may
    // be the C library, as for `iconv`, and its libraries may have any name.
    const auto may_be_its = [&](const Link& link) {
      return link.node == edge.to || (dependency.is_external && link.may_be_of_external);
    };
    const Place line = line_about(installation, installation.names_of(edge.to));
    if (!line || std::ranges::any_of(installation.links, may_be_its)) continue;
    subject
        .report(
            line, dependency.name,
            fmt::format("has a link dependency on {}, but none of its binaries links that package",
                        dependency.name))
        .help =
        "remove the line or make its type \"build\", unless the package uses static libraries or "
        "headers of it, or loads it later";
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "unused-link-dependency",
             .topic = "prefix",
             .severity = Severity::Note,
             .summary = "A link dependency whose libraries no installed binary needs",
             .explanation = R"x(
This is only a note, because the dependency may be linked statically, consist of headers, or be
loaded while the program runs. If none of these is the case, either each user builds the dependency
for nothing, or the build did not find it and has left a feature out.)x"},
    .check = check};

}  // namespace spacklint::rules::unused_link_dependency
