#include "driver/builtin_pins.h"

#include <fmt/format.h>

#include "lint/base/error.h"
#include "lint/base/strings.h"
#include "lint/report/not_checked.h"
#include "lint/source/git.h"

namespace spacklint {
namespace {

bool is_checked_out(const std::string& root, const std::string& ref) try {
  // Only a plain ref is passed to git, which could read other text as an option or an expression.
  const auto is_plain = [](char c) { return is_word_char(c) || c == '.' || c == '-' || c == '/'; };
  if (ref.starts_with('-') || !std::ranges::all_of(ref, is_plain)) return false;
  const Git git(root);
  const std::optional<std::string> commit = git.find_commit(ref);
  return commit && commit == git.find_commit("HEAD");
} catch (const Error&) {
  return false;
}

}  // namespace

const yaml::Node* BuiltinPins::unmet_in(const config::Configuration& configuration) {
  const auto& lookups = workspace_.lookup_repositories();
  const auto builtin = std::ranges::find_if(lookups, &Repository::is_builtin);
  if (builtin == lookups.end()) return nullptr;
  const auto urls = configuration.values({"repos", "builtin", "git"});
  const bool is_fork =
      !urls.empty() && !contains(urls.front().node->text.value, "spack/spack-packages");
  // Spack uses `commit` if `tag` is given too, and `branch` only without both.
  for (const std::string_view key : {"commit", "tag", "branch"}) {
    if (key == "branch" && !is_fork) break;
    const auto values = configuration.values({"repos", "builtin", key});
    if (values.empty() || values.front().node->text.value.empty()) continue;
    const auto [known, is_new] = is_met_.try_emplace(std::string(values.front().node->text.value));
    if (is_new) known->second = is_checked_out((*builtin)->root(), known->first);
    return known->second ? nullptr : values.front().node;
  }
  return nullptr;
}

Finding note_on_pin(const config::Configuration& configuration, const yaml::Node& pin) {
  Finding note = not_checked(
      configuration.name_of(*pin.place.file), Location::of(pin.place),
      fmt::format("the configuration pins the builtin repository at {}, and was compared with one "
                  "that git does not show to be there",
                  pin.text.value),
      fmt::format("pass a checkout of {} with --repo DIR", pin.text.value));
  note.identity = note.message;
  return note;
}

}  // namespace spacklint
