#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spacklint::upstream::cmake {

struct Argument {
  /// As written, without its quotes. A parenthesis is an argument of its own.
  std::string_view text;
  bool is_quoted = false;
  /// It stands in brackets, where no variable is put in.
  bool is_raw = false;
};

struct Command {
  /// In lower case.
  std::string name;
  std::vector<Argument> arguments;
  std::size_t offset = 0;
  /// For one that starts a block or a branch, the number of the command that ends it.
  std::size_t end = 0;
  /// Unless the project defines its commands anew, it changes no variable and asks for nothing.
  /// For an `if`, that holds for all its branches.
  bool is_idle = false;
  /// Whether the recipe may change or remove it; nothing until that is asked.
  mutable std::optional<bool> is_in_doubt{};
};

/// The commands of a CMake file, which point into `text`. What is no command is passed over.
/// Each command and argument takes one from `room`, and reading stops when none is left.
std::vector<Command> parse_script(std::string_view text, std::size_t& room);

}  // namespace spacklint::upstream::cmake
