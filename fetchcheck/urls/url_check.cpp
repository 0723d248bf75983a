#include "fetchcheck/urls/url_check.h"

#include <fmt/format.h>

#include "fetchcheck/net/web_url.h"
#include "fetchcheck/rules.h"
#include "fetchcheck/urls/relocation.h"
#include "lint/base/strings.h"

namespace spacklint::fetch {
namespace {

using SourceGroup = std::vector<const CheckedSource*>;

/// The sources of one kind whose first links are made from the same text stand or fall together.
std::vector<SourceGroup> group_by_anchor(std::span<const CheckedSource> checked) {
  std::vector<SourceGroup> groups;
  std::map<std::pair<PlaceKey, Source::Kind>, std::size_t> positions;
  for (const CheckedSource& one : checked) {
    const Source& source = *one.source;
    const Place anchor = source.links.empty() ? source.recipe->class_name : source.links[0].anchor;
    const auto [slot, is_new] = positions.try_emplace({key_of(anchor), source.kind}, groups.size());
    if (is_new || source.kind == Source::Kind::Unknown) {
      slot->second = groups.size();
      groups.emplace_back();
    }
    groups[slot->second].push_back(&one);
  }
  return groups;
}

/// "version 1.2", or "version 1.2 and 3 more".
std::string subject_of(const SourceGroup& group) {
  const std::string& first = group.front()->source->label;
  return group.size() == 1 ? first : fmt::format("{} and {} more", first, group.size() - 1);
}

/// The answer that stood in the way of a verdict, or else the first.
const Response& telling_response(const CheckedSource& checked) {
  const auto found = std::find_if(checked.responses.begin(), checked.responses.end(),
                                  [](const Response& response) { return !response.dead(); });
  return found == checked.responses.end() ? checked.responses.front() : *found;
}

void add_answers(const CheckedSource& checked, Finding& finding) {
  std::string lines;
  for (std::size_t i = 0; i < checked.responses.size(); ++i) {
    const std::string& url = checked.source->links[i].url;
    lines += fmt::format("{}{}: {}", i == 0 ? "" : "\n", without_credentials(url),
                         checked.responses[i].describe(url));
  }
  if (!lines.empty()) finding.details.emplace_back("tried", lines);
}

void add_dead(const SourceGroup& group, bool at_anchor, RunReport& report) {
  const CheckedSource& first = *group.front();
  const Source& source = *first.source;
  Finding& finding = report.add(
      kDeadUrl, source,
      fmt::format("dead URL for {}: {}", subject_of(group), first.responses.front().reason),
      at_anchor ? source.links[0].anchor : Place());
  if (at_anchor) finding.identity = source.links[0].anchor.text();
  if (source.kind == Source::Kind::Page) finding.severity = Severity::Warning;
  if (source.kind == Source::Kind::File && source.has_list_url) {
    finding.help = "Spack may still find it by searching the page at list_url";
  }
  add_answers(first, finding);
}

void report_inconclusive(std::span<const CheckedSource> checked, RunReport& report) {
  Tally causes;
  for (const SourceGroup& group : group_by_anchor(checked)) {
    std::map<std::string_view, SourceGroup> by_cause;
    for (const CheckedSource* one : group) {
      if (one->verdict != UrlVerdict::Inconclusive) continue;
      const std::string_view cause = one->source->problem.empty()
                                         ? to_string(telling_response(*one).status)
                                         : "not understood";
      by_cause[cause].push_back(one);
      causes.add(cause);
    }
    for (const auto& [cause, members] : by_cause) {
      const CheckedSource& first = *members.front();
      const Source& source = *first.source;
      const bool asked = source.problem.empty();
      Finding& finding =
          report.add(kInconclusiveUrl, source,
                     fmt::format("could not check {}: {}", subject_of(members),
                                 asked ? telling_response(first).reason : source.problem),
                     asked && members.size() > 1 ? source.links[0].anchor : Place());
      if (source.recipe->problem) finding.severity = Severity::Warning;
      if (cause == to_string(Status::Private)) finding.help = kPrivateHelp;
      add_answers(first, finding);
    }
  }
  causes.summarize("inconclusive", report);
}

}  // namespace

void report_dead(std::span<const CheckedSource> checked, RunReport& report) {
  const auto is_dead = [](const CheckedSource* one) { return one->verdict == UrlVerdict::Dead; };
  for (const SourceGroup& group : group_by_anchor(checked)) {
    if (std::all_of(group.begin(), group.end(), is_dead)) {
      add_dead(group, true, report);
      continue;
    }
    for (const CheckedSource* one : group) {
      if (is_dead(one)) add_dead({one}, false, report);
    }
  }
}

RunReport check_urls(std::span<const Source> sources, Network& network, Journal& journal,
                     bool try_https) {
  Prober prober(network, journal);
  const std::vector<CheckedSource> checked = probe_sources(sources, network, prober, try_https);

  std::map<UrlVerdict, std::size_t> counts;
  PassedOver unchecked;
  for (const CheckedSource& one : checked) {
    if (!one.source->selected) continue;
    ++counts[one.verdict];
    if (one.verdict != UrlVerdict::NotChecked) continue;
    unchecked.add(*one.source, one.source->manual_download ? "manual download"
                               : one.responses.empty()     ? kOtherVersionControl
                                                           : to_string(Status::Skipped));
  }
  RunReport report{.needs_a_host = true};
  report.summary.push_back(
      fmt::format("{} alive, {} dead", counts[UrlVerdict::Alive], counts[UrlVerdict::Dead]));
  if (prober.remembered() > 0) {
    report.summary[0] +=
        fmt::format(" ({} from the cache)", count_of(prober.remembered(), "answer"));
  }
  report_dead(checked, report);
  report_relocated(checked, report);
  report_inconclusive(checked, report);
  unchecked.report("not checked", report);
  return report;
}

}  // namespace spacklint::fetch
