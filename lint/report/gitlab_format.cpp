#include <nlohmann/json.hpp>

#include "lint/report/formats.h"
#include "lint/source/path.h"

namespace spacklint {

std::string render_gitlab(const Report& report) {
  nlohmann::ordered_json issues = nlohmann::ordered_json::array();
  for (const Finding& finding : report.findings) {
    const Location& at = finding.location;
    issues.push_back({{"check_name", finding.rule},
                      {"description", printable(finding.message +
                                                (finding.help.empty() ? "" : "; " + finding.help))},
                      {"severity", finding.severity == Severity::Error     ? "major"
                                   : finding.severity == Severity::Warning ? "minor"
                                                                           : "info"},
                      {"fingerprint", finding.fingerprint},
                      {"location",
                       {{"path", relative_path(at.path, report.checkout)},
                        {"lines", {{"begin", at.begin.line}, {"end", at.end.line}}}}}});
  }
  return issues.dump(1, ' ', true, nlohmann::ordered_json::error_handler_t::replace) + '\n';
}

}  // namespace spacklint
