#pragma once

#include <deque>
#include <map>
#include <string_view>
#include <vector>

#include "lint/api/releases.h"
#include "lint/config/spec_lists.h"

namespace spacklint::config {

/// One item of a `require` or a `conflict`.
struct Requirement {
  std::vector<const SpecString*> alternatives;
  /// The requirement's `when:`, or null if it has none.
  const SpecString* condition = nullptr;
  bool is_conflict = false;
  bool exactly_one = true;
  std::string_view message{};
};

struct External {
  /// The key under `packages` that the external is listed under.
  const yaml::Node* owner;
  /// The map that describes the external. Before Spack 0.16, the entry was a scalar.
  const yaml::Node* entry;
  const SpecString* spec;

  /// The map from languages to programs, which only a compiler's entry has.
  const yaml::Node& programs() const { return (*entry)["extra_attributes"]["compilers"]; }
  bool has_programs() const { return static_cast<bool>(programs()); }
};

/// A spec in the configuration, with the role that it has there.
struct SpecUse {
  enum class Role : std::uint8_t {
    Root,
    /// A spec in a `definitions` list that no root uses.
    Spare,
    Requirement,
    Preference,
    Conflict,
    Condition,
    /// A `variants:` preference, or an item of a `version:` list, which is parsed with an `@`
    /// before it.
    Default,
    External,
    Toolchain,
    Develop,
  };

  Role role;
  const SpecString* string;
  /// The package that the spec applies to if the spec names none. It is empty if there is no
  /// particular package.
  std::string_view receiver;
};

/// The specs of a configuration, parsed for the given target releases of Spack.
class Contents {
 public:
  Contents(const Configuration& configuration, const api::Target& target);

  const Configuration& configuration;
  const api::Target target;
  const SpecSyntax syntax;
  const SpecLists lists;

  /// The specs of every file, including those that another file overrides.
  const std::vector<SpecUse>& uses() const { return uses_; }
  /// The externals of every file, including those that another file overrides.
  const std::vector<External>& externals() const { return externals_; }
  /// The requirements that certainly apply under `packages:<name>`, where `name` is a package, a
  /// virtual or `all`. `key` is `require` or `conflict`.
  std::vector<const Requirement*> requirements(std::string_view name, std::string_view key) const;
  /// The first external with that `id`; null if there is none.
  const External* external_with_id(std::string_view id) const;
  /// Whether the configuration has to work in that release or a later one.
  bool is_at_least(std::string_view release) const {
    return target.failing(api::before(release)) != 0;
  }
  bool is_toolchain(std::string_view name) const;
  /// Whether `node`, a part of `use`, names a single version that Spack accepts even if no recipe
  /// declares it.
  bool defines_version(const SpecUse& use, const Spec& node) const;

 private:
  const SpecString* add(SpecUse::Role role, const yaml::Node& scalar, std::string_view receiver,
                        std::string_view sigil = "");
  void add_package(const yaml::Node::Entry& package);
  void add_requirement(const yaml::Node& item, SpecUse::Role role, std::string_view package);
  void add_lists();

  std::deque<SpecString> strings_;
  std::vector<SpecUse> uses_;
  std::vector<External> externals_;
  /// The parsed requirements. The key is the YAML item and whether it is read as a conflict, since
  /// a YAML alias may use one item as both.
  std::map<std::pair<const yaml::Node*, bool>, Requirement> requirements_;
};

}  // namespace spacklint::config
