#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "upstream/autoconf/m4.h"

/// A parser for the POSIX shell's language. It accepts the placeholders that unknown M4 macros
/// leave in a script, which no maintained grammar does.
namespace spacklint::upstream::autoconf {

struct Node {
  /// The comment on each kind says what a node of that kind has in `text` and `children`.
  enum class Kind : std::uint8_t {
    /// The children are commands, which run in order.
    List,
    /// A simple command, whose children are its `Word`s.
    Simple,
    /// `a && b`, whose children are the two commands.
    And,
    /// `a || b`, whose children are the two commands.
    Or,
    /// `! a`, whose child is the command.
    Not,
    /// The children are a condition and a body for each branch, and then any `else` body. All are
    /// `List`s.
    If,
    /// The children are the tested `Word`, and then for each branch a `Simple` with its patterns
    /// and a `List` with its body.
    Case,
    /// `text` is the loop variable. The children are a `Simple` with the values and a `List` with
    /// the body.
    For,
    /// A `while` or `until` loop. The children are two `List`s, the condition and the body.
    While,
    /// A function definition. `text` is its name, and the child is its body.
    Function,
    /// A pipeline or a subshell. It cannot change the script's variables, so its commands are
    /// dropped.
    Apart,

    /// The children are the word's parts, each a `Text`, `Parameter`, `Output` or `Unknown`.
    Word,
    /// Literal characters, which are in `text`.
    Text,
    /// A variable reference, with the name in `text`. For `${a:-b}` and the like, the children are
    /// a `Text` with the operator and a `Word` with its operand.
    Parameter,
    /// A command substitution. `text` has the command as written, which may be cut short.
    Output,
    /// An argument of an unknown macro. `text` is an index into `Script::unknowns`.
    Unknown,
  };

  Kind kind = Kind::List;
  bool is_quoted = false;
  std::string text{};
  std::vector<Node> children{};
};

struct Script {
  /// The commands up to the first that does not parse.
  Node commands;
  /// The syntax tree of each entry of `Expansion::unknowns`. An entry that does not parse becomes a
  /// list of the assignments that it seems to contain, with unknown values.
  std::vector<Node> unknowns;
  /// Why `commands` ends before the script does, or empty if the whole script was parsed.
  std::string fault;
};

Script parse(const Expansion& expansion);

}  // namespace spacklint::upstream::autoconf
