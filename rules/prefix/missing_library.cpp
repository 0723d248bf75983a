#include "lint/python/syntax.h"
#include "rules/prefix_subject.h"

namespace spacklint::rules::missing_library {
namespace {

using namespace installed;

bool sets_library_path(const Recipe* recipe) {
  return recipe != nullptr &&
         std::ranges::any_of(recipe->syntax->nodes_of(python::Kind::String),
                             [&](const python::Node& node) {
                               return contains(recipe->file->text(node.span), "LD_LIBRARY_PATH");
                             });
}

void check(PrefixSubject& subject) {
  const Installation& installation = subject.installation;
  for (Link link : installation.links) {
    if (link.origin != Link::Origin::Nowhere) continue;
    std::ranges::stable_sort(link.users, {}, &Binary::kind);
    Finding& finding = subject.report_stray(
        link, fmt::format("needs {}, which the loader does not find", link.name));
    // The program that loads a library may have loaded the other already, or lend it its RPATH.
    const bool may_be_loaded = link.users.front()->kind == Binary::Kind::Library &&
                               contains(installation.contents.names, link.name);
    if (!may_be_loaded && !sets_library_path(installation.recipe)) continue;
    finding.severity = Severity::Note;
    finding.help = may_be_loaded
                       ? "this does no harm if each program that loads the file finds the library"
                       : "this does no harm where the recipe's LD_LIBRARY_PATH is in force";
  }
}

}  // namespace

extern const Rule rule = {
    .info = {.name = "missing-library",
             .topic = "prefix",
             .summary = "An installed binary needs a library that the loader does not find",
             .explanation = R"x(
The binary does not start, or cannot be loaded. spacklint looks in the binary's RUNPATH or RPATH and
then in this machine's folders, as the loader does, and pays no heed to `LD_LIBRARY_PATH`. The finding
is a note if the recipe sets that variable, or if one library of the package lacks another of its
own, which the program that loads both may find. List a library that users must supply in the
recipe's `unresolved_libraries`.)x"},
    .check = check};

}  // namespace spacklint::rules::missing_library
