#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "lint/python/syntax.h"

/// What stands under the cursor. The text may be half typed.
namespace spacklint::server {

struct Token {
  enum class Kind : std::uint8_t {
    None,
    Package,
    /// One item of a version list.
    Version,
    /// After a `+` or a `~`.
    Switch,
    /// A word in a spec that is, or may become, the start of `name=value`.
    Setting,
    /// A string that is nothing but a variant's name.
    VariantName,
    Value,
    Patch,
    /// The value of `type=`, or one string in it.
    DependencyType,
    /// In a suppression.
    Rule,
    /// A name of Python's.
    Identifier,
  };

  /// The packages that can stand in the place of a Package.
  enum class Among : std::uint8_t { All, Compilers, Dependencies };

  Kind kind = Kind::None;
  Span span{};
  /// The package that it is about; empty for the file's own. For a Package, the virtual that it has
  /// to provide, if any.
  std::string owner{};
  /// For a Value.
  std::string variant{};
  Among among = Among::All;

  bool is_variant() const { return kind >= Kind::Switch && kind <= Kind::VariantName; }
};

/// In the spec that stands at `spec` in `text`. `start` is what a word at its start is: a Package,
/// or a Setting, with its owner.
Token token_in_spec(std::string_view text, Span spec, std::uint32_t cursor, const Token& start);
/// None if `tree` is null.
Token token_in_recipe(const python::SyntaxTree* tree, std::uint32_t cursor);
Token token_in_yaml(std::string_view text, std::uint32_t cursor);

/// The word around the cursor, which may also hold the `further` characters.
Span word_at(std::string_view text, std::uint32_t cursor, std::string_view further);
/// A Rule, or None, for a cursor in a comment that starts at `comment`.
Token token_in_comment(std::string_view text, std::uint32_t comment, std::uint32_t cursor);

}  // namespace spacklint::server
