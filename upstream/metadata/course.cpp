#include "upstream/metadata/course.h"

#include <utility>

namespace spacklint::upstream {
namespace {

/// The words after `kind` on the lines of probes.table that start with it.
std::vector<std::string_view> words_of_kind(std::string_view kind) {
  constexpr std::string_view kTable =
#include "probes.table.inc"
      ;
  std::vector<std::string_view> all;
  for (const std::string_view line : split(kTable, '\n')) {
    const std::vector<std::string_view> words = split_words(line);
    if (!words.empty() && words[0] == kind) all.insert(all.end(), words.begin() + 1, words.end());
  }
  return all;
}

}  // namespace

bool is_system_library(std::string_view name) {
  static const std::vector<std::string_view> kNames = words_of_kind("library");
  return contains(kNames, name);
}

bool is_system_program(std::string_view name) {
  static const std::vector<std::string_view> kNames = words_of_kind("program");
  return contains(kNames, name);
}

void Course::run(const Chance& reach, const std::function<void()>& code) {
  const Nested nested(*this);
  const Chance before = std::exchange(reach_, reach);
  const std::size_t outer = std::exchange(arm_, running_.size());
  running_.push_back(true);
  code();
  running_[std::exchange(arm_, outer)] = false;
  reach_ = before;
  for (const Chance& left : left_) {
    if (left.value != false) reach_ = reach_ & !left;
  }
}

void Course::when(const Chance& condition, const std::function<void()>& arm) {
  if (const Chance reach = reach_ & condition; reach.value != false) run(reach, arm);
}

void Course::within(Block block, const std::function<void()>& body) {
  Chance& left = left_[static_cast<std::size_t>(block)];
  const Chance outer = std::exchange(left, {false});
  run(Chance(reach_), [&] {
    body();
    left = outer;
  });
}

void Course::leave(Block block) {
  Chance& left = left_[static_cast<std::size_t>(block)];
  left = left | std::exchange(reach_, {false});
}

Chance Course::look_for(Need need) {
  std::vector<Need>& needs = metadata.needs;
  charge(need.name.size() + need.bounds.text.size() + need.line.path.size());
  const Absence absence =
      absences_.try_emplace({need.kind, need.name, need.bounds.text}, needs.size()).first->second;
  if (absence == needs.size()) needs.emplace_back().is_certain = false;
  if (needs[absence].is_certain) return {};
  // A later search replaces an earlier one for the same need, so that a finding points at the last
  // search before the script stops.
  needs[absence] = std::move(need);
  needs[absence].is_certain = false;
  return {std::nullopt, {{absence, false}}};
}

Chance Course::look_for_library(std::string_view name, const Line& line, std::string_view range) {
  if (name.empty() || is_system_library(name)) return {};
  return look_for({Need::Kind::Library, std::string(name), line, Bounds::parse(range)});
}

Chance Course::look_for_program(std::string_view name, const Line& line, std::string_view range) {
  if (name.empty() || contains(name, "/") || is_system_program(name)) return {};
  const bool is_pkg_config = is_one_of(name, {"pkg-config", "pkgconf"});
  // A bound on pkg-config is dropped, because its two providers, pkg-config and pkgconf, number
  // their versions differently.
  return look_for({Need::Kind::Tool, std::string(is_pkg_config ? "pkgconfig" : name), line,
                   Bounds::parse(is_pkg_config ? "" : range), kBuild});
}

Chance Course::look_for_header(std::string_view name, const Line& line) {
  static const std::vector<std::string_view> kHeaders = words_of_kind("header");
  for (const std::string_view entry : kHeaders) {
    const std::size_t equals = entry.find('=');
    const std::string_view start = entry.substr(0, equals);
    if (name.starts_with(start)) return look_for_library(entry.substr(equals + 1), line);
  }
  return {};
}

void Course::fail_if(const Chance& condition) {
  const Chance fails = reach_ & condition;
  if (has_failed_) return;
  // A script that certainly fails has most likely been misread, so no need after that point becomes
  // certain.
  has_failed_ = fails.value == true;
  if (has_failed_) pass_over("a part of the build", "as it was read, it stops with an error");
  for (const auto& [absence, holds] : fails.cases) {
    if (holds) metadata.needs[absence].is_certain = true;
  }
}

void Course::pass_over(std::string what, std::string reason) {
  constexpr std::size_t kMostNotes = 10;
  std::pair note(std::move(what), std::move(reason));
  if (metadata.unread.size() < kMostNotes && !contains(metadata.unread, note))
    metadata.unread.push_back(std::move(note));
}

}  // namespace spacklint::upstream
