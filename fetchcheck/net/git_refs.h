#pragma once

#include <map>

#include <vector>
#include "fetchcheck/net/transfer.h"

/// Git remotes are asked over HTTP, as `git ls-remote` asks them, but without running git. Thus the
/// check for private addresses and the request limits apply, and none of the user's git credentials
/// is offered to a recipe's host.
namespace spacklint::fetch {

constexpr std::string_view kOnlyHttpRemotes = "only http and https git remotes are contacted";

/// Where a remote lists its refs; nothing unless it is an http or https URL.
std::optional<std::string> refs_url(std::string_view remote);
/// The remote whose refs are listed at `url`, which is the inverse of `refs_url`. Empty if `url` is
/// not the URL of such a list.
std::string remote_of_refs_url(std::string_view url);

/// Picks refs out of a remote's list, in the smart or the dumb protocol, as it streams by.
class RefScanner final : public BodySink {
 public:
  /// Asks the scanner to keep the id of the tag or branch `name`, which is given without
  /// `refs/...`.
  void want(std::string_view name);
  void want_every_tag() { wants_every_tag_ = true; }

  void begin() override;
  void write(std::string_view bytes) override;

  /// Whether the body named any ref at all, which shows that it was a git remote's list of refs.
  bool saw_refs() const { return saw_refs_; }
  /// The object id of a ref such as `refs/tags/v1^{}`, whose name must have been passed to `want`.
  /// Empty if the remote did not list it.
  std::string_view id(const std::string& ref) const;
  /// The wanted tags that were listed, each with the commit that it names.
  std::vector<std::pair<std::string, std::string>> tags() const;

 private:
  void scan(std::string_view line);

  std::map<std::string, std::string, std::less<>> ids_;
  std::string line_;
  bool saw_refs_ = false;
  bool wants_every_tag_ = false;
};

}  // namespace spacklint::fetch
