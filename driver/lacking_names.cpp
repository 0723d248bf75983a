#include "driver/lacking_names.h"

#include <fmt/format.h>

#include "lint/base/strings.h"
#include "lint/base/suggest.h"

namespace spacklint {

std::string_view quoted_in(std::string_view message) {
  const std::vector<std::string_view> parts = split(message, '\'');
  return parts.size() > 2 ? parts[1] : "";
}

std::string_view package_lacking(const Finding& finding) {
  return is_one_of(finding.rule, {"unknown-package", "unmatched-version", "unknown-variant",
                                  "unknown-variant-value", "unknown-config-package",
                                  "unknown-config-variant", "unknown-config-version"})
             ? std::string_view(finding.cause).substr(0, finding.cause.find(' '))
             : "";
}

std::string_view package_missing(const Finding& finding) {
  return is_one_of(finding.rule, {"unknown-package", "unknown-config-package"})
             ? package_lacking(finding)
             : "";
}

bool is_slip_for(std::string_view name, std::string_view meant) {
  constexpr std::size_t kLettersForEachEdit = 12;
  constexpr std::size_t kShortName = 3;
  constexpr std::size_t kLongestPrefix = 6;
  // A name that lacks only a short prefix, such as `numpy` for `py-numpy`, counts as a typo too.
  if (meant.ends_with(fmt::format("-{}", name)))
    return meant.size() - name.size() <= kLongestPrefix;
  // Nearly every short name is one letter away from some package's.
  return name.size() > kShortName &&
         edit_distance(name, meant) <= 1 + name.size() / kLettersForEachEdit;
}

bool is_typo(const Finding& finding, const PackageNames& absent) {
  const std::string_view name = quoted_in(finding.message);
  return finding.help.starts_with("did you mean '") && !absent.contains(name) &&
         is_slip_for(name, quoted_in(finding.help));
}

}  // namespace spacklint
