#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "lint/source/source_file.h"

namespace spacklint::yaml {

/// Why a text cannot be read.
struct Problem {
  Span span;
  std::string message;
  /// False for a limit of spacklint's, where Spack may well read the text.
  bool stops_spack = true;
};

struct Event {
  enum class Kind : std::uint8_t { Document, Scalar, Alias, List, Map, Close, End };

  Kind kind = Kind::End;
  Span span{};
  /// The anchor that it defines, or that an alias names.
  std::string anchor{};
  std::string value{};
  /// A scalar with no quotes, block mark or tag.
  bool is_plain = false;
};

/// libyaml's events, with places in bytes.
class Events {
 public:
  /// `text` is valid UTF-8.
  explicit Events(std::string_view text);

  /// Throws Problem.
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
