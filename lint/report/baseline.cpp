#include "lint/report/baseline.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <unordered_map>
#include <unordered_set>

#include "lint/base/error.h"
#include "lint/base/strings.h"
#include "lint/source/file_tree.h"

namespace spacklint {
namespace {

constexpr int kBaselineVersion = 1;

/// The rule and the very code that it points at, however indented. Empty if it points at none.
std::string code_key(const Finding& finding) {
  const Location& at = finding.location;
  const std::string_view line = trim(at.source_line);
  if (line.empty()) return "";
  return fmt::format("{}\n{}\n{}", finding.rule,
                     at.begin.column - (line.data() - at.source_line.data()), line);
}

/// The rule and the identity, with the package's own name taken out.
std::string nameless_key(const Finding& finding) {
  const std::string key = identity_key(finding).substr(finding.rule.size());
  return finding.rule + replace_all(key, finding.package, "");
}

/// Takes pairs with the same non-empty key out of both lists.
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

std::string render_baseline(const std::vector<Finding>& findings) {
  std::vector<std::string> lines;
  for (const Finding& finding : findings) {
    const nlohmann::ordered_json entry = {
        {"package", finding.package}, {"rule", finding.rule}, {"fingerprint", finding.fingerprint}};
    lines.push_back("\n" + entry.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace));
  }
  sort_unique(lines);
  return fmt::format("{{\"version\":{},\"findings\":[{}\n]}}\n", kBaselineVersion,
                     fmt::join(lines, ","));
}

void subtract_baseline(std::vector<Finding>& findings, std::string_view text) {
  std::unordered_set<std::string> accepted;
  try {
    const nlohmann::json baseline = nlohmann::json::parse(text);
    const int version = baseline.at("version").get<int>();
    if (version != kBaselineVersion) {
      throw Error(fmt::format("it has format version {}, and this spacklint reads version {}",
                              version, kBaselineVersion));
    }
    for (const nlohmann::json& entry : baseline.at("findings")) {
      accepted.insert(entry.at("fingerprint").get<std::string>());
    }
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    throw Error(std::string(cause.substr(cause.find("] ") + 2)));
  }
  std::erase_if(findings,
                [&](const Finding& finding) { return accepted.contains(finding.fingerprint); });
}

void subtract_baseline_file(std::vector<Finding>& findings, const std::string& path) {
  constexpr std::size_t kMostBytes = std::size_t{64} << 20;
  try {
    subtract_baseline(findings, read_regular_file(path, kMostBytes));
  } catch (const Error& error) {
    throw Error(fmt::format("cannot use the baseline {}: {}; --write-baseline makes one", path,
                            error.what()));
  }
}

void subtract_findings(std::vector<Finding>& findings, std::vector<Finding> before,
                       const std::set<std::string>& renamed) {
  // Fingerprints number equal findings in order, so by them alone a copy added above an old line
  // would put the blame on the old one. Pairing the untouched lines first leaves the new one over.
  cancel_pairs(findings, before, [](const Finding& f) { return identity_key(f) + code_key(f); });
  cancel_pairs(findings, before, identity_key);
  cancel_pairs(findings, before, code_key);
  cancel_pairs(findings, before, [&](const Finding& f) {
    return renamed.contains(f.package) ? nameless_key(f) : "";
  });
}

}  // namespace spacklint
