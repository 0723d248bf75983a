#include "upstream/cmake/text.h"

#include <charconv>

#include "lint/base/strings.h"
#include "upstream/tree/source_tree.h"

namespace spacklint::upstream::cmake {

bool may_be(std::string_view outline, std::string_view name) {
  // Matching takes quadratic time at worst, so a very long name is assumed to match.
  constexpr std::size_t kLongest = 255;
  if (name.size() > kLongest) return true;
  std::size_t at = 0;
  std::size_t after_hole = std::string_view::npos;
  for (std::size_t i = 0, filled_to = 0; i < name.size();) {
    if (at < outline.size() && outline[at] == kHole) {
      after_hole = ++at;
      filled_to = i;
      if (at == outline.size()) return true;
    } else if (at < outline.size() && to_lower(outline[at]) == to_lower(name[i])) {
      ++at;
      ++i;
    } else if (after_hole == std::string_view::npos) {
      return false;
    } else {
      at = after_hole;
      i = ++filled_to;
    }
  }
  return outline.find_first_not_of(kHole, at) == std::string_view::npos;
}

Truth are_equal(std::string_view one, std::string_view other) {
  if (is_known(one) && is_known(other)) return truth_of(one == other);
  // In a list that may have more items, the semicolon before the unknown part may not really be
  // there, so it is dropped.
  const auto start_of = [](std::string_view text) {
    text = text.substr(0, text.find(kHole));
    return text.substr(0, text.find_last_not_of(';') + 1);
  };
  const auto may_grow_to = [&](std::string_view text, std::string_view longer) {
    return !is_known(text) && longer.starts_with(start_of(text));
  };
  return may_grow_to(one, other) || may_grow_to(other, one) ? Truth::Maybe : Truth::No;
}

std::string either_text(std::string_view one, std::string_view other) {
  if (one == other) return std::string(one);
  // Only whole list items of the common prefix are kept, so that a loop soon reaches a fixed point.
  const std::string first =
      std::string(one.substr(0, one.find(kHole))) + (is_known(one) ? ";" : "");
  const std::string second =
      std::string(other.substr(0, other.find(kHole))) + (is_known(other) ? ";" : "");
  const std::string shared(first.begin(), std::ranges::mismatch(first, second).in1);
  return shared.substr(0, shared.rfind(';') + 1) + kHole;
}

Truth is_on(std::string_view value) {
  if (value.ends_with("-NOTFOUND")) return Truth::No;
  if (!is_known(value))
    return contains(value, "/") && !value.ends_with(kHole) ? Truth::Yes : Truth::Maybe;
  constexpr std::size_t kLongestConstant = 8;
  return truth_of(
      value.size() > kLongestConstant ||
      !is_one_of(to_upper(value), {"", "0", "OFF", "NO", "FALSE", "N", "IGNORE", "NOTFOUND"}));
}

std::optional<long> integer_in(std::string_view text) {
  // The number is parsed as an `int`, so that callers can compute with it as a `long` without
  // overflow.
  int number = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && rest == text.end() ? std::optional<long>(number) : std::nullopt;
}

std::vector<std::string> items_of(std::string_view list) {
  if (list.empty()) return {};
  std::vector<std::string> items(1);
  int brackets = 0;
  for (std::size_t i = 0; i < list.size(); ++i) {
    const char c = list[i];
    brackets += c == '[' ? 1 : c == ']' ? -1 : 0;
    if (c == '\\' && i + 1 < list.size() && list[i + 1] == ';') {
      items.back() += list[++i];
    } else if (c == ';' && brackets == 0) {
      items.emplace_back();
    } else {
      items.back() += c;
    }
  }
  return items;
}

std::string absolute_path(std::string_view folder, std::string_view path) {
  if (path.starts_with(kHole) || (!path.starts_with('/') && !folder.starts_with('/')))
    return path.starts_with(kHole) ? std::string(path) : kUnknown + "/" + std::string(path);
  const std::string inside = path_within(path.starts_with('/') ? "" : folder, path);
  const bool steps_out_of_a_hole = contains(path, "..") && !(is_known(path) && is_known(folder));
  return inside == ".." || steps_out_of_a_hole ? kUnknown : "/" + inside;
}

std::optional<std::string> in_sources(std::string_view path) {
  if (!path.starts_with(kSourceRoot)) return std::nullopt;
  path.remove_prefix(kSourceRoot.size());
  if (!path.empty() && path[0] != '/') return std::nullopt;
  return std::string(path.substr(path.empty() ? 0 : 1));
}

bool names_own_folder(std::string_view text) {
  return contains(text, kSourceRoot) || contains(text, kBuildRoot);
}

}  // namespace spacklint::upstream::cmake
