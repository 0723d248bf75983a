#include "installed/linkage.h"

#include <fnmatch.h>

#include <filesystem>

#include "lint/source/path.h"
#include "lint/spec/compilers.h"

namespace spacklint::installed {
namespace {

using Origin = Link::Origin;

/// Whether the prefix is one of the system's, where an external shares its folders with all other
/// software.
bool is_system_prefix(std::string_view prefix) {
  return is_one_of(absolute_path(prefix), {"/", "/usr", "/usr/local"});
}

/// Makes a `Need` from a library's file name, with the name that the linker's `-l` would take.
upstream::Need need_for(std::string_view library) {
  std::string_view name = file_name(library);
  name = name.substr(0, name.find(".so"));
  if (name.starts_with("lib")) name.remove_prefix(3);
  return {upstream::Need::Kind::Library, std::string(name), {}};
}

class Linker {
 public:
  Linker(const std::string& prefix, const BuiltRecipe& built, const LibrarySearch& search)
      : prefix_(prefix), built_(built), nodes_(built.graph.nodes), search_(search) {}

  void place(Link& link) const {
    const std::string name(file_name(link.name));
    if (is_runtime_library(name)) return;
    if (!link.path.empty()) {
      if (is_within(absolute_path(link.path), prefix_)) return;
      const std::string& hash = search_.owner_of(link.path).hash;
      const auto owner = std::ranges::find(nodes_, hash, &ConcreteNode::hash);
      if (!hash.empty() && owner != nodes_.end()) return give_to(owner - nodes_.begin(), link);
    }
    const upstream::Need need = need_for(name);
    link.package = built_.package_for(need);
    for (const std::size_t node : built_.graph.below(0)) {
      if (node == 0 || !built_.may_meet(node, need, link.package)) continue;
      if (holds(nodes_[node], link.path)) return give_to(node, link);
      if (link.node == 0) link.node = node;
    }
    if (place_with_externals(link) || may_be_unresolved(name)) return;
    link.origin = link.path.empty() ? Origin::Nowhere : Origin::Outside;
  }

 private:
  void give_to(std::size_t node, Link& link) const {
    link.node = node;
    if (node != 0 && !is_of_toolchain(built_, node)) link.origin = Origin::Dependency;
  }

  bool holds(const ConcreteNode& node, const std::string& path) const {
    if (!node.is_external || path.empty()) return false;
    // If the external has no prefix of its own, as when only a module finds it, any file outside
    // Spack's prefixes may belong to it.
    if (node.external_prefix.empty() || is_system_prefix(node.external_prefix))
      return search_.owner_of(path).hash.empty();
    std::error_code ignored;
    return is_within(absolute_path(path), absolute_path(node.external_prefix)) ||
           is_within(std::filesystem::canonical(path, ignored).native(),
                     std::filesystem::weakly_canonical(node.external_prefix, ignored).native());
  }

  /// Tries to assign a library to an external by its location, after its name has matched none.
  /// Returns whether an external's own prefix holds the library.
  bool place_with_externals(Link& link) const {
    const std::vector<std::size_t> linked = built_.graph.below(0, kLink);
    for (const std::size_t node : built_.graph.below(0)) {
      const ConcreteNode& external = nodes_[node];
      const bool is_tool = is_of_toolchain(built_, node);
      if (!external.is_external || link.path.empty() || (!is_tool && !contains(linked, node)))
        continue;
      const bool is_there = holds(external, link.path);
      if (is_there && !external.external_prefix.empty() &&
          !is_system_prefix(external.external_prefix)) {
        give_to(node, link);
        return true;
      }
      link.may_be_of_external |= !is_tool && is_there && link.package.empty();
    }
    return false;
  }

  bool may_be_unresolved(const std::string& name) const {
    return std::ranges::any_of(built_.attribute("unresolved_libraries"), [&](const Text* pattern) {
      return ::fnmatch(std::string(pattern->value).c_str(), name.c_str(), 0) == 0;
    });
  }

  const std::string& prefix_;
  const BuiltRecipe& built_;
  const std::vector<ConcreteNode>& nodes_;
  const LibrarySearch& search_;
};

/// Allows an unused outside library that an external's library needs. A spec lacks the dependencies
/// of an external, but the external may still pass them to the linker.
void allow_what_externals_pass_on(std::vector<Link>& links, const ConcreteGraph& graph) {
  if (std::ranges::count(links, Origin::Outside, &Link::origin) == 0) return;
  std::vector<std::string> passed_on;
  for (const Link& link : links) {
    if (link.origin == Origin::Dependency && graph.nodes[link.node].is_external)
      std::ranges::copy(read_binary(link.path).needed, std::back_inserter(passed_on));
  }
  for (Link& link : links) {
    if (link.origin == Origin::Outside && contains(passed_on, link.name) &&
        link.true_user() == nullptr)
      link.origin = Origin::Allowed;
  }
}

}  // namespace

const Binary* Link::true_user() const {
  const auto found = std::ranges::find_if(
      users, [&](const Binary* user) { return uses_symbol_of(user->path, path); });
  return found != users.end() ? *found : nullptr;
}

bool is_of_toolchain(const BuiltRecipe& built, std::size_t node) {
  // A compiler that is linked as a library, as LLVM may be, is a dependency like any other.
  const BuiltRecipe::Edge* edge = built.edge_to(built.graph.nodes[node].name);
  const bool is_linked = edge != nullptr && (edge->types & kLink) != 0;
  return std::ranges::any_of(built.names_of(node), [&](std::string_view name) {
    return (is_language(name) && !is_linked) ||
           is_one_of(name, {"libc", "glibc", "musl", "fortran-rt", "gcc-runtime",
                            "intel-oneapi-runtime", "compiler-wrapper"});
  });
}

std::vector<Link> find_links(const std::string& prefix, const std::vector<Binary>& binaries,
                             const BuiltRecipe& built, const LibrarySearch& search) {
  std::vector<Link> links;
  std::map<std::pair<std::string_view, std::string>, std::size_t> numbers;
  for (const Binary& binary : binaries) {
    for (const std::string& name : binary.needed) {
      const auto [known, is_new] =
          numbers.try_emplace({name, search.find(binary, name)}, links.size());
      if (is_new) links.push_back({name, known->first.second});
      links[known->second].users.push_back(&binary);
    }
  }
  const Linker linker(prefix, built, search);
  for (Link& link : links) linker.place(link);
  allow_what_externals_pass_on(links, built.graph);
  for (const Binary& binary : binaries) {
    if (binary.interpreter.starts_with('/') && search.find(binary, binary.interpreter).empty())
      links.push_back({binary.interpreter, "", {&binary}, Origin::Nowhere});
  }
  return links;
}

}  // namespace spacklint::installed
