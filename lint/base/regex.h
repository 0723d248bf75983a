#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace spacklint {

/// A Perl-style regular expression whose matching effort is bounded. Safe to share among threads.
class Regex {
 public:
  /// The whole match, then each group. A group that took no part has a null `data()`.
  using Groups = std::vector<std::string_view>;
  enum class Anchor { None, Start, Both };

  explicit Regex(std::string_view pattern);
  bool valid() const { return code_ != nullptr; }

  /// The first match at or after `from`. `gave_up` is set if the search hit its limit of effort.
  std::optional<Groups> search(std::string_view text, std::size_t from = 0,
                               Anchor anchor = Anchor::None, bool* gave_up = nullptr) const;
  /// Every match, from left to right. The pattern must not be able to match an empty text.
  std::vector<Groups> search_all(std::string_view text) const;

 private:
  std::shared_ptr<void> code_;
};

}  // namespace spacklint
