#include "installed/excerpt.h"

#include "fetchcheck/net/web_url.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"

namespace spacklint::installed {

std::string_view line_around(std::string_view text, std::size_t offset) {
  const std::size_t begin = text.substr(0, offset).rfind('\n') + 1;
  const std::string_view line = text.substr(begin, text.find('\n', offset) - begin);
  return line.ends_with('\r') ? line.substr(0, line.size() - 1) : line;
}

Location excerpt_at(const std::string& path, std::string_view text, std::size_t offset) {
  constexpr std::size_t kAround = 150;
  static const Regex kUrl(R"(\w{2,10}://[^\s'"]+)");
  const std::string_view line = line_around(text, offset);
  std::string shown(line);
  for (const Regex::Groups& url : kUrl.search_all(line))
    shown = replace_all(shown, url[0], fetch::without_credentials(url[0]));
  const std::size_t column =
      std::min(static_cast<std::size_t>(text.data() + offset - line.data()), shown.size());
  const std::size_t from = column > kAround ? column - kAround : 0;
  const bool goes_on = shown.size() > column + kAround;
  shown = (from > 0 ? "..." : "") + shown.substr(from, column + kAround - from) +
          (goes_on ? "..." : "");

  Location location = Location::of_path(path);
  location.begin.line = location.end.line =
      1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
  location.end.column = 1 + static_cast<int>(code_points(shown));
  location.source_line = std::move(shown);
  return location;
}

}  // namespace spacklint::installed
