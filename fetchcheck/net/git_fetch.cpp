#include "fetchcheck/net/git_fetch.h"

#include <fmt/format.h>

#include <charconv>

#include "lint/base/strings.h"

namespace spacklint::fetch {
namespace {

/// A git packet starts with its length in this many hexadecimal digits. The length includes the
/// digits.
constexpr std::size_t kLengthDigits = 4;
constexpr std::string_view kNoGitAnswer = "the answer is not in version 2 of git's protocol";

std::string packet_of(std::string_view line) {
  return fmt::format("{:04x}{}\n", kLengthDigits + line.size() + 1, line);
}

}  // namespace

bool is_commit_id(std::string_view text) { return text.size() == 40 && is_hexadecimal(text); }

GitFetch::GitFetch(std::string_view remote, std::string_view commit, std::string_view tag)
    : remote_(remote), commit_(to_lower(commit)), tag_(tag) {
  refs_.want(tag);
}

void GitFetch::start(Network& network) {
  const std::optional<std::string> url = refs_url(remote_);
  if (!url) {
    response_ = {Status::Unsupported, std::string(kOnlyHttpRemotes)};
    return;
  }
  network.progress().expect();
  // A remote that has moved redirects only the request for its refs. That request is therefore made
  // even if the commit is known, though its body is then not read.
  network.submit({*url, [this, &network](const Response& each) { choose_commit(each, network); },
                  is_commit_id(commit_) ? nullptr : &refs_});
}

void GitFetch::choose_commit(const Response& listing, Network& network) {
  if (!listing.ok()) return finish(listing, network);
  if (!is_commit_id(commit_)) {
    std::string_view id = refs_.id(fmt::format("refs/tags/{}^{{}}", tag_));
    if (id.empty()) id = refs_.id("refs/tags/" + tag_);
    if (id.empty()) id = refs_.id("refs/heads/" + tag_);
    if (!is_commit_id(id) || !id.starts_with(commit_)) {
      return finish({Status::Failed, !refs_.saw_refs() ? "not a git repository"
                                     : id.empty()      ? "the remote has no tag " + tag_
                                                       : "the tag names another commit"},
                    network);
    }
    commit_ = id;
  }
  std::string remote = remote_of_refs_url(listing.final_url);
  if (remote.empty()) remote = remote_of_refs_url(refs_url(remote_).value());
  std::string command = packet_of("command=fetch") + "0001";
  for (const std::string_view line : {"no-progress", "ofs-delta", "deepen 1"})
    command += packet_of(line);
  network.submit({.url = remote + "/git-upload-pack",
                  .done = [this, &network](const Response& each) { finish(each, network); },
                  .sink = this,
                  .body = command + packet_of("want " + commit_) + packet_of("done") + "0000",
                  .headers = {"Content-Type: application/x-git-upload-pack-request",
                              "Git-Protocol: version=2"}});
}

void GitFetch::finish(Response response, Network& network) {
  network.progress().advance();
  response_ = std::move(response);
  if (!response_.ok() || (is_pack_whole_ && fault_.empty())) return;
  response_.status = fault_.empty() && pack_ ? Status::Incomplete : Status::Failed;
  response_.reason = !fault_.empty() ? fault_
                     : pack_         ? "the pack broke off"
                                     : std::string(kNoGitAnswer);
}

void GitFetch::begin() {
  pending_.clear();
  fault_.clear();
  pack_.reset();
  is_pack_whole_ = false;
}

void GitFetch::write(std::string_view bytes) {
  if (!fault_.empty()) return;
  std::string_view rest = pending_ += bytes;
  while (rest.size() >= kLengthDigits && fault_.empty()) {
    std::size_t length = 0;
    const char* const digits_end = rest.data() + kLengthDigits;
    if (std::from_chars(rest.data(), digits_end, length, 16).ptr != digits_end)
      fault_ = kNoGitAnswer;
    if (!fault_.empty() || length > rest.size()) break;
    // A packet length of 0 ends the answer, and a length of 1 ends a section.
    is_pack_whole_ = is_pack_whole_ || (length == 0 && pack_);
    if (length > kLengthDigits) take_packet(rest.substr(kLengthDigits, length - kLengthDigits));
    rest.remove_prefix(std::max(length, kLengthDigits));
  }
  pending_.erase(0, pending_.size() - rest.size());
}

void GitFetch::take_packet(std::string_view packet) {
  constexpr std::size_t kLongestShown = 200;
  // Within the pack's section, the first byte is 1 for data, 2 for progress and 3 for an error.
  if (pack_ ? packet[0] == 3 : packet.starts_with("ERR ")) {
    fault_ = fmt::format("the remote says: {}", trim(packet.substr(pack_ ? 1 : 4, kLongestShown)));
  } else if (pack_ && packet[0] == 1) {
    pack_->write(packet.substr(1));
  } else if (!pack_ && trim(packet) == "packfile") {
    pack_.emplace();
  }
}

}  // namespace spacklint::fetch
