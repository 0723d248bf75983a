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
    /// A variant's name after a `+` or a `~`.
    Switch,
    /// A word in a spec that is, or may become, the start of `name=value`.
    Setting,
    /// A string that is nothing but a variant's name.
    VariantName,
    Value,
    Patch,
    /// The value of `type=`, or one string in it.
    DependencyType,
    /// A rule's name in a suppression comment.
    Rule,
    /// A Python identifier.
    Identifier,
  };

  /// Which packages fit where a token of kind Package stands.
  enum class Among : std::uint8_t { All, Compilers, Dependencies };

  Kind kind = Kind::None;
  Span span{};
  /// The package that the token is about; empty for the file's own package. For a token of kind
  /// Package, the virtual that it has to provide, if any.
  std::string owner{};
  /// For a token of kind Value, the name of the variant.
  std::string variant{};
  Among among = Among::All;

  bool is_variant() const { return kind >= Kind::Switch && kind <= Kind::VariantName; }
};

/// The token under the cursor in the spec at the span `spec` of `text`. `start` says how to read a
/// word at the spec's start: as a Package or as a Setting, and with which owner.
Token token_in_spec(std::string_view text, Span spec, std::uint32_t cursor, const Token& start);
/// The token under the cursor in a recipe. Its kind is None if `tree` is null.
Token token_in_recipe(const python::SyntaxTree* tree, std::uint32_t cursor);
Token token_in_yaml(std::string_view text, std::uint32_t cursor);

/// The span of the word around the cursor. The characters in `further` count as word characters
/// too.
Span word_at(std::string_view text, std::uint32_t cursor, std::string_view further);
/// The token under the cursor in a comment that starts at the offset `comment`: a Rule within a
/// suppression's brackets, and otherwise None.
Token token_in_comment(std::string_view text, std::uint32_t comment, std::uint32_t cursor);

}  // namespace spacklint::server
