#include "lint/python/syntax.h"
#include "lint/source/path.h"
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

/// Whether one of the package's programs fails to start for lack of the library `link`. It does if
/// it loads a library that needs `link`, and neither loads `link` itself nor passes on an RPATH
/// that leads to it.
bool stops_a_program(const Link& link, const Installation& installation) {
  for (const Link& loaded : installation.links) {
    const auto is_loaded = [&](const Binary* user) {
      return !loaded.path.empty() && is_one_of(loaded.name, {user->soname, file_name(user->path)});
    };
    const auto fails = [&](const Binary* program) {
      return program->kind == Binary::Kind::Program &&
             (installation.search.find(*program, link.name).empty() ||
              (!program->lends_search_path && !contains(program->needed, link.name)));
    };
    if (std::ranges::any_of(link.users, is_loaded) && std::ranges::any_of(loaded.users, fails))
      return true;
  }
  return false;
}

void check(PrefixSubject& subject) {
  const Installation& installation = subject.installation;
  for (Link link : installation.links) {
    if (link.origin != Link::Origin::Nowhere) continue;
    std::ranges::stable_sort(link.users, {}, &Binary::kind);
    if (link.name == link.users.front()->interpreter) {
      Finding& finding = subject.report(
          {}, "loader", fmt::format("asks for the loader {}, which does not exist", link.name));
      finding.help = "link the program anew, or set its loader with `patchelf --set-interpreter`";
      subject.show(finding, link, *link.users.front());
      continue;
    }
    Finding& finding = subject.report_stray(
        link, fmt::format("needs {}, which the loader does not find", link.name));
    // A library may need another of the package's own libraries without finding it by itself. That
    // works if the program has already loaded the other one, or passes on an RPATH that leads to
    // it.
    const bool may_be_loaded = link.users.front()->kind == Binary::Kind::Library &&
                               contains(installation.contents.names, link.name) &&
                               !stops_a_program(link, installation);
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
