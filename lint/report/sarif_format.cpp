#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "lint/base/strings.h"
#include "lint/report/formats.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

using Sarif = nlohmann::ordered_json;

/// Makes a SARIF message of plain text. It escapes braces and `[text](target)`, which SARIF would
/// take for placeholders and a link.
Sarif sarif_message(std::string_view text) {
  std::string plain = replace_all(replace_all(printable(text), "{", "{{"), "}", "}}");
  if (contains(plain, "](")) {
    plain = replace_all(replace_all(replace_all(plain, "\\", "\\\\"), "[", "\\["), "]", "\\]");
  }
  return {{"text", plain}};
}

Sarif sarif_artifact(const Location& location, const std::string& checkout) {
  return {{"uri", percent_encoded(relative_path(location.path, checkout))}};
}

Sarif sarif_region(const Location& location) {
  return {{"startLine", location.begin.line},
          {"startColumn", location.begin.column},
          {"endLine", location.end.line},
          {"endColumn", location.end.column}};
}

Sarif sarif_location(const Location& location, const std::string& checkout) {
  return {{"physicalLocation",
           {{"artifactLocation", sarif_artifact(location, checkout)},
            {"region", sarif_region(location)}}}};
}

Sarif sarif_fix(const Fix& fix, const std::string& checkout) {
  Sarif change = {{"artifactLocation", sarif_artifact(fix.edits.front().location, checkout)}};
  for (const Edit& edit : fix.edits) {
    change["replacements"].push_back({{"deletedRegion", sarif_region(edit.location)},
                                      {"insertedContent", {{"text", edit.text}}}});
  }
  return {{"description", sarif_message(fix.applicability == Applicability::Safe
                                            ? "Safe fix: keeps what the file does"
                                            : "Unsafe fix: changes what the file does")},
          {"artifactChanges", Sarif::array({change})}};
}

Sarif sarif_result(const Finding& finding, const std::string& checkout) {
  Sarif result = {{"ruleId", finding.rule},
                  {"level", to_string(finding.severity)},
                  {"message", sarif_message(finding.message +
                                            (finding.help.empty() ? "" : "; " + finding.help))},
                  {"locations", Sarif::array({sarif_location(finding.location, checkout)})},
                  {"partialFingerprints", {{"spacklint/v1", finding.fingerprint}}},
                  {"properties", {{"package", finding.package}}}};
  for (const auto& [name, value] : finding.details) result["properties"]["details"][name] = value;
  for (const Related& other : finding.related) {
    Sarif location = sarif_location(other.location, checkout);
    location["id"] = result["relatedLocations"].size();
    location["message"] = sarif_message(other.message);
    result["relatedLocations"].push_back(std::move(location));
  }
  if (finding.fix && !finding.fix->edits.empty()) {
    result["fixes"].push_back(sarif_fix(*finding.fix, checkout));
  }
  return result;
}

Sarif sarif_rule(const RuleInfo& rule) {
  const std::string_view explanation = trim(rule.explanation);
  std::string help(explanation);
  if (!rule.wrong.empty()) {
    help += fmt::format("\n\nWrong:\n\n```{0}\n{1}\n```\n\nRight:\n\n```{0}\n{2}\n```",
                        rule.language(), trim(rule.wrong), trim(rule.right));
  }
  return {{"id", rule.name},
          {"shortDescription", {{"text", rule.summary}}},
          {"fullDescription", {{"text", explanation.substr(0, explanation.find("\n\n"))}}},
          {"help", {{"text", explanation}, {"markdown", help}}},
          {"defaultConfiguration", {{"level", to_string(rule.severity)}}},
          {"properties", {{"tags", Sarif::array({rule.topic})}}}};
}

}  // namespace

std::string render_sarif(const Report& report) {
  Sarif rules = Sarif::array();
  for (const RuleInfo* rule : report.rules) rules.push_back(sarif_rule(*rule));
  Sarif results = Sarif::array();
  for (const Finding& finding : report.findings)
    results.push_back(sarif_result(finding, report.checkout));
  const Sarif driver = {{"name", "spacklint"}, {"version", SPACKLINT_RELEASE}, {"rules", rules}};
  Sarif log = {{"$schema",
                "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                "sarif-schema-2.1.0.json"},
               {"version", "2.1.0"}};
  log["runs"].push_back(
      {{"tool", {{"driver", driver}}},
       {"automationDetails", {{"id", fmt::format("spacklint/{}/", report.command)}}},
       {"columnKind", "unicodeCodePoints"},
       {"results", std::move(results)}});
  return log.dump(1, ' ', true, Sarif::error_handler_t::replace) + '\n';
}

}  // namespace spacklint
