#include <fmt/format.h>

#include "lint/base/strings.h"
#include "lint/report/edits.h"
#include "server/findings.h"
#include "server/requests.h"

namespace spacklint::server {
namespace {

using Edits = std::vector<std::pair<Span, std::string>>;

Json action_of(const Request& request, std::string title, std::string_view kind,
               const Edits& edits) {
  Json changes = Json::array();
  for (const auto& [span, text] : edits)
    changes.push_back({{"range", range_of(request.text(), span)}, {"newText", text}});
  Json action = {{"title", std::move(title)}, {"kind", kind}};
  action["edit"]["changes"][request.client.uri_of(request.path)] = changes;
  return action;
}

std::vector<Finding> findings_in(const Request& request, std::string text, bool with_fixes) {
  OpenTexts texts = request.texts;
  texts[request.path] = std::move(text);
  return live_findings(request.project, texts, request.path, with_fixes);
}

/// The edit that applies all fixes up to the applicability `most`, in several passes as `--fix`
/// does. Empty if nothing changes.
Edits all_fixes(const Request& request, std::vector<Finding> findings, Applicability most) {
  constexpr int kMostPasses = 10;
  const std::string& before = request.text();
  std::string text = before;
  for (int pass = 0; pass < kMostPasses; ++pass) {
    std::vector<const Fix*> fixes;
    for (const Finding& each : findings) {
      if (each.fix && each.fix->applicability <= most) fixes.push_back(&*each.fix);
    }
    if (fixes.empty()) break;
    text = apply_fixes(text, fixes).text;
    findings = findings_in(request, text, true);
  }
  if (text == before) return {};
  return {{Span::of(0, before.size()), std::string(without_byte_order_mark(text))}};
}

/// The edit that adds a suppression comment at the end of the finding's line. Empty if such a
/// comment would not suppress the finding, as inside a string.
Edits suppression_of(const Request& request, const Finding& finding, std::size_t count) {
  constexpr std::string_view kOpening = "# spacklint: ignore[";
  const SourceFile file("", request.text());
  const Span line = file.line_at(finding.location.bytes.begin);
  const std::size_t known = file.text(line).find(kOpening);
  const bool is_new = known == std::string_view::npos;
  const std::size_t at = is_new ? line.end : line.begin + known + kOpening.size();
  const std::string added =
      is_new ? fmt::format("  {}{}]", kOpening, finding.rule) : finding.rule + ", ";
  const SourceFile edited("", std::string(file.text()).insert(at, added));
  if ((is_recipe(request.path) && python::parse(edited).tree == nullptr) ||
      findings_in(request, std::string(edited.text()), false).size() >= count)
    return {};
  return {{Span::of(at, at), added}};
}

void add_actions_for(const Request& request, const Finding& finding, std::size_t count,
                     Json& actions) {
  const Json diagnostics = Json::array({diagnostic_of(request.client, finding, request.text())});
  if (finding.fix) {
    Edits edits;
    for (const Edit& edit : finding.fix->edits) edits.emplace_back(edit.location.bytes, edit.text);
    const bool is_short =
        edits.size() == 1 && !edits[0].second.empty() && !contains(edits[0].second, "\n");
    Json& action = actions.emplace_back(
        action_of(request,
                  is_short ? fmt::format("Fix {}: write {}", finding.rule, edits[0].second)
                           : "Fix " + finding.rule,
                  "quickfix", edits));
    action["diagnostics"] = diagnostics;
    if (request.client.capability("/codeAction/isPreferredSupport") == true)
      action["isPreferred"] = true;
  }
  if (const Edits edits = suppression_of(request, finding, count); !edits.empty())
    actions.emplace_back(action_of(request, "Suppress this " + finding.rule, "quickfix",
                                   edits))["diagnostics"] = diagnostics;
}

}  // namespace

bool takes_code_actions(const Client& client) {
  return client.capability("/codeAction/codeActionLiteralSupport").is_object();
}

Json code_actions(const Request& request) {
  if (!takes_code_actions(request.client)) return nullptr;
  const Json only = request.params.value("context", Json::object()).value("only", Json::array());
  const auto is_wanted = [&](std::string_view kind) {
    return only.empty() || std::ranges::any_of(only, [&](const Json& each) {
             return kind.starts_with(each.get<std::string>());
           });
  };
  const SourceFile file("", request.text());
  const Json& range = request.params.at("range");
  const Span lines{file.line_at(offset_at(file.text(), range.at("start"))).begin,
                   file.line_at(offset_at(file.text(), range.at("end"))).end};
  const std::vector<Finding> findings = findings_in(request, request.text(), true);
  Json actions = Json::array();
  for (const Finding& finding : findings) {
    request.heed_cancellation();
    const Span at = finding.location.bytes;
    if (is_wanted("quickfix") && at.begin <= lines.end && at.end >= lines.begin)
      add_actions_for(request, finding, findings.size(), actions);
  }
  const bool offers_some = !actions.empty();
  constexpr std::string_view kFixAll = "source.fixAll.spacklint";
  const Edits safe = all_fixes(request, findings, Applicability::Safe);
  if (is_wanted(kFixAll) && !safe.empty())
    actions.push_back(action_of(request, "Fix all that is safe to", kFixAll, safe));
  // The action with unsafe fixes is a `quickfix`, since an editor may run a `source.fixAll` on each
  // save.
  const Edits all = offers_some ? all_fixes(request, findings, Applicability::Unsafe) : safe;
  if (all != safe)
    actions.push_back(action_of(request, "Fix all, with the unsafe fixes", "quickfix", all));
  return actions;
}

}  // namespace spacklint::server
