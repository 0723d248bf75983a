#pragma once

#include <string_view>
#include <vector>

#include "lint/python/syntax.h"

namespace spacklint {

/// Something that a function's text does with one of its names.
struct LocalEvent {
  /// `Grow` is `+=`, or a statement that calls `append`, `extend` or `insert`.
  enum class Kind : std::uint8_t { Assign, Grow, Read };

  Kind kind = Kind::Read;
  std::string_view name;
  /// The statement; for `Read`, the name.
  const python::Node* node = nullptr;
  /// What is assigned or added; null for `Read`.
  const python::Node* value = nullptr;
  /// The innermost block around it.
  const python::Node* block = nullptr;
  /// The outermost loop or `try` around it, where the order of the text is not that of the run.
  const python::Node* unordered = nullptr;
};

/// In the order in which they happen if no branch is skipped. Every mention in a nested function,
/// and every other way to bind a name, counts as a read.
std::vector<LocalEvent> find_local_events(const python::SyntaxTree& tree,
                                          const python::Node& function);

/// Whether a run of `function` that has done `earlier` may go on to `later`, going by its blocks.
bool may_follow(const python::Node& function, const LocalEvent& earlier, const LocalEvent& later);

}  // namespace spacklint
