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
  /// Null if it has none.
  const SpecString* condition = nullptr;
  bool is_conflict = false;
  bool exactly_one = true;
  std::string_view message{};
};

struct External {
  /// The key under `packages`, and the map that describes it. Before Spack 0.16 that was a scalar.
  const yaml::Node* owner;
  const yaml::Node* entry;
  const SpecString* spec;
};

/// A spec, and what it is there for.
struct SpecUse {
  enum class Role : std::uint8_t {
    Root,
    /// In a definition that no root uses.
    Spare,
    Requirement,
    Preference,
    Conflict,
    Condition,
    /// A `variants:`, or an item of a `version:` with an `@` before it.
    Default,
    External,
    Toolchain,
    Develop,
  };

  Role role;
  const SpecString* string;
  /// The package that it is about if it names none; empty if that is none in particular.
  std::string_view receiver;
};

/// The specs of a configuration, for one target.
class Contents {
 public:
  Contents(const Configuration& configuration, const api::Target& target);

  const Configuration& configuration;
  const api::Target target;
  const SpecSyntax syntax;
  const SpecLists lists;

  /// Those of every file, even where another overrides them.
  const std::vector<SpecUse>& uses() const { return uses_; }
  /// The same.
  const std::vector<External>& externals() const { return externals_; }
  /// Those that surely bind the package or virtual of that name, or `all`. `key` is `require` or
  /// `conflict`.
  std::vector<const Requirement*> requirements(std::string_view name, std::string_view key) const;
  /// The first external with that `id`; null if there is none.
  const External* external_with_id(std::string_view id) const;
  /// Whether the configuration has to work in that release or a later one.
  bool is_at_least(std::string_view release) const {
    return target.failing(api::before(release)) != 0;
  }
  bool is_toolchain(std::string_view name) const;
  /// Whether Spack takes a version that `node`, a part of `use`, names alone as one that exists.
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
  /// By the item, and whether it is read as a conflict, since an alias may serve as both.
  std::map<std::pair<const yaml::Node*, bool>, Requirement> requirements_;
};

}  // namespace spacklint::config
