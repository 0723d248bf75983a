#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lint/spec/spec.h"

namespace spacklint {

/// Before Spack 1.0, `%` named a compiler, so `%gcc+a` set `a` on the package itself.
enum class SpecSyntax : std::uint8_t { Legacy, Current };

/// A spec, or why Spack would reject the text.
struct ParsedSpec {
  std::optional<Spec> spec;
  std::string error;
  Span error_span;
};

ParsedSpec parse_spec(std::string_view text, SpecSyntax syntax = SpecSyntax::Current);

/// The same, parsed once and kept for the life of the program. Safe to call from several threads.
const ParsedSpec& intern_spec(std::string_view text, SpecSyntax syntax);

}  // namespace spacklint
