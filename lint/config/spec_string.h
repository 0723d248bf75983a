#pragma once

#include <string>

#include "lint/spec/spec_parser.h"
#include "lint/yaml/node.h"

namespace spacklint::config {

/// A YAML scalar that is parsed as a spec.
struct SpecString {
  /// `sigil` is put before the scalar's text, such as the `^` or `%` of a `$^name` reference. It
  /// may be empty.
  SpecString(const yaml::Node& scalar, SpecSyntax syntax, std::string_view sigil = "")
      : node(&scalar),
        text(std::string(sigil).append(scalar.text.value)),
        parsed(parse_spec(text, syntax)) {}

  const yaml::Node* node;
  /// The text that was parsed: the sigil followed by the scalar's value.
  std::string text;
  ParsedSpec parsed;

  /// The parsed spec, or null if the text is not a valid spec.
  const Spec* spec() const { return parsed.spec ? &*parsed.spec : nullptr; }
  std::string_view part(Span span) const {
    return std::string_view(text).substr(span.begin, span.size());
  }
  /// The place in the YAML file that a finding about this span of `text` should point at.
  Place locate(Span span) const { return node->text.locate(in_scalar(span)); }
  /// The place in the YAML file where this span of `text` is written literally, so that a fix may
  /// edit it. It is empty if there is none.
  Place literal(Span span) const { return node->text.literal(in_scalar(span)); }

 private:
  Span in_scalar(Span span) const {
    const auto added = static_cast<std::uint32_t>(text.size() - node->text.value.size());
    return {std::max(span.begin, added) - added, std::max(span.end, added) - added};
  }
};

}  // namespace spacklint::config
