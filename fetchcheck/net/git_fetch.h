#pragma once

#include "fetchcheck/net/git_refs.h"
#include "fetchcheck/net/network.h"
#include "fetchcheck/sources/spool.h"

namespace spacklint::fetch {

/// Whether the text is the whole id of a commit. A remote serves no commit by a shorter one.
bool is_commit_id(std::string_view text);

/// The fetch of one commit without its history, in version 2 of git's protocol over HTTP.
class GitFetch final : private BodySink {
 public:
  /// If `commit` is a full id, that commit is fetched. Otherwise `tag` is fetched, and must point
  /// to a commit whose id starts with `commit`.
  GitFetch(std::string_view remote, std::string_view commit, std::string_view tag);

  /// Submits the requests. This object must not move or be destroyed until `Network::run` returns.
  void start(Network& network);

  const Response& response() const { return response_; }
  const std::string& commit() const { return commit_; }
  /// Where the pack with the commit's objects can be opened; empty if none came.
  std::string pack_path() const { return response_.ok() && pack_ ? pack_->path() : ""; }

 private:
  void choose_commit(const Response& listing, Network& network);
  void finish(Response response, Network& network);
  void begin() override;
  void write(std::string_view bytes) override;
  void take_packet(std::string_view packet);

  std::string remote_;
  std::string commit_;
  std::string tag_;
  RefScanner refs_;
  Response response_{Status::Failed, "it was not asked for"};
  /// The start of a packet whose rest has not come.
  std::string pending_;
  std::optional<Spool> pack_;
  bool is_pack_whole_ = false;
  /// What is wrong with the remote's answer; empty if nothing is.
  std::string fault_;
};

}  // namespace spacklint::fetch
