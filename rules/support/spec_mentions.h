#pragma once

#include <string_view>
#include <vector>

#include "rules/subject.h"

namespace spacklint {

/// A spec string in the recipe's own directives or methods.
struct Mention {
  enum class Role : std::uint8_t {
    /// A `when=`, a `with when(...)` or a `@when(...)`.
    Condition,
    Dependency,
    Conflict,
    Requirement,
    Provided,
    Contains,
    Satisfies,
  };

  Role role = Role::Condition;
  const Text* text = nullptr;
  const ParsedSpec* parsed = nullptr;
  Place site;
  /// The package that the spec is about if it names none; empty if that is not known.
  std::string_view receiver;
  /// The directive that has this string. Exactly one of `directive` and `use` is set.
  const Directive* directive = nullptr;
  /// The use in a method that has this string, or null if a directive has it.
  const SpecUse* use = nullptr;

  const Spec* spec() const { return parsed->spec ? &*parsed->spec : nullptr; }
  std::string_view part(Span span) const { return text->value.substr(span.begin, span.size()); }
  /// Whether that part of the string is written literally in it, and not filled in by a loop or
  /// from a table.
  bool spells_out(Span span) const;
};

/// One package's part of a spec string in the recipe: its start, or what follows a `^` or a `%`.
struct MentionedNode {
  const Mention& mention;
  const Spec& node;
  /// The node of which this one is a dependency. Null for the spec's root.
  const Spec* parent = nullptr;
  /// The package or virtual that the node constrains. Empty if that is not known, and for a
  /// `%compiler` before Spack 1.0, when compilers were not packages.
  std::string_view package;
};

/// Every spec string of a recipe. Rules get it through `Subject::shared`.
struct Mentions {
  explicit Mentions(Subject& subject);
  Mentions(const Mentions&) = delete;
  Mentions& operator=(const Mentions&) = delete;

  std::vector<Mention> all;
  std::vector<MentionedNode> nodes;

  // The lists below are subsets of `nodes`. A loop in a recipe can make thousands of nodes, and
  // most rules need only a few of them.
  using Some = SmallVector<const MentionedNode*, 16>;
  Some with_variants;
  Some with_settings;
  /// The nodes whose versions are a comma-separated list, match nothing, or have no lower bound.
  Some with_unusual_versions;
  /// The nodes that name a package, except for the package that a `depends_on` or a `provides`
  /// declares.
  Some sought;
};

/// The name of the package that a spec in a method stands for, such as `zlib` for `spec["zlib"]`.
/// Empty if that is not known.
std::string_view package_of(const Subject& subject, const Receiver& receiver);

/// Whether the node constrains the recipe's own version, in a string that is written out.
bool spells_own_versions(const Subject& subject, const MentionedNode& at);

}  // namespace spacklint
