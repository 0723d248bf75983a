#include "upstream/python/requirement.h"

#include "lint/base/regex.h"
#include "lint/base/strings.h"

namespace spacklint::upstream {
namespace {

Truth comparison_holds(std::string_view variable, std::string_view sign, std::string_view value,
                       Numbers python) {
  // The extra is judged apart from the marker.
  if (variable == "extra") return sign == "==" ? Truth::Yes : Truth::Maybe;
  if (variable.starts_with("python_") && !python.empty() && !contains(sign, "in")) {
    if (variable == "python_version") python.resize(2);
    const bool is_allowed =
        Bounds::parse(std::string(sign == "!=" ? "==" : sign).append(value)).allows(python);
    return truth_of(is_allowed != (sign == "!="));
  }
  static const std::map<std::string_view, std::string_view> kOnLinux = {
      {"sys_platform", "linux"},
      {"platform_system", "Linux"},
      {"os_name", "posix"},
      {"implementation_name", "cpython"},
      {"platform_python_implementation", "CPython"}};
  const auto known = kOnLinux.find(variable);
  if (known == kOnLinux.end() || !is_one_of(sign, {"==", "!="})) return Truth::Maybe;
  return truth_of((known->second == value) == (sign == "=="));
}

class MarkerReader {
 public:
  MarkerReader(std::string_view text, const Numbers& python) : rest_(text), python_(python) {}

  Truth whole() {
    const Truth truth = any();
    return trim(rest_).empty() ? truth : Truth::Maybe;
  }

 private:
  bool take(std::string_view word) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  Truth any() {
    Truth truth = all();
    while (take("or")) truth = either(truth, all());
    return truth;
  }

  Truth all() {
    Truth truth = single();
    while (take("and")) truth = both(truth, single());
    return truth;
  }

  Truth single() {
    static const Regex kComparison(R"(^(\w+)\s*([<>=!~]+|in|not in)\s*(['"])(.*?)\3)");
    if (take("(")) {
      const Truth inner = any();
      return take(")") ? inner : Truth::Maybe;
    }
    const auto match = kComparison.search(rest_);
    if (!match) return Truth::Maybe;
    rest_.remove_prefix((*match)[0].size());
    return comparison_holds((*match)[1], (*match)[2], (*match)[4], python_);
  }

  std::string_view rest_;
  const Numbers& python_;
};

}  // namespace

std::string normal_name(std::string_view name) {
  return replace_all(replace_all(to_lower(name), "_", "-"), ".", "-");
}

std::optional<Need> parse_requirement(std::string_view text, Line line) {
  constexpr std::size_t kLongest = 500;
  static const Regex kRequirement(
      R"((?s)^\s*([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*\(?([<>=!~][^;)]*|@[^;]*|)\)?\s*(?:;(.*))?$)");
  static const Regex kExtra(R"(\bextra\s*==\s*['"]([^'"]+))");
  const auto match = text.size() <= kLongest ? kRequirement.search(text) : std::nullopt;
  if (!match) return std::nullopt;
  Need need{Need::Kind::PythonModule, std::string((*match)[1]), std::move(line),
            Bounds::parse((*match)[2])};
  need.marker = trim((*match)[3]);
  if (const auto extra = kExtra.search(need.marker)) need.extra = (*extra)[1];
  return need;
}

Truth marker_holds(std::string_view marker, const Numbers& python) {
  return marker.empty() ? Truth::Yes : MarkerReader(marker, python).whole();
}

}  // namespace spacklint::upstream
