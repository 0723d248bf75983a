#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lint/report/finding.h"

namespace spacklint {

struct EditedText {
  std::string text;
  /// The fixes that were made. One that overlaps an earlier one is left for another pass.
  std::vector<const Fix*> applied;
};

/// `text` with the edits of `fixes` made. An edit that two fixes share is made once.
EditedText apply_fixes(std::string_view text, const std::vector<const Fix*>& fixes);

/// Up to `most` texts, each of which is `after` with one part of the change from `before` undone:
/// one run of changed lines, or one line of such a run.
std::vector<std::string> partly_undone(std::string_view before, std::string_view after,
                                       std::size_t most);

/// The change from `before` to `after` as `patch -p1` takes it; empty if there is none.
std::string unified_diff(std::string_view path, std::string_view before, std::string_view after);

}  // namespace spacklint
