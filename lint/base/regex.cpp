#include "lint/base/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

namespace spacklint {
namespace {

constexpr std::uint32_t kMatchEffort = 100'000;

PCRE2_SPTR code_units(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.data() != nullptr ? text.data() : "");
}

pcre2_match_context* bounded_context() {
  static pcre2_match_context* const context = [] {
    pcre2_match_context* made = pcre2_match_context_create(nullptr);
    pcre2_set_match_limit(made, kMatchEffort);
    return made;
  }();
  return context;
}

}  // namespace

Regex::Regex(std::string_view pattern) {
  int error = 0;
  PCRE2_SIZE offset = 0;
  if (auto* code =
          pcre2_compile(code_units(pattern), pattern.size(), 0, &error, &offset, nullptr)) {
    code_ = std::shared_ptr<pcre2_code>(code, pcre2_code_free);
  }
}

std::optional<Regex::Groups> Regex::search(std::string_view text, std::size_t from, Anchor anchor,
                                           bool* gave_up) const {
  const auto* code = static_cast<const pcre2_code*>(code_.get());
  const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> match(
      pcre2_match_data_create_from_pattern(code, nullptr), pcre2_match_data_free);
  const std::uint32_t options = (anchor != Anchor::None ? PCRE2_ANCHORED : 0) |
                                (anchor == Anchor::Both ? PCRE2_ENDANCHORED : 0);
  const int status = pcre2_match(code, code_units(text), text.size(), from, options, match.get(),
                                 bounded_context());
  if (status < 0) {
    if (gave_up != nullptr && status != PCRE2_ERROR_NOMATCH) *gave_up = true;
    return std::nullopt;
  }
  const PCRE2_SIZE* ends = pcre2_get_ovector_pointer(match.get());
  Groups groups(pcre2_get_ovector_count(match.get()));
  for (std::size_t i = 0; i < static_cast<std::size_t>(status); ++i) {
    if (ends[2 * i] <= ends[2 * i + 1] && ends[2 * i] != PCRE2_UNSET) {
      groups[i] = text.substr(ends[2 * i], ends[2 * i + 1] - ends[2 * i]);
    }
  }
  return groups;
}

std::vector<Regex::Groups> Regex::search_all(std::string_view text) const {
  std::vector<Groups> all;
  for (std::size_t from = 0; auto match = search(text, from);) {
    from = match->front().end() - text.begin();
    all.push_back(std::move(*match));
  }
  return all;
}

}  // namespace spacklint
