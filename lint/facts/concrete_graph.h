#pragma once

#include <map>
#include <string>
#include <vector>

#include "lint/facts/condition.h"

/// Concrete specs as Spack writes them, in a lockfile or in an installed package's `spec.json`.
namespace spacklint {

struct ConcreteNode {
  struct Edge {
    /// The dependency's index in the graph's `nodes`.
    std::size_t to = 0;
    /// The edge's `DependencyType` flags.
    std::uint8_t types = 0;
    std::vector<std::string> virtuals;
  };

  std::string name;
  std::string name_space;
  std::string version;
  std::string hash;
  std::string platform;
  /// The values of each variant. A boolean's values are "True" and "False". Flags, patches and
  /// Spack's other reserved names are left out.
  std::map<std::string, std::vector<std::string>, std::less<>> variants;
  /// The package name of the node's compiler. Only specs from before Spack 1.0 have it.
  std::string compiler;
  /// The version of the node's compiler. Only specs from before Spack 1.0 have it.
  std::string compiler_version;
  bool is_external = false;
  /// The external's installation path. It is empty if the node is not an external, or is one that
  /// is found only through a module.
  std::string external_prefix;
  /// Whether the node has a `dev_path`, and so is built from the user's own source folder.
  bool is_developed = false;
  std::vector<Edge> edges;

  std::string label() const { return name + "@" + version; }
  bool has_build_system(std::string_view system) const;
  Truth has_version_in(const VersionList& versions) const;
  Truth has_variant(const VariantConstraint& variant) const;
};

class ConcreteGraph {
 public:
  struct Root {
    std::size_t node = 0;
    /// The abstract spec that the user asked for. It is empty unless the graph comes from a
    /// lockfile.
    std::string request;
  };

  /// Parses a `spack.lock` of any known format version. A lockfile that is too new gives a graph
  /// without nodes. Throws Error for any other text.
  static ConcreteGraph of_lockfile(std::string_view text);
  /// Parses a `spec.json` of any known format version. Throws Error for any other text.
  static ConcreteGraph of_spec_file(std::string_view text);

  std::vector<ConcreteNode> nodes;
  std::vector<Root> roots;
  /// A lockfile's `lockfile-version`.
  int format = 0;
  /// The version of the Spack that wrote the lockfile. It is empty if the file does not say.
  std::string writer;

  /// The node `start` and all that it reaches by edges of these types, nearest first.
  std::vector<std::size_t> below(std::size_t start, std::uint8_t types = kAnyType) const;
  /// Whether the node satisfies the spec. The spec's own package name is not compared.
  Truth meets(std::size_t node, const Spec& spec) const;
  /// Whether the node has a dependency that satisfies `wanted`, which is a `^x` or a `%x`.
  Truth has_dependency(std::size_t node, const Spec& wanted) const;
};

/// The newest `lockfile-version` whose layout is known.
constexpr int kNewestLockfile = 8;

}  // namespace spacklint
