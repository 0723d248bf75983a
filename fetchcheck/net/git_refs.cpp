#include "fetchcheck/net/git_refs.h"

#include <fmt/format.h>

#include "fetchcheck/net/web_url.h"
#include "lint/base/strings.h"

namespace spacklint::fetch {
namespace {

constexpr std::string_view kRefsPath = "/info/refs?service=git-upload-pack";
constexpr std::size_t kLongestRefLine = 4096;
constexpr std::string_view kTags = "refs/tags/";
constexpr std::size_t kListedTags = 500'000;

}  // namespace

std::optional<std::string> refs_url(std::string_view remote) {
  if (!is_one_of(scheme_of(remote), {"http", "https"})) return std::nullopt;
  if (remote.ends_with('/')) remote.remove_suffix(1);
  return fmt::format("{}{}", remote, kRefsPath);
}

std::string remote_of_refs_url(std::string_view url) {
  return std::string(url.ends_with(kRefsPath) ? url.substr(0, url.size() - kRefsPath.size()) : "");
}

void RefScanner::want(std::string_view name) {
  ids_[fmt::format("refs/tags/{}", name)];
  ids_[fmt::format("refs/tags/{}^{{}}", name)];
  ids_[fmt::format("refs/heads/{}", name)];
}

void RefScanner::begin() {
  for (auto& [ref, id] : ids_) id.clear();
  line_.clear();
  saw_refs_ = false;
}

void RefScanner::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::size_t end = bytes.find('\n');
    line_.append(bytes.substr(0, std::min(end, kLongestRefLine - line_.size())));
    if (end == std::string_view::npos) return;
    scan(line_);
    line_.clear();
    bytes.remove_prefix(end + 1);
  }
}

// A line is "<id>\t<ref>", or in the smart protocol "<packet lengths><id> <ref>[\0<capabilities>]".
void RefScanner::scan(std::string_view line) {
  line = line.substr(0, line.find('\0'));
  const std::size_t gap = line.find_first_of(" \t");
  const std::string_view digits = line.substr(0, gap);
  if (gap == std::string_view::npos || digits.size() < 40 || !is_hexadecimal(digits)) {
    return;
  }
  saw_refs_ = true;
  const std::string_view ref = line.substr(gap + 1);
  if (wants_every_tag_ && ref.starts_with(kTags) && ids_.size() < kListedTags)
    ids_[std::string(ref)];
  const auto wanted = ids_.find(ref);
  if (wanted != ids_.end()) wanted->second = digits.substr(gap - (gap >= 64 ? 64 : 40));
}

std::string_view RefScanner::id(const std::string& ref) const { return ids_.at(ref); }

std::vector<std::pair<std::string, std::string>> RefScanner::tags() const {
  std::vector<std::pair<std::string, std::string>> found;
  for (const auto& [ref, id] : ids_) {
    if (!ref.starts_with(kTags) || ref.ends_with("^{}") || id.empty()) continue;
    // An annotated tag is an object of its own, and its commit is listed beside it.
    const auto peeled = ids_.find(ref + "^{}");
    found.emplace_back(ref.substr(kTags.size()),
                       peeled != ids_.end() && !peeled->second.empty() ? peeled->second : id);
  }
  return found;
}

}  // namespace spacklint::fetch
