#pragma once

#include "fetchcheck/checksum/failures.h"
#include "fetchcheck/net/git_refs.h"

namespace spacklint::fetch {

/// Checks that git tags still name their commits, with one request to each remote.
class TagCheck {
 public:
  /// Whether the source is a git checkout that gives both a tag and a commit.
  static bool applies_to(const Source& source);

  void add(const Source& source);
  void start(Network& network);
  /// Records the failures, and returns how many tags were right. Call it after `Network::run`, or
  /// without `start` if no upstream server may be contacted.
  std::size_t report(Evidence& evidence, Failures& failures) const;

 private:
  struct Remote {
    std::vector<const Source*> sources;
    RefScanner refs;
    std::optional<Response> response;
  };
  std::map<std::string, Remote> remotes_;
};

}  // namespace spacklint::fetch
