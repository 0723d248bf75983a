#include "rules/prefix_subject.h"

namespace spacklint::rules::undeclared_library {
namespace {

using namespace installed;

/// Whether `from` has a link dependency on `node`, either directly or through bundle packages,
/// which stand for their dependencies.
bool links_directly(const ConcreteGraph& graph, std::size_t from, std::size_t node, int depth = 0) {
  constexpr int kMostBundles = 3;
  return std::ranges::any_of(graph.nodes[from].edges, [&](const ConcreteNode::Edge& edge) {
    return (edge.types & kLink) != 0 &&
           (edge.to == node ||
            (depth < kMostBundles && graph.nodes[edge.to].has_build_system("bundle") &&
             links_directly(graph, edge.to, node, depth + 1)));
  });
}

void check(PrefixSubject& subject) {
  const Installation& installation = subject.installation;
  const ConcreteGraph& graph = installation.graph;
  for (const Link& link : installation.links) {
    if (link.origin != Link::Origin::Dependency || links_directly(graph, 0, link.node)) continue;
    // The linker often records the libraries of a dependency's own link dependencies, and Spack's
    // RPATHs cover those. Such a library is reported only if some binary really uses it.
    const bool is_in_reach = contains(graph.below(0, kLink), link.node);
    const Binary* user = is_in_reach ? link.true_user() : link.users.front();
    if (user == nullptr) continue;
    const ConcreteNode& giver = graph.nodes[link.node];
    NewDependency wanted{installation.names_of(link.node)};
    // If the package provides one virtual that other recipes ask for, the fix names that virtual,
    // which leaves the choice of a provider to the user.
    if (wanted.names.size() == 2) std::swap(wanted.names[0], wanted.names[1]);
    const bool is_direct = installation.edge_to(giver.name) != nullptr;
    if (is_direct) wanted.types = kLink;
    subject.show(subject.report_undeclared(
                     wanted, giver.name,
                     fmt::format("links {} of {}, {}", link.name, giver.label(),
                                 is_direct ? "but the dependency is not of the type 'link'"
                                           : "which only one of its dependencies declares")),
                 link, *user);
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "undeclared-library",
                                   .topic = "prefix",
                                   .severity = Severity::Warning,
                                   .summary = "A linked library that only a dependency declares, "
                                              "or that is declared only for the build",
                                   .explanation = R"x(
Such a build breaks when the other recipe drops the dependency, and `spack gc` removes a package that
is needed only to build. A library that the linker merely passed on from a link dependency, and of
which the binary uses no symbol, is not reported. The fix adds the `depends_on`, or the type `link`.)x"},
                          .check = check};

}  // namespace spacklint::rules::undeclared_library
