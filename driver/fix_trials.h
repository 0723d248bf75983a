#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "lint/report/finding.h"

namespace spacklint {

/// What a check says of one text of a recipe.
struct TextVerdict {
  std::vector<Finding> findings;
  bool parses = true;
  /// A bit mask of the `Fact`s that could not be worked out, and about which the rules are
  /// therefore silent.
  unsigned unknown = 0;
};

using CheckText = std::function<TextVerdict(std::string text)>;

/// Applies the fixes of one file's `findings` to a copy of its `text`, and withdraws each fix that
/// does not remove its finding or that causes a new one. The remaining fixes also work together.
void withdraw_wrong_fixes(std::vector<Finding>& findings, std::string_view text,
                          const CheckText& check);

}  // namespace spacklint
