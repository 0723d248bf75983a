#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "lint/spec/spec.h"

namespace spacklint {

/// Before Spack 1.0, `%` named a compiler, so `%gcc+a` set `a` on the package itself.
enum class SpecSyntax : std::uint8_t { Legacy, Current };

/// Why Spack would reject the text of a spec.
struct SpecError {
  std::string message;
  Span span;
};

/// The result of parsing a spec. Exactly one of `spec` and `error` is set.
struct ParsedSpec {
  std::optional<Spec> spec;
  std::shared_ptr<const SpecError> error;
};

ParsedSpec parse_spec(std::string_view text, SpecSyntax syntax = SpecSyntax::Current);

/// Does what `parse_spec` does, but parses each text only once, and keeps the result for the life
/// of the program. Safe to call from several threads.
const ParsedSpec& intern_spec(std::string_view text, SpecSyntax syntax);

}  // namespace spacklint
