#include <fmt/format.h>

#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "upstream/checks/checks.h"
#include "upstream/rules.h"

namespace spacklint::upstream {
namespace {

/// A licence, as far as its name tells: an empty part fits any.
struct License {
  std::string family;
  std::string number;
  /// "only" or "later".
  std::string scope;

  bool fits(const License& other) const {
    const auto agree = [](const std::string& one, const std::string& two) {
      return one.empty() || two.empty() || one == two;
    };
    // What may be used under a later version may be passed on under that.
    return family == other.family && agree(scope, other.scope) &&
           (agree(number, other.number) || (other.scope == "later" && number > other.number));
  }
};

/// Empty unless the whole text is names of well-known licences.
std::vector<License> licenses_in(std::string_view text) {
  static const Regex kName(
      R"((?i)\G[\s(|,/]*(?:(?:and|or)\s+\(?)?(?:the |gnu )?(MIT|BSD|Apache|[AL]?GPL|MPL|ISC|Artistic|EPL|BSL)(?:[\s,_-]|software|licen[sc]e|version|v|\(|==)*)"
      R"((>=\s*)?(\d?)(?:\.\d)?(?:[\s_-]clause)?(-only|-or-later| or later|\+(?! file))?(?:[\s)]|licen[sc]e|\+ file LICEN[SC]E)*)");
  std::vector<License> licenses;
  for (std::size_t at = 0; at < text.size();) {
    const auto match = kName.search(text, at);
    if (!match) return {};
    const bool is_open = !(*match)[2].empty() || (!(*match)[4].empty() && (*match)[4] != "-only");
    licenses.push_back({to_upper((*match)[1]), std::string((*match)[3]),
                        is_open               ? "later"
                        : (*match)[4].empty() ? ""
                                              : "only"});
    at = (*match)[0].end() - text.begin();
  }
  return licenses;
}

}  // namespace

void check_license(Inspection& inspection, const Metadata& metadata) {
  static const Regex kCall(R"re(^license\(\s*["']([^"']+)["'])re");
  const std::vector<License> theirs = licenses_in(metadata.license);
  const Configuration plain(inspection.recipe, inspection.version.version);
  for (const OtherDirective* line : inspection.recipe.others) {
    const auto call = kCall.search(line->call.text());
    if (!call || theirs.empty() || plain.applies(*line) != Truth::Yes) continue;
    const std::vector<License> ours = licenses_in((*call)[1]);
    const auto is_theirs = [&](const License& own) {
      return std::ranges::any_of(theirs, [&](const License& other) { return own.fits(other); });
    };
    if (ours.empty() || std::ranges::any_of(ours, is_theirs)) continue;
    if (Finding* finding =
            inspection.report(kLicenseMismatch, line->site, std::string((*call)[1]),
                              fmt::format("{} says that its licence is {}, and not {}",
                                          inspection.spec_of(plain), metadata.license, (*call)[1])))
      inspection.relate(*finding, metadata.license_line, "stated here");
  }
}

}  // namespace spacklint::upstream
