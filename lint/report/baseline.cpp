#include "lint/report/baseline.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <unordered_map>

#include "lint/base/error.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/report/not_checked.h"

namespace spacklint {
namespace {

constexpr int kBaselineVersion = 1;

/// A key made of the finding's rule and the line of code that it points at, ignoring indentation.
/// Empty if it points at no code.
std::string code_key(const Finding& finding) {
  const Location& at = finding.location;
  const std::string_view line = trim(at.source_line);
  if (line.empty()) return "";
  return fmt::format("{}\n{}\n{}", finding.rule,
                     at.begin.column - (line.data() - at.source_line.data()), line);
}

/// A key made of the finding's rule and identity, with the package's own name taken out.
std::string nameless_key(const Finding& finding) {
  const std::string key = identity_key(finding).substr(finding.rule.size());
  return finding.rule + replace_all(key, finding.package, "");
}

/// Removes each pair of findings, one from each list, that have the same non-empty key.
template <typename Key>
void cancel_pairs(std::vector<Finding>& left, std::vector<Finding>& right, Key key) {
  std::unordered_map<std::string, int> available;
  std::unordered_map<std::string, int> used;
  for (const Finding& finding : right) ++available[key(finding)];
  available.erase("");
  std::erase_if(left, [&](const Finding& finding) {
    const std::string name = key(finding);
    if (available[name]-- <= 0) return false;
    ++used[name];
    return true;
  });
  std::erase_if(right, [&](const Finding& finding) { return used[key(finding)]-- > 0; });
}

}  // namespace

Baseline baseline_of(const std::vector<Finding>& findings) {
  Baseline baseline;
  baseline.reserve(findings.size());
  for (const Finding& each : findings) {
    // A `not-checked` finding is not a fault of the recipe, so a baseline does not accept it.
    if (!is_not_checked(each)) baseline.push_back({each.package, each.rule, each.fingerprint});
  }
  return baseline;
}

std::string render_baseline(const Baseline& baseline) {
  std::vector<std::string> lines;
  for (const auto& [package, rule, fingerprint] : baseline) {
    const nlohmann::ordered_json entry = {
        {"package", package}, {"rule", rule}, {"fingerprint", fingerprint}};
    lines.push_back(
        fmt::format("\n{}", entry.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace)));
  }
  sort_unique(lines);
  return fmt::format("{{\"version\":{},\"findings\":[{}\n]}}\n", kBaselineVersion,
                     fmt::join(lines, ","));
}

Baseline parse_baseline(std::string_view text) {
  Baseline entries;
  try {
    const nlohmann::json baseline = nlohmann::json::parse(text);
    const int version = baseline.at("version").get<int>();
    if (version != kBaselineVersion) {
      throw Error(fmt::format("it has format version {}, and this spacklint reads version {}",
                              version, kBaselineVersion));
    }
    if (!baseline.at("findings").is_array()) throw Error("its findings are no list");
    for (const nlohmann::json& entry : baseline.at("findings")) {
      entries.push_back({entry.value("package", ""), entry.value("rule", ""),
                         entry.at("fingerprint").get<std::string>()});
    }
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    throw Error(std::string(cause.substr(cause.find("] ") + 2)));
  }
  return entries;
}

bool begins_as_baseline(std::string_view text) {
  static const Regex kOpening(fmt::format(
      R"((?:<{{7}}.*)?\s*\{{\s*"version"\s*:\s*{}\s*,\s*"findings"\s*:)", kBaselineVersion));
  return kOpening.search(text, 0, Regex::Anchor::Start).has_value();
}

std::vector<bool> subtract_baseline(std::vector<Finding>& findings, const Baseline& baseline) {
  std::unordered_map<std::string_view, bool> is_matched;
  for (const BaselineEntry& entry : baseline) is_matched[entry.fingerprint] = false;
  std::erase_if(findings, [&](const Finding& finding) {
    const auto found = is_matched.find(finding.fingerprint);
    if (found != is_matched.end()) found->second = true;
    return found != is_matched.end();
  });
  std::vector<bool> matched;
  matched.reserve(baseline.size());
  for (const BaselineEntry& entry : baseline) matched.push_back(is_matched[entry.fingerprint]);
  return matched;
}

void subtract_findings(std::vector<Finding>& findings, std::vector<Finding> before,
                       const std::set<std::string>& renamed) {
  // First pair the findings whose line of code is unchanged. Fingerprints number equal findings in
  // order, so with fingerprints alone, a copy added above an old line would make the old line look
  // new.
  cancel_pairs(findings, before, [](const Finding& f) { return identity_key(f) + code_key(f); });
  cancel_pairs(findings, before, identity_key);
  cancel_pairs(findings, before, code_key);
  cancel_pairs(findings, before, [&](const Finding& f) {
    return renamed.contains(f.package) ? nameless_key(f) : "";
  });
}

}  // namespace spacklint
