#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// A parser for Meson's language. We have our own, because the only maintained one is part of Meson
/// and is written in Python.
namespace spacklint::upstream::meson {

struct Node {
  /// The comment on each kind says what a node of that kind has in `text` and `children`.
  enum class Kind : std::uint8_t {
    /// The children are statements, which run in order.
    Block,
    /// The children are a condition and a `Block` for each branch. The condition of an `else` is
    /// the name `true`.
    If,
    /// The children are one or two `Name`s for the loop variables, the collection, and a `Block`.
    Foreach,
    /// `text` is the variable's name, and the child is the assigned value.
    Assign,
    /// `text` is the name, which may be `true`, `false`, `break` or `continue`.
    Name,
    /// `text` has the number's digits.
    Number,
    /// `text` is the string's value.
    String,
    /// An f-string. `text` is its value before the placeholders are filled in.
    Format,
    /// The children are the array's items.
    Array,
    /// The children are a `Pair` for each entry.
    Dict,
    /// A dictionary entry or a keyword argument. The children are the key and the value.
    Pair,
    /// `text` is the function's name. The children are the arguments, with a `Pair` for each
    /// keyword.
    Call,
    /// `text` is the method's name. The children are the object and then the arguments.
    Method,
    /// `text` is the operator, such as `+`, `not`, `not in`, `[` or `?`. The children are its
    /// operands.
    Operator,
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

/// Parses a Meson file. Each token takes one from the budget `room`, and parsing fails when that is
/// zero.
Script parse(std::string_view text, std::size_t& room);

}  // namespace spacklint::upstream::meson
