#pragma once

#include <string>
#include <vector>

#include "lint/source/source_file.h"

namespace spacklint::server {

/// A recipe that is being typed, with the lines that do not parse blanked out.
struct RepairedText {
  explicit RepairedText(std::string original);

  /// As long as the original, and equal to it if that parses or cannot be repaired.
  std::string text;
  std::vector<Span> blanked;
};

}  // namespace spacklint::server
