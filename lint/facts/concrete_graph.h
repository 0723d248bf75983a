#pragma once

#include <map>
#include <string>
#include <vector>

#include "lint/facts/condition.h"

/// Concrete specs as Spack writes them, in a lockfile or in an installed package's `spec.json`.
namespace spacklint {

struct ConcreteNode {
  struct Edge {
    /// The dependency's place among the graph's nodes.
    std::size_t to = 0;
    /// Its `DependencyType`s.
    std::uint8_t types = 0;
    std::vector<std::string> virtuals;
  };

  std::string name;
  std::string name_space;
  std::string version;
  std::string hash;
  std::string platform;
  /// A boolean's values are "True" and "False". Flags, patches and Spack's other reserved names are
  /// left out.
  std::map<std::string, std::vector<std::string>, std::less<>> variants;
  /// Before Spack 1.0, the name of its compiler's package and that one's version.
  std::string compiler;
  std::string compiler_version;
  bool is_external = false;
  /// Empty if it is no external, or one that only a module finds.
  std::string external_prefix;
  /// It is built from a folder of the user's.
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
    /// The spec that the user asked for. It is empty outside a lockfile.
    std::string request;
  };

  /// These two read every version of their format, and throw Error for a text that is not of it.
  static ConcreteGraph of_lockfile(std::string_view text);
  static ConcreteGraph of_spec_file(std::string_view text);

  std::vector<ConcreteNode> nodes;
  std::vector<Root> roots;
  /// A lockfile's `lockfile-version`, and the version of the Spack that wrote it if it tells that.
  int format = 0;
  std::string writer;

  /// The node `start` and all that it reaches by edges of these types, nearest first.
  std::vector<std::size_t> below(std::size_t start, std::uint8_t types = kAnyType) const;
  /// Whether the node satisfies the spec, whatever package the spec names.
  Truth meets(std::size_t node, const Spec& spec) const;
  /// The same for `wanted`, which is a `^x` or a `%x`.
  Truth has_dependency(std::size_t node, const Spec& wanted) const;
};

/// The newest `lockfile-version` whose layout is known.
constexpr int kNewestLockfile = 8;

}  // namespace spacklint
