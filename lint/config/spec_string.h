#pragma once

#include <string>

#include "lint/spec/spec_parser.h"
#include "lint/yaml/node.h"

namespace spacklint::config {

/// A scalar that is read as a spec.
struct SpecString {
  /// `sigil` is the `^` or `%` that a reference puts before the text, if any.
  SpecString(const yaml::Node& scalar, SpecSyntax syntax, std::string_view sigil = "")
      : node(&scalar),
        text(std::string(sigil).append(scalar.text.value)),
        parsed(parse_spec(text, syntax)) {}

  const yaml::Node* node;
  /// What was parsed.
  std::string text;
  ParsedSpec parsed;

  /// Null if the text is no spec.
  const Spec* spec() const { return parsed.spec ? &*parsed.spec : nullptr; }
  std::string_view part(Span span) const {
    return std::string_view(text).substr(span.begin, span.size());
  }
  /// Where to point for a part of `text`.
  Place locate(Span span) const { return node->text.locate(in_scalar(span)); }
  /// The same, but no place unless it may be edited.
  Place literal(Span span) const { return node->text.literal(in_scalar(span)); }

 private:
  Span in_scalar(Span span) const {
    const auto added = static_cast<std::uint32_t>(text.size() - node->text.value.size());
    return {std::max(span.begin, added) - added, std::max(span.end, added) - added};
  }
};

}  // namespace spacklint::config
