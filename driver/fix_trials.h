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
  /// The `Fact`s that could not be worked out, of which the rules say nothing.
  unsigned unknown = 0;
};

using CheckText = std::function<TextVerdict(std::string text)>;

/// Tries the fixes of one recipe's `findings` on its `text`, and withdraws each that leaves its
/// finding or brings a new one. The fixes that stay are right together too.
void withdraw_wrong_fixes(std::vector<Finding>& findings, std::string_view text,
                          const CheckText& check);

}  // namespace spacklint
