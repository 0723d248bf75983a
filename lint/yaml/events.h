#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "lint/source/source_file.h"

namespace spacklint::yaml {

/// The reason why a text cannot be read as YAML, and where in the text it lies.
struct Problem {
  Span span;
  std::string message;
  /// Whether Spack would fail on the text too. It is false if the problem is a limit of
  /// spacklint's.
  bool stops_spack = true;
};

struct Event {
  enum class Kind : std::uint8_t { Document, Scalar, Alias, List, Map, Close, End };

  Kind kind = Kind::End;
  Span span{};
  /// The name of the anchor that this node defines, or that this alias refers to.
  std::string anchor{};
  std::string value{};
  /// Whether the event is a plain scalar: one that is not quoted, not a block, and not tagged
  /// `!!str`.
  bool is_plain = false;
};

/// The stream of libyaml's parser events for a text, with their positions as byte offsets.
class Events {
 public:
  /// `text` must be valid UTF-8.
  explicit Events(std::string_view text);

  /// Returns the next event. Throws Problem at a syntax error.
  Event next();

 private:
  std::uint32_t offset_of(std::size_t character) const;
  Problem problem() const;

  std::string input_;
  /// Where each character of the text starts, and where the last one ends.
  std::vector<std::uint32_t> offsets_;
  std::shared_ptr<void> parser_;
};

}  // namespace spacklint::yaml
