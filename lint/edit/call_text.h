#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lint/python/syntax.h"

namespace spacklint {

/// A call as text that can be changed argument by argument, and is then laid out as `ruff format`
/// does with the settings of spack-packages.
struct CallText {
  struct Argument {
    /// Empty for a positional argument.
    std::string keyword;
    /// Python code.
    std::string value;
    /// Where the value stood in the file, if it did.
    Span span{};
  };

  std::string callee;
  std::vector<Argument> arguments{};
  /// The call ended in a comma, which keeps each argument on a line of its own.
  bool is_exploded = false;
  char quote = '"';

  static CallText of(const python::SyntaxTree& tree, const python::Node& call);

  /// Each is null if there is no such argument.
  Argument* find(std::string_view keyword);
  Argument* at(Span span);
  /// Gives a keyword a string as its value, or takes the keyword out if the string is empty.
  void set(std::string_view keyword, std::string_view text);

  /// A string literal. Whatever `text` holds, it stays text.
  std::string quoted(std::string_view text) const;
  std::string on_one_line() const;
  /// The call for a line that starts with `indent`, and has `trailing` more columns after it.
  std::string laid_out(std::string_view indent, std::string_view line_end,
                       std::size_t trailing = 0) const;
};

}  // namespace spacklint
