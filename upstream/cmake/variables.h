#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "upstream/cmake/script.h"
#include "upstream/truth.h"

namespace spacklint::upstream::cmake {

/// A string, or nothing if it is not known.
using Value = std::optional<std::string>;
using Bindings = std::map<std::string, Value, std::less<>>;

/// An argument with its variables put in.
struct Word {
  Value value;
  bool is_quoted = false;
};

/// The variables of a running CMake. One that nothing has set is unknown, since CMake and its
/// modules set many.
struct Variables {
  /// The innermost last.
  std::vector<Bindings> scopes;
  Bindings cache;

  /// Null if nothing has set it.
  const Value* find(std::string_view name) const;
  Value expand(std::string_view text) const;
  /// A list that is not quoted becomes several words.
  std::vector<Word> expand(std::span<const Argument> arguments) const;
  /// The arguments of an `if`.
  Truth test(std::span<const Word> words) const;
};

}  // namespace spacklint::upstream::cmake
