#pragma once

#include "fetchcheck/evidence.h"
#include "fetchcheck/net/web_url.h"
#include "fetchcheck/urls/relocation.h"
#include "rules/rule.h"

namespace spacklint {

constexpr std::string_view kPrivateHelp = "if you trust these recipes, pass --allow-private";

/// What servers and mirrors answered in one run.
class FetchSubject : public Reporter {
 public:
  explicit FetchSubject(const fetch::Evidence& evidence) : evidence_(evidence) {}

  /// Adds a finding about `source`, at `place` if one is given.
  Finding& report(const fetch::Source& source, std::string message, Place place = {}) {
    return add(source.recipe->name, source.label, Location::of(place ? place : source.place),
               std::move(message));
  }

 protected:
  const fetch::Evidence& evidence_;
};

/// The answers to the URLs that were probed.
class UrlSubject : public FetchSubject {
 public:
  using FetchSubject::FetchSubject;
  using Group = std::vector<const fetch::CheckedSource*>;

  /// Groups the sources of one kind whose first URLs are made from the same text in a recipe, such
  /// as all versions that use one `url`. A group can then be reported as one finding.
  std::vector<Group> groups() const;
  /// Adds one finding for the group, with the responses to its first source as details. The message
  /// is `lead`, the group's name and `reason`. With `at_anchor`, the finding points at the text
  /// that the URLs are made from, and otherwise at the first source.
  Finding& report(const Group& group, std::string_view lead, std::string_view reason,
                  bool at_anchor);

  std::vector<fetch::Move> moves() const { return fetch::find_moves(evidence_.probes); }
  /// Reports a URL that has moved, and offers the move's fix. The message is the old URL followed
  /// by `what`.
  void report(const fetch::Move& move, std::string_view what);
};

/// The sources that could not be confirmed, read or migrated.
class DownloadSubject : public FetchSubject {
 public:
  using FetchSubject::FetchSubject;
  using Kind = fetch::Setback::Kind;

  std::vector<const fetch::Setback*> setbacks(Kind kind) const;
};

/// Adds the URL, the size and the content type of a download to the finding's details.
void describe_body(const fetch::Attempt& attempt, Finding& finding);

}  // namespace spacklint
