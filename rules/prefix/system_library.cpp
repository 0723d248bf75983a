#include "rules/prefix_subject.h"

namespace spacklint::rules::system_library {
namespace {

using namespace installed;

void check(PrefixSubject& subject) {
  for (const Link& link : subject.installation.links) {
    if (link.origin != Link::Origin::Outside) continue;
    const std::string& owner = subject.installation.search.owner_of(link.path).label;
    Finding& finding = subject.report_stray(
        link, owner.empty()
                  ? fmt::format("takes {} from the system", link.name)
                  : fmt::format("takes {} from {}, which is not in its spec", link.name, owner));
    if (!link.may_be_of_external) continue;
    finding.severity = Severity::Note;
    finding.help = "this is right if the library is a part of one of the spec's externals";
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "system-library",
             .topic = "prefix",
             .severity = Severity::Warning,
             .summary = "An installed binary takes a library from outside its spec",
             .explanation = R"x(
The build found a library that the recipe does not declare, so the package works only on machines
that have the same one. The C library, the runtimes of compilers, the libraries of the spec's
externals and the patterns of the recipe's `unresolved_libraries` are allowed. The fix adds the
`depends_on`. If the library is optional, you can instead pass the option that turns it off. The
finding is a note if the library may be a part of one of the spec's externals.)x"},
    .check = check};

}  // namespace spacklint::rules::system_library
