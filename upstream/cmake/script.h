#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spacklint::upstream::cmake {

struct Argument {
  /// The argument as written, without its quotes. A parenthesis is an argument of its own.
  std::string_view text;
  bool is_quoted = false;
  /// Whether this is a bracket argument, `[[...]]`, in which variables are not expanded.
  bool is_raw = false;
};

struct Command {
  /// The command's name, in lower case.
  std::string name;
  std::vector<Argument> arguments;
  std::size_t offset = 0;
  /// For a command that starts a block or a branch, the index of the command that ends it.
  std::size_t end = 0;
  /// Whether the command can be skipped, as it changes no variable and asks for nothing, unless the
  /// project redefines built-in commands. For an `if`, this covers all its branches.
  bool is_idle = false;
  /// Whether the recipe may change or remove this command. `Project::is_in_doubt` fills this in on
  /// first use.
  mutable std::optional<bool> is_in_doubt{};
};

/// Parses a CMake file into commands, which point into `text`. Anything that is not a command is
/// skipped. Each command and argument takes one from the budget `room`, and parsing stops when that
/// is zero.
std::vector<Command> parse_script(std::string_view text, std::size_t& room);

}  // namespace spacklint::upstream::cmake
