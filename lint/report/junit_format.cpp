#include <fmt/format.h>

#include <map>

#include "lint/base/strings.h"
#include "lint/report/formats.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// Escapes `text` as XML character data. It must have no control characters other than line ends.
std::string xml_text(std::string_view text) {
  static constexpr std::pair<std::string_view, std::string_view> kEscapes[] = {
      {"&", "&amp;"},
      {"<", "&lt;"},
      {">", "&gt;"},
      {"\"", "&quot;"},
      // XML has no way to write the characters U+FFFE and U+FFFF.
      {"\xEF\xBF\xBE", "\\ufffe"},
      {"\xEF\xBF\xBF", "\\uffff"},
      // Disarm this marker, with which text in a report could make Jenkins and GitLab publish any
      // file.
      {"[[ATTACHMENT|", "[[ATTACHMENT\\x7c"}};
  std::string result(text);
  for (const auto& [from, to] : kEscapes) result = replace_all(result, from, to);
  return result;
}

std::string xml_attribute(std::string_view text) { return xml_text(printable(text)); }

std::string_view subject_of(const Finding& finding) {
  for (const auto& [name, value] : finding.details) {
    if (name == "spec") return value;
  }
  return finding.package;
}

/// The gravest finding, or null if there are only notes.
const Finding* cause_of_failure(const std::vector<Finding>& findings) {
  const auto gravest = std::ranges::max_element(findings, {}, &Finding::severity);
  return gravest == findings.end() || gravest->severity == Severity::Note ? nullptr : &*gravest;
}

/// Renders the JUnit test case of one subject. JUnit viewers show only one failure for a case, so a
/// single failure holds all of the subject's findings.
std::string test_case(std::string_view subject, const std::vector<Finding>& findings) {
  const std::string start =
      fmt::format(R"(    <testcase classname="spacklint" name="{}")", xml_attribute(subject));
  if (findings.empty()) return start + "/>\n";
  const std::string text = xml_text(trim(render_full({.findings = findings})));
  const Finding* cause = cause_of_failure(findings);
  return fmt::format("{} file=\"{}\">\n      {}\n    </testcase>\n", start,
                     xml_attribute(relative_path(findings.front().location.path)),
                     cause == nullptr
                         ? fmt::format("<system-out>{}</system-out>", text)
                         : fmt::format(R"(<failure type="{}" message="{}">{}</failure>)",
                                       cause->rule, xml_attribute(cause->message), text));
}

}  // namespace

std::string render_junit(const Report& report) {
  std::map<std::string_view, std::vector<Finding>> subjects;
  for (const std::string& subject : report.subjects) subjects.try_emplace(subject);
  for (const Finding& finding : report.findings) subjects[subject_of(finding)].push_back(finding);
  std::string cases;
  std::size_t failures = 0;
  for (const auto& [subject, findings] : subjects) {
    cases += test_case(subject, findings);
    if (cause_of_failure(findings) != nullptr) ++failures;
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n{1}"
      "  </testsuite>\n</testsuites>\n",
      fmt::format(R"(name="spacklint" tests="{}" failures="{}" errors="0")", subjects.size(),
                  failures),
      cases);
}

}  // namespace spacklint
