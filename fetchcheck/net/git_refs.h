#pragma once

#include <map>

#include <vector>
#include "fetchcheck/net/transfer.h"

/// Git remotes are asked over HTTP, as `git ls-remote` asks them, so that the address guard and the
/// limits apply and none of the user's git credentials is offered to a recipe's host.
namespace spacklint::fetch {

constexpr std::string_view kOnlyHttpRemotes = "only http and https git remotes are contacted";

/// Where a remote lists its refs; nothing unless it is an http or https URL.
std::optional<std::string> refs_url(std::string_view remote);
/// The reverse; empty if `url` is no such list.
std::string remote_of_refs_url(std::string_view url);

/// Picks refs out of a remote's list, in the smart or the dumb protocol, as it streams by.
class RefScanner final : public BodySink {
 public:
  /// `name` is a tag or a branch, without `refs/...`.
  void want(std::string_view name);
  void want_every_tag() { wants_every_tag_ = true; }

  void begin() override;
  void write(std::string_view bytes) override;

  /// Whether the body named any ref, and so was such a list.
  bool saw_refs() const { return saw_refs_; }
  /// The id that a wanted ref has, such as `refs/tags/v1^{}`; empty if it was not listed.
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
