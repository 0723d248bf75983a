#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lint/base/strings.h"
#include "upstream/python/requirement.h"

namespace spacklint::upstream {
namespace {

/// Whether `version` fits one clause of PEP 440.
Truth version_fits(std::string_view version, std::string_view sign, std::string_view wanted) {
  const auto release = Release::parse(version, Numbering::Python);
  const Bounds bounds = Bounds::parse(std::string(sign).append(wanted), Numbering::Python);
  return release && bounds.is_exact ? truth_of(bounds.allows(*release)) : Truth::Maybe;
}

/// Reads a marker by the grammar of PEP 508.
class MarkerReader {
 public:
  MarkerReader(std::string_view text, Numbers python, const Host& host)
      : rest_(text), python_(std::move(python)), host_(host) {}

  Truth whole() {
    const Truth truth = any(0);
    return trim(rest_).empty() && !is_malformed_ ? truth : Truth::Maybe;
  }

  /// The first extra that the marker tests for.
  std::string_view extra;

 private:
  static constexpr int kDeepest = 50;

  struct Operand {
    /// The name of a marker variable, or empty if the operand is a quoted string.
    std::string variable;
    std::string_view string;
  };

  bool take(std::string_view word) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  template <typename Test>
  std::string_view take_while(Test test) {
    rest_ = trim(rest_);
    const std::string_view run(rest_.begin(), std::ranges::find_if_not(rest_, test));
    rest_.remove_prefix(run.size());
    return run;
  }

  Truth any(int depth) {
    Truth truth = all(depth);
    while (take("or")) truth = either(truth, all(depth));
    return truth;
  }

  Truth all(int depth) {
    Truth truth = single(depth);
    while (take("and")) truth = both(truth, single(depth));
    return truth;
  }

  Truth single(int depth) {
    if (depth < kDeepest && take("(")) {
      const Truth inner = any(depth + 1);
      is_malformed_ = !take(")") || is_malformed_;
      return inner;
    }
    const Operand left = operand();
    std::string_view sign = take_while([](char c) { return contains("<>=!~", {&c, 1}); });
    if (sign.empty()) {
      sign = take("not") ? "not in" : "in";
      is_malformed_ = !take("in") || is_malformed_;
    }
    return comparison(left, sign, operand());
  }

  Operand operand() {
    static constexpr WordCharactersAnd kInVariable(".");
    rest_ = trim(rest_);
    if (rest_.starts_with('"') || rest_.starts_with('\'')) {
      if (const std::size_t end = rest_.find(rest_[0], 1); end != std::string_view::npos)
        return {"", std::exchange(rest_, rest_.substr(end + 1)).substr(1, end - 1)};
    }
    // Dots become underscores, because the older PEP 345 wrote `sys.platform` for `sys_platform`.
    Operand named{replace_all(take_while(kInVariable), ".", "_")};
    is_malformed_ = is_malformed_ || named.variable.empty();
    return named;
  }

  static bool is_version(const Operand& operand) {
    return is_one_of(operand.variable,
                     {"python_version", "python_full_version", "implementation_version"});
  }

  std::optional<std::string> value_of(const Operand& operand) const {
    if (operand.variable.empty()) return std::string(operand.string);
    if (is_version(operand) && !python_.empty()) {
      Numbers numbers = python_;
      numbers.resize(operand.variable == "python_version" ? 2 : 3);
      return fmt::format("{}", fmt::join(numbers, "."));
    }
    for (const auto& [variable, value] : {std::pair("sys_platform", host_.sys_platform),
                                          {"platform_system", host_.system},
                                          {"platform_machine", host_.machine},
                                          {"os_name", os_name_on(host_)},
                                          {"implementation_name", "cpython"},
                                          {"platform_python_implementation", "CPython"},
                                          {"python_implementation", "CPython"}}) {
      if (operand.variable == variable) return std::string(value);
    }
    return std::nullopt;
  }

  Truth comparison(const Operand& left, std::string_view sign, const Operand& right) {
    if (left.variable == "extra" || right.variable == "extra") {
      if (sign != "==") return Truth::Maybe;
      const std::string_view name = left.variable.empty() ? left.string : right.string;
      if (extra.empty()) extra = name;
      return truth_of(name == extra);
    }
    const auto one = value_of(left);
    const auto other = value_of(right);
    if (!one || !other) return Truth::Maybe;
    if (sign.ends_with("in")) return truth_of(contains(*other, *one) == (sign == "in"));
    if (sign != "===" && (is_version(left) || is_version(right)))
      return version_fits(*one, sign, *other);
    if (!is_one_of(sign, {"==", "===", "!="})) return Truth::Maybe;
    return truth_of((*one == *other) == (sign != "!="));
  }

  std::string_view rest_;
  Numbers python_;
  const Host& host_;
  bool is_malformed_ = false;
};

}  // namespace

void add_marker(Need& need, std::string_view marker) {
  marker = trim(marker);
  if (marker.empty()) return;
  need.marker =
      need.marker.empty() ? std::string(marker) : fmt::format("({}) and ({})", need.marker, marker);
  MarkerReader reader(marker, {}, kHosts[0]);
  reader.whole();
  if (need.extra.empty()) need.extra = reader.extra;
}

Truth marker_holds(std::string_view marker, const Numbers& python, const Host& host) {
  return marker.empty() ? Truth::Yes : MarkerReader(marker, python, host).whole();
}

}  // namespace spacklint::upstream
