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
  /// Whether the text is a valid spec. This repeats what `parsed` says, because many rules ask only
  /// this, and `parsed` is seldom in the processor's cache.
  bool is_valid = false;
  /// Whether the text is written out in the `when(...)` of a `with` block.
  bool heads_a_block = false;

  /// The parsed spec, or null if the text is not a valid spec.
  const Spec* spec() const { return is_valid ? &*parsed->spec : nullptr; }
};

/// A directive's `when=`, with the `with when(...)` blocks around it. Every part must hold.
struct When {
  /// The conditions that must all hold, with that of the outermost block first.
  std::span<const SpecText> parts;
  /// Whether the condition has a further part that could not be evaluated.
  bool partly_unknown = false;

  bool always() const { return parts.empty() && !partly_unknown; }
  /// The parts, joined by spaces.
  std::string to_string() const;
};

/// The fields that all directives share. Directives are so numerous that small members are placed
/// in the padding of others.
struct Directive {
  /// The directive's call. It may stand in a helper function, even in another file.
  Place call;
  /// The call in the class body that led to the directive: `call` itself, or the call of a helper.
  Place site;
  [[no_unique_address]] When when;
  /// The hosts on which the directive is declared.
  HostSet hosts = kEveryHost;
  /// Whether the directive is certainly declared. It is false under a branch that could not be
  /// decided, and for the built-in table of base classes.
  bool certain = true;
};

/// Where a directive's string is used: in the call, or in the `when(...)` of a block around it.
Place site_of(const SpecText& spec, const Directive& directive);

/// An argument of `version()`, `resource()` or `patch()`, which may come from `default_args`. An
/// argument whose value is Python's `None` is not recorded.
struct Argument {
  /// The parameter's name; `checksum` for the positional digest of `version()`.
  std::string_view name;
  /// Where the keyword is written, in the call or as a key of a `**table`. The place is empty for a
  /// positional argument.
  Place keyword;
  /// The value's expression.
  Place value;
  /// The value, if it is a known string; null otherwise.
  const Text* text = nullptr;
  /// Whether Python takes the value as true; nothing if that is unknown.
  std::optional<bool> truth;
  /// A hash of the value's source text, for a value such as that of `level=2`. It is 0 for a string
  /// or a boolean.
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
  /// The checksum arguments, in the order in which Spack reads them. Spack uses only the last.
  SmallVector<const Argument*, 2> checksums() const;
};

struct VersionDirective : SourceDirective {
  const Text* name = nullptr;
  Version version;
};

struct ResourceDirective : SourceDirective {};

struct PatchDirective : SourceDirective {
  const Text* location = nullptr;
  /// For a patch inside `depends_on`, the name of the dependency. The patch's `when` then refers to
  /// that package.
  std::string_view dependency;

  bool is_remote() const { return location->value.find("://") != std::string_view::npos; }
};

struct VariantValue {
  /// The value as a string. Booleans are "True" and "False".
  const Text* text = nullptr;
  /// The condition under which the value exists, if it is given by `conditional(...)`.
  When when;
  /// The index of the set in `disjoint_sets(...)` that holds the value.
  int group = 0;
};

struct VariantDirective : Directive {
  enum class Kind : std::uint8_t { Boolean, Single, Multi, Unknown };

  const Text* name = nullptr;
  Kind kind = Kind::Unknown;
  /// The default as a string, with "True" and "False" for booleans. It is null if no default is
  /// given, or if it is unknown.
  const Text* default_value = nullptr;
  bool default_missing = false;
  bool description_missing = false;
  bool sticky = false;
  /// Whether the variant may allow more than `values`, because it has a validator or is not fully
  /// known.
  bool open = false;
  std::vector<VariantValue> values;

  bool allows(std::string_view value) const;

  // The members below spell a boolean's values "True" and "False", as `canonical_value` does.
  /// The values that the variant has by default. The list is empty if they are not known.
  std::vector<std::string_view> default_values() const;
  /// The values that the definition names. An open variant may take others too.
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
  /// Whether the directive is written as `extends`.
  bool is_extension = false;
  /// Whether Spack adds the dependency by itself, as it adds python-venv for `extends("python")`.
  bool implied = false;

  /// The dependency's package name. It is empty if the spec is invalid or anonymous.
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
  /// True for the policy `one_of`, and false for `any_of`.
  bool exactly_one = true;
  const Text* message = nullptr;
};

/// One virtual of a `provides`.
struct ProvidesDirective : Directive {
  SpecText spec;
  /// The virtuals that come before this one in the same call, and so are provided together with it.
  std::vector<std::string_view> together;
};

/// `license`, `redistribute` or `can_splice`.
struct OtherDirective : Directive {
  std::string_view name;
  /// The license expression of a `license`. It is null if unknown, and for the other directives.
  const Text* license = nullptr;
};

using AnyDirective = std::variant<VersionDirective*, VariantDirective*, DependencyDirective*,
                                  ConflictDirective*, RequirementDirective*, ProvidesDirective*,
                                  PatchDirective*, ResourceDirective*, OtherDirective*>;

}  // namespace spacklint
