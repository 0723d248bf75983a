#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <variant>
#include "lint/base/small_vector.h"
#include "lint/base/string_map.h"
#include "lint/base/strings.h"
#include "lint/recipe/host.h"
#include "lint/source/text.h"
#include "lint/spec/spec_parser.h"
#include "lint/spec/variant_text.h"
#include "lint/spec/version.h"

namespace spacklint {

/// A string that is used as a spec.
struct SpecText {
  SpecText() = default;
  SpecText(const Text* written, const ParsedSpec* read)
      : text(written), parsed(read), is_valid(read->spec.has_value()) {}

  const Text* text = nullptr;
  const ParsedSpec* parsed = nullptr;
  /// Kept here too, since many rules ask only this, and `parsed` is seldom in the processor's
  /// cache.
  bool is_valid = false;
  /// It is written out in the `when(...)` of a block.
  bool heads_a_block = false;

  /// Null if the text is not a valid spec.
  const Spec* spec() const { return is_valid ? &*parsed->spec : nullptr; }
};

/// A directive's `when=`, with the `with when(...)` blocks around it. Every part must hold.
struct When {
  /// Outermost first.
  std::span<const SpecText> parts;
  /// Some further part could not be worked out.
  bool partly_unknown = false;

  bool always() const { return parts.empty() && !partly_unknown; }
  /// The parts, joined by spaces.
  std::string to_string() const;
};

/// What all directives have. There are so many that small members fill the padding of others.
struct Directive {
  /// The directive's call. It may stand in a helper function, even in another file.
  Place call;
  /// The call in the class body that led to it: `call` itself, or that of the helper.
  Place site;
  [[no_unique_address]] When when;
  /// The hosts on which it is declared.
  HostSet hosts = kEveryHost;
  /// False under a branch that could not be decided, and for the built-in table of base classes.
  bool certain = true;
};

/// Where a directive's string is used: in the call, or in the `when(...)` of a block around it.
Place site_of(const SpecText& spec, const Directive& directive);

/// An argument of `version()`, `resource()` or `patch()`, after `default_args`. None is left out.
struct Argument {
  /// The parameter's name; `checksum` for the positional digest of `version()`.
  std::string_view name;
  /// The keyword as written, in the call or as a key of a `**table`. No place if positional.
  Place keyword;
  /// The value's expression.
  Place value;
  /// Null unless the value is a known string.
  const Text* text = nullptr;
  /// The value's truth; nothing if it is unknown.
  std::optional<bool> truth;
  /// For a value that is no string or boolean, such as `level=2`: a digest of how it is written.
  std::uint32_t spelling = 0;
};

/// A directive that names something to fetch.
struct SourceDirective : Directive {
  std::span<const Argument> arguments;

  const Argument* argument(std::string_view name) const {
    for (const Argument& given : arguments) {
      if (given.name == name) return &given;
    }
    return nullptr;
  }
  /// The string given as `name`, or null.
  const Text* text(std::string_view name) const;
  bool is_set(std::string_view name) const;
  /// Every checksum argument, in Spack's order: only the last one counts.
  SmallVector<const Argument*, 2> checksums() const;
};

struct VersionDirective : SourceDirective {
  const Text* name = nullptr;
  Version version;
};

struct ResourceDirective : SourceDirective {};

struct PatchDirective : SourceDirective {
  const Text* location = nullptr;
  /// For a patch inside `depends_on`, the dependency: its `when` is about that package.
  std::string_view dependency;

  bool is_remote() const { return location->value.find("://") != std::string_view::npos; }
};

struct VariantValue {
  /// "True" and "False" for booleans.
  const Text* text = nullptr;
  /// From `conditional(...)`.
  When when;
  /// Which of the `disjoint_sets` it is in.
  int group = 0;
};

struct VariantDirective : Directive {
  enum class Kind : std::uint8_t { Boolean, Single, Multi, Unknown };

  const Text* name = nullptr;
  Kind kind = Kind::Unknown;
  /// Null if none is given or it is unknown. "True" and "False" for booleans.
  const Text* default_value = nullptr;
  bool default_missing = false;
  bool description_missing = false;
  bool sticky = false;
  /// Values other than `values` may be allowed: it has a validator, or is not fully known.
  bool open = false;
  std::vector<VariantValue> values;

  bool allows(std::string_view value) const;

  // The members below spell a boolean's values "True" and "False", as `canonical_value` does.
  /// Empty if they are not known.
  std::vector<std::string_view> default_values() const;
  /// The values that the definition names, though it may take others.
  std::vector<std::string_view> listed_values() const;
  /// Whether the variant may take values that the definition does not name.
  bool is_open() const { return open || kind == Kind::Unknown; }
  /// Whether the variant may take the value, under some condition.
  bool may_take(std::string_view value) const;
};

/// Bits for a dependency's `type=`.
enum DependencyType : std::uint8_t { kBuild = 1, kLink = 2, kRun = 4, kTest = 8, kAnyType = 15 };

/// `depends_on` or `extends`.
struct DependencyDirective : Directive {
  [[no_unique_address]] SpecText spec;
  std::uint8_t types = kBuild | kLink;
  bool has_patches = false;
  /// Written as `extends`.
  bool is_extension = false;
  /// Added by Spack, as python-venv is for `extends("python")`.
  bool implied = false;

  /// Empty if the spec is invalid or anonymous.
  std::string_view name() const {
    return spec.spec() != nullptr ? spec.spec()->name : std::string_view();
  }
};

struct ConflictDirective : Directive {
  SpecText spec;
  const Text* message = nullptr;
};

struct RequirementDirective : Directive {
  std::vector<SpecText> alternatives;
  /// `one_of` as against `any_of`.
  bool exactly_one = true;
  const Text* message = nullptr;
};

/// One virtual of a `provides`.
struct ProvidesDirective : Directive {
  SpecText spec;
  /// The virtuals that stand before it in the same call, and so are provided together with it.
  std::vector<std::string_view> together;
};

/// `license`, `redistribute` or `can_splice`.
struct OtherDirective : Directive {
  std::string_view name;
  /// The expression that a `license` gives; null if it is not known, and for the other two.
  const Text* license = nullptr;
};

using AnyDirective = std::variant<VersionDirective*, VariantDirective*, DependencyDirective*,
                                  ConflictDirective*, RequirementDirective*, ProvidesDirective*,
                                  PatchDirective*, ResourceDirective*, OtherDirective*>;

}  // namespace spacklint
