#include <nlohmann/json.hpp>

#include "lint/report/formats.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

using Json = nlohmann::ordered_json;

Json with_place(Json object, const Location& location) {
  object["path"] = relative_path(location.path);
  object["line"] = location.begin.line;
  object["column"] = location.begin.column;
  object["end_line"] = location.end.line;
  object["end_column"] = location.end.column;
  return object;
}

Json fix_as_json(const Fix& fix) {
  Json edits = Json::array();
  for (const Edit& edit : fix.edits) {
    edits.push_back(with_place(Json::object(), edit.location));
    edits.back()["text"] = edit.text;
  }
  return {{"applicability", fix.applicability == Applicability::Safe ? "safe" : "unsafe"},
          {"edits", std::move(edits)}};
}

Json finding_as_json(const Finding& finding) {
  Json object = with_place({{"rule", finding.rule},
                            {"severity", to_string(finding.severity)},
                            {"package", finding.package}},
                           finding.location);
  object["message"] = finding.message;
  object["help"] = finding.help.empty() ? Json() : Json(finding.help);
  object["related"] = Json::array();
  for (const Related& other : finding.related) {
    object["related"].push_back(with_place(Json::object(), other.location));
    object["related"].back()["message"] = other.message;
  }
  object["fix"] = finding.fix ? fix_as_json(*finding.fix) : Json();
  object["fingerprint"] = finding.fingerprint;
  for (const auto& [name, value] : finding.details) object["details"][name] = value;
  return object;
}

}  // namespace

std::string render_json(const Report& report) {
  std::string text = "[";
  for (const Finding& finding : report.findings) {
    text += &finding == report.findings.data() ? "\n" : ",\n";
    text += finding_as_json(finding).dump(-1, ' ', true, Json::error_handler_t::replace);
  }
  return text + (report.findings.empty() ? "]\n" : "\n]\n");
}

}  // namespace spacklint
