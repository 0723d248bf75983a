#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lint/python/syntax.h"

namespace spacklint {

/// The text of a Python call, whose arguments can be changed one by one. The result is laid out as
/// `ruff format` would do it with the settings of spack-packages.
struct CallText {
  struct Argument {
    /// The argument's keyword. It is empty for a positional argument.
    std::string keyword;
    /// The argument's value, as Python code.
    std::string value;
    /// The span of the value in the file. It is empty for an argument that was added.
    Span span{};
  };

  std::string callee;
  std::vector<Argument> arguments{};
  /// Whether the call had a trailing comma, which makes ruff keep each argument on a line of its
  /// own.
  bool is_exploded = false;
  char quote = '"';

  static CallText of(const python::SyntaxTree& tree, const python::Node& call);

  /// Returns the argument with that keyword, or null if there is none.
  Argument* find(std::string_view keyword);
  /// Finds an argument by its span.
  Argument* at(Span span);
  /// Sets the keyword argument to the string `text`, or removes the argument if `text` is empty.
  void set(std::string_view keyword, std::string_view text);

  /// Returns `text` as a Python string literal, escaped so that no content can end the literal.
  std::string quoted(std::string_view text) const;
  std::string on_one_line() const;
  /// Formats the call for a line that starts with `indent`, and that has `trailing` more columns
  /// after the call.
  std::string laid_out(std::string_view indent, std::string_view line_end,
                       std::size_t trailing = 0) const;
};

}  // namespace spacklint
