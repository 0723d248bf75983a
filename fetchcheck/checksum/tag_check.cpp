#include "fetchcheck/checksum/tag_check.h"

#include <fmt/format.h>

#include "lint/base/strings.h"

namespace spacklint::fetch {
namespace {

/// Returns whether the source's tag points to its commit, and records a failure if it does not.
bool confirm_tag(const Source& source, const RefScanner& refs, Failures& failures) {
  const std::string_view tag = source.text("tag");
  const std::string commit = to_lower(source.text("commit"));
  const std::string_view peeled = refs.id(fmt::format("refs/tags/{}^{{}}", tag));
  std::string_view plain = refs.id(fmt::format("refs/tags/{}", tag));
  // Git takes a branch for `tag=` just as well, and the id of an annotated tag for `commit=`.
  if (plain.empty()) plain = refs.id(fmt::format("refs/heads/{}", tag));
  if (peeled.starts_with(commit) || plain.starts_with(commit)) return true;

  failures.add("git tag mismatch", {Setback::Kind::OtherCommit, &source, "",
                                    std::string(peeled.empty() ? plain : peeled)});
  return false;
}

}  // namespace

bool TagCheck::applies_to(const Source& source) {
  return source.kind == Source::Kind::Git && !source.links.empty() && !source.text("tag").empty() &&
         !source.text("commit").empty();
}

void TagCheck::add(const Source& source) {
  Remote& remote = remotes_[source.links[0].url];
  remote.sources.push_back(&source);
  remote.refs.want(source.text("tag"));
}

void TagCheck::start(Network& network) {
  for (auto& entry : remotes_) {
    Remote& remote = entry.second;
    const std::optional<std::string> url = refs_url(entry.first);
    if (!url) {
      remote.response = {Status::Unsupported, std::string(kOnlyHttpRemotes)};
      continue;
    }
    network.progress().expect();
    const auto done = [&remote, &network](const Response& response) {
      network.progress().advance();
      const bool no_list = response.ok() && !remote.refs.saw_refs();
      remote.response = no_list ? Response{Status::Failed, "not a git repository"} : response;
    };
    network.submit({*url, done, &remote.refs});
  }
}

std::size_t TagCheck::report(Evidence& evidence, Failures& failures) const {
  std::size_t confirmed = 0;
  for (const auto& [url, remote] : remotes_) {
    const Response response = remote.response.value_or(
        Response{Status::Skipped, "a mirror cannot tell what a tag names"});
    for (const Source* source : remote.sources) {
      if (!response.ok() && !evidence.failure.empty()) {
        failures.add_cut_off();
      } else if (!response.ok()) {
        failures.add(to_string(response.status),
                     {Setback::Kind::NoTags, source, response.reason, "", {}, response.status});
      } else if (confirm_tag(*source, remote.refs, failures)) {
        ++confirmed;
      }
    }
  }
  return confirmed;
}

}  // namespace spacklint::fetch
