#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "upstream/autoconf/m4.h"

/// The structure of the POSIX shell's language, with the gaps that unknown macros leave in it. No
/// kept grammar allows for those.
namespace spacklint::upstream::autoconf {

struct Node {
  /// Each with its `text` and its children.
  enum class Kind : std::uint8_t {
    List,      ///< command*
    Simple,    ///< Word*
    And,       ///< command, command
    Or,        ///< command, command
    Not,       ///< command
    If,        ///< (List, List)*, List?
    Case,      ///< Word, (Simple, List)*; each Simple holds patterns
    For,       ///< the variable; Simple, List
    While,     ///< List, List; also `until`
    Function,  ///< its name; command
    Apart,     ///< a pipeline or a subshell, which changes nothing here

    Word,       ///< (Text | Parameter | Output | Unknown)*
    Text,       ///< the characters
    Parameter,  ///< its name; (Text, Word)?, which are an operator such as `:-` and its word
    Output,     ///< the command whose output it is, as written
    Unknown,    ///< an index into `Script::unknowns`
  };

  Kind kind = Kind::List;
  bool is_quoted = false;
  std::string text{};
  std::vector<Node> children{};
};

struct Script {
  /// The commands up to the first that does not parse.
  Node commands;
  /// Each of `Expansion::unknowns`. One that does not parse has the assignments that it seems to
  /// hold, with values that are not known.
  std::vector<Node> unknowns;
  /// Why `commands` ends early; empty if it does not.
  std::string fault;
};

Script parse(const Expansion& expansion);

}  // namespace spacklint::upstream::autoconf
