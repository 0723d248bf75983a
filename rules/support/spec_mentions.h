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
  /// One of these two is set.
  const Directive* directive = nullptr;
  const SpecUse* use = nullptr;

  const Spec* spec() const { return parsed->spec ? &*parsed->spec : nullptr; }
  std::string_view part(Span span) const { return text->value.substr(span.begin, span.size()); }
  /// Whether `span` is written out here, as against filled in by a loop or from a table.
  bool spells_out(Span span) const;
};

/// One package's part of a mention: its start, or what follows a `^` or a `%`.
struct MentionedNode {
  const Mention& mention;
  const Spec& node;
  /// The node that it hangs from; null for the start.
  const Spec* parent = nullptr;
  /// The package or virtual that it constrains. Empty if that is not known, and for a compiler
  /// from before compilers were packages.
  std::string_view package;
};

/// Every spec string of a recipe. For `Subject::shared`.
struct Mentions {
  explicit Mentions(Subject& subject);
  Mentions(const Mentions&) = delete;
  Mentions& operator=(const Mentions&) = delete;

  std::vector<Mention> all;
  std::vector<MentionedNode> nodes;

  // Some of the `nodes`. A loop makes thousands, of which most rules need few.
  using Some = SmallVector<const MentionedNode*, 16>;
  Some with_variants;
  Some with_settings;
  /// Their versions are a list, match nothing, or have no lower bound.
  Some with_unusual_versions;
  /// They name a package, other than to depend on it or to provide it.
  Some sought;
};

/// The package that a method's receiver stands for; empty if it is not known.
std::string_view package_of(const Subject& subject, const Receiver& receiver);

/// Whether the node constrains the recipe's own version, in a string that is written out.
bool spells_own_versions(const Subject& subject, const MentionedNode& at);

}  // namespace spacklint
