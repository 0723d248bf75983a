#include "lint/base/regex.h"
#include "rules/source_subject.h"

namespace spacklint::rules::license_mismatch {
namespace {

using namespace upstream;

/// A licence, split into the parts of its name. An empty `number` or `scope` matches any.
struct License {
  std::string family;
  std::string number;
  /// "only" or "later".
  std::string scope;

  bool fits(const License& other) const {
    const auto agree = [](const std::string& one, const std::string& two) {
      return one.empty() || two.empty() || one == two;
    };
    // If `other` allows any later version of the licence, a higher version number fits too.
    return family == other.family && agree(scope, other.scope) &&
           (agree(number, other.number) || (other.scope == "later" && number > other.number));
  }
};

/// The licences that `text` names. The list is empty unless the whole text consists of names of
/// well-known licences.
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

void check(SourceSubject& subject) {
  const Configuration plain(subject.recipe, subject.inspection.version.version);
  for (const Build& build : subject.inspection.builds) {
    const std::vector<License> theirs = licenses_in(build.first().license);
    const auto is_theirs = [&](const License& own) {
      return std::ranges::any_of(theirs, [&](const License& other) { return own.fits(other); });
    };
    for (const OtherDirective* line : subject.recipe.others) {
      if (line->license == nullptr || theirs.empty() || plain.applies(*line) != Truth::Yes)
        continue;
      const std::string stated(line->license->value);
      const std::vector<License> ours = licenses_in(stated);
      if (ours.empty() || std::ranges::any_of(ours, is_theirs)) continue;
      subject.report(line->site, stated,
                     fmt::format("{} says that its licence is {}, and not {}",
                                 subject.spec_of(plain), build.first().license, stated),
                     build.first().license_line, "stated here");
    }
  }
}

}  // namespace

extern const Rule rule = {.info = {.name = "license-mismatch",
                                   .topic = "source",
                                   .severity = Severity::Warning,
                                   .summary = "The sources' own metadata names another licence",
                                   .explanation = R"(
Reported by `spacklint source` if the recipe's `license()` and the metadata of Python, R, Meson or
Cargo have no licence in common. A name that is not clear, such as "BSD", fits all of its
family. If a Python project's metadata names none, the SPDX header of its `__init__.py` counts.)"},
                          .check = check};

}  // namespace spacklint::rules::license_mismatch
