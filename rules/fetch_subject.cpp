#include "rules/fetch_subject.h"

namespace spacklint {

std::vector<UrlSubject::Group> UrlSubject::groups() const {
  using fetch::Source;
  std::vector<Group> groups;
  std::map<std::pair<fetch::PlaceKey, Source::Kind>, std::size_t> positions;
  for (const fetch::CheckedSource& one : evidence_.probes) {
    const Source& source = *one.source;
    const Place anchor = source.links.empty() ? source.recipe->class_name : source.links[0].anchor;
    const auto [slot, is_new] =
        positions.try_emplace({fetch::key_of(anchor), source.kind}, groups.size());
    if (is_new || source.kind == Source::Kind::Unknown) {
      slot->second = groups.size();
      groups.emplace_back();
    }
    groups[slot->second].push_back(&one);
  }
  return groups;
}

Finding& UrlSubject::report(const Group& group, std::string_view lead, std::string_view reason,
                            bool at_anchor) {
  const fetch::CheckedSource& first = *group.front();
  const fetch::Source& source = *first.source;
  const std::string more = group.size() > 1 ? fmt::format(" and {} more", group.size() - 1) : "";
  Finding& finding =
      FetchSubject::report(source, fmt::format("{} {}{}: {}", lead, source.label, more, reason),
                           at_anchor ? source.links[0].anchor : Place());
  std::string lines;
  for (std::size_t i = 0; i < first.responses.size(); ++i) {
    const std::string& url = source.links[i].url;
    lines += fmt::format("{}{}: {}", i == 0 ? "" : "\n", fetch::without_credentials(url),
                         first.responses[i].describe(url));
  }
  if (!lines.empty()) finding.details.emplace_back("tried", lines);
  return finding;
}

void UrlSubject::report(const fetch::Move& move, std::string_view what) {
  const fetch::Link& link = move.shown.checked->living_link();
  Finding& finding = FetchSubject::report(
      *move.shown.checked->source, fmt::format("{} {}", fetch::without_credentials(link.url), what),
      link.anchor);
  finding.identity = link.anchor.text();
  finding.fix = move.fix;
  if (move.staying == 0) return;
  finding.severity = Severity::Note;
  finding.help = fmt::format("this holds for only {} of the {} URLs made from this text",
                             move.relocated, move.relocated + move.staying);
}

std::vector<const fetch::Setback*> DownloadSubject::setbacks(Kind kind) const {
  std::vector<const fetch::Setback*> found;
  for (const fetch::Setback& setback : evidence_.setbacks) {
    if (setback.kind == kind) found.push_back(&setback);
  }
  return found;
}

void describe_body(const fetch::Attempt& attempt, Finding& finding) {
  const fetch::Response& response = attempt.response;
  finding.details.insert(
      finding.details.end(),
      {{"url", fetch::without_credentials(attempt.origin.url)},
       {"final_url", fetch::without_credentials(response.final_url)},
       {"size", std::to_string(response.size.value_or(0))},
       {"content_type", response.content_type.empty() ? "none" : response.content_type}});
}

}  // namespace spacklint
