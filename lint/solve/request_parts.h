#pragma once

#include <string_view>
#include <vector>

#include "lint/spec/spec.h"

namespace spacklint::solve {

/// One thing that a request asks for, such as a version or a variant, which could be changed or
/// dropped on its own.
struct RequestPart {
  enum class Kind : std::uint8_t { Version, Variant, Setting, Dependency };

  Kind kind;
  /// The request with only this part, and the dependencies that lead to it.
  Spec spec;
  /// The part's span in the request's text, including its sigil. The span of a dependency also
  /// covers that dependency's version and variants.
  Span span;

  /// The node of `spec` that this part constrains.
  const Spec& node() const;
};

/// Splits a request into its parts: the version, variants and settings of each node, followed by
/// its dependencies. `spec` must have been parsed from `text`.
std::vector<RequestPart> parts_of(const Spec& spec, std::string_view text);

}  // namespace spacklint::solve
