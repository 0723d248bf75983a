#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// Meson's language. Its only kept parser is Meson's own, in Python, so this one is ours.
namespace spacklint::upstream::meson {

struct Node {
  /// Each with its `text` and its children.
  enum class Kind : std::uint8_t {
    Block,     ///< statement*
    If,        ///< (condition, Block)*; the condition of an `else` is the name `true`
    Foreach,   ///< Name, Name?, collection, Block
    Assign,    ///< the variable; value
    Name,      ///< the name, which may be `true`, `false`, `break` or `continue`
    Number,    ///< its digits
    String,    ///< its value
    Format,    ///< the value of an f-string
    Array,     ///< value*
    Dict,      ///< Pair*
    Pair,      ///< key, value
    Call,      ///< the function; (value | Pair)*
    Method,    ///< the method; object, (value | Pair)*
    Operator,  ///< such as `+`, `not`, `not in`, `[` or `?`; operand*
  };

  Kind kind = Kind::Block;
  std::uint32_t offset = 0;
  std::string text{};
  std::vector<Node> children{};
};

struct Script {
  Node block;
  /// Why the file was not parsed; empty if it was.
  std::string fault;
};

/// Takes one from `room` for each token, and gives up if none is left.
Script parse(std::string_view text, std::size_t& room);

}  // namespace spacklint::upstream::meson
