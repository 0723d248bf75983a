#pragma once

#include <string_view>
#include <vector>

#include "lint/spec/spec.h"

namespace spacklint::solve {

/// One thing that a request asks for, which could be asked otherwise or not at all.
struct RequestPart {
  enum class Kind : std::uint8_t { Version, Variant, Setting, Dependency };

  Kind kind;
  /// The request with only this part, and the dependencies that lead to it.
  Spec spec;
  /// Its place in the request's text, with its sigil. That of a dependency holds its own parts.
  Span span;

  /// The node of `spec` that it is about.
  const Spec& node() const;
};

/// In the order of the text, within each package. `spec` was parsed from `text`.
std::vector<RequestPart> parts_of(const Spec& spec, std::string_view text);

}  // namespace spacklint::solve
