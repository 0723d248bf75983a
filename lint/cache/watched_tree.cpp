#include "lint/cache/watched_tree.h"

#include <fmt/format.h>

#include <algorithm>

#include "lint/base/invariant.h"
#include "lint/base/parallel.h"
#include "lint/repo/survey.h"
#include "lint/source/path.h"

namespace spacklint {
namespace {

/// The first letter of a question.
enum Look : char {
  kAtKind = 'k',
  kAtListing = 'l',
  kAtBytes = 'b',
  kAtSurvey = 's',
};

/// Listing a folder with more entries takes longer than reading them from the cache.
constexpr std::size_t kLargeFolder = 500;

std::string encode_listing(const std::vector<DirectoryEntry>& entries) {
  std::string bytes;
  for (const auto& [name, kind, is_link] : entries)
    bytes.append(name).append({'/', static_cast<char>(kind), static_cast<char>(is_link)});
  return bytes;
}

std::vector<DirectoryEntry> decode_listing(std::string_view bytes) {
  std::vector<DirectoryEntry> entries;
  entries.reserve(std::ranges::count(bytes, '/'));
  for (std::size_t end = 0; bytes.size() > 2 && (end = bytes.find('/')) < bytes.size() - 2;
       bytes.remove_prefix(end + 3)) {
    entries.push_back({std::string(bytes.substr(0, end)), static_cast<FileKind>(bytes[end + 1]),
                       bytes[end + 2] != 0});
  }
  return entries;
}

/// As `parent_path`, with no copy. A path from a damaged file may have no slash.
std::string_view folder_above(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return slash == 0 || slash == std::string_view::npos ? "/" : path.substr(0, slash);
}

}  // namespace

WatchedTree::WatchedTree(const FileTree& below, std::span<const Observation> earlier, unsigned jobs,
                         std::string home)
    : below_(below),
      earlier_(earlier),
      jobs_(jobs),
      home_(std::move(home)),
      earlier_slots_(earlier.size()) {
  for (std::uint32_t number = 0; number < earlier.size(); ++number)
    earlier_slots_[number].trace.observation = number;
}

std::string WatchedTree::shortened(std::string_view path) const {
  if (home_.empty() || !is_within(path, home_)) return std::string(path);
  std::string shorter(path.substr(home_.size() - 1));
  shorter[0] = '.';
  return shorter;
}

std::string WatchedTree::in_full(std::string_view path) const {
  if (!path.starts_with('.')) return std::string(path);
  std::string full;
  full.reserve(home_.size() + path.size());
  return full.append(home_).append(path.substr(1));
}

std::string WatchedTree::question_of(char look, std::string_view path,
                                     std::string_view boundary) const {
  return look + shortened(path) + '\0' + shortened(boundary);
}

WatchedTree::Slot* WatchedTree::earlier_slot(std::string_view question) const {
  // A run that reuses every result asks too few questions to repay a table.
  constexpr unsigned kMostSearches = 32;
  if (searches_ < kMostSearches) {
    ++searches_;
    const auto found = std::ranges::find(earlier_, question, &Observation::question);
    return found != earlier_.end() ? &earlier_slots_[found - earlier_.begin()] : nullptr;
  }
  std::call_once(indexing_, [this] {
    earlier_questions_.reserve(earlier_.size() + 1);
    for (std::size_t number = 0; number < earlier_.size(); ++number)
      earlier_questions_[earlier_[number].question] = &earlier_slots_[number];
  });
  Slot* const* found = earlier_questions_.find(question);
  return found != nullptr ? *found : nullptr;
}

WatchedTree::Slot& WatchedTree::slot_for(const std::string& question) const {
  if (Slot* found = earlier_slot(question)) return *found;
  const std::lock_guard lock(added_mutex_);
  const auto [added, is_new] = added_.try_emplace(question);
  if (is_new) added->second.trace.observation = earlier_.size() + added_.size() - 1;
  SPACKLINT_ASSERT(added->second.trace.observation < Trace::kUnrepeatable);
  return added->second;
}

void WatchedTree::record(Slot& slot, std::uint64_t answer, std::uint64_t stamp) const {
  // An answer of 0 would pass for a question that this run has not asked.
  SPACKLINT_ASSERT(answer != 0);
  slot.stamp = stamp;
  const std::uint64_t seen = slot.answer.exchange(answer);
  if (seen != 0 && seen != answer) steady_ = false;
  const std::uint32_t number = slot.trace.observation;
  if (number >= earlier_.size() || earlier_[number].answer != answer ||
      earlier_[number].stamp != stamp) {
    news_ = true;
  }
  Tracing::note(slot.trace);
}

bool WatchedTree::recall(Slot& slot, std::uint64_t stamp) const {
  const std::uint32_t number = slot.trace.observation;
  if (stamp == 0 || number >= earlier_.size() || earlier_[number].stamp != stamp) return false;
  record(slot, earlier_[number].answer, stamp);
  return true;
}

FileKind WatchedTree::kind(const std::string& path) const {
  return look_at_kind(slot_for(question_of(kAtKind, path)), path);
}

std::vector<DirectoryEntry> WatchedTree::list(const std::string& directory) const {
  return look_at_listing(slot_for(question_of(kAtListing, directory)), directory);
}

std::string WatchedTree::read(const std::string& path, const std::string& boundary) const {
  return look_at_bytes(slot_for(question_of(kAtBytes, path, boundary)), path, boundary);
}

const std::set<std::string>& WatchedTree::surveyed_folders(const std::string& packages,
                                                           const std::string& boundary) const {
  return look_at_survey(slot_for(question_of(kAtSurvey, packages, boundary)), packages, boundary);
}

FileKind WatchedTree::look_at_kind(Slot& slot, const std::string& path) const {
  // A name stays that of a regular file for as long as its folder is unchanged.
  const std::uint64_t stamp = stamps_.of_folder(folder_above(path));
  if (recall(slot, stamp)) return FileKind::File;
  const bool is_regular = stamps_.of_file(path) != 0;
  const FileKind found = is_regular ? FileKind::File : below_.kind(path);
  record(slot, static_cast<int>(found) + 1, is_regular ? stamp : 0);
  return found;
}

const WatchedTree::Listing& WatchedTree::listing(const std::string& directory,
                                                 const Slot* slot) const {
  return listings_.get(directory, [&] {
    // Taken first, so that an edit in between leaves the stamp behind and not the answer.
    const std::uint64_t stamp = stamps_.of_folder(directory);
    if (slot != nullptr && slot->trace.observation < earlier_.size() && stamp != 0) {
      const Observation& earlier = earlier_[slot->trace.observation];
      if (earlier.stamp == stamp && quick_hash(earlier.notes) == earlier.answer)
        return Listing{decode_listing(earlier.notes), stamp};
    }
    Listing found{below_.list(directory)};
    if (!found.entries.empty() && std::ranges::none_of(found.entries, &DirectoryEntry::is_link))
      found.stamp = stamp;
    return found;
  });
}

const std::vector<DirectoryEntry>& WatchedTree::look_at_listing(
    Slot& slot, const std::string& directory) const {
  const auto& [entries, stamp] = listing(directory, &slot);
  std::string seen = encode_listing(entries);
  record(slot, quick_hash(seen), stamp);
  if (entries.size() > kLargeFolder) {
    const std::lock_guard lock(added_mutex_);
    new_notes_.try_emplace(&slot, std::move(seen));
  }
  return entries;
}

bool WatchedTree::is_linked_folder(std::string_view folder, const std::string& boundary) const {
  for (; folder.size() > boundary.size() && folder != "/"; folder = folder_above(folder)) {
    if (stamps_.of_folder(folder) != 0) continue;
    const std::vector<DirectoryEntry>& entries = listing(parent_path(folder)).entries;
    const auto entry =
        std::ranges::lower_bound(entries, file_name(folder), {}, &DirectoryEntry::name);
    if (entry == entries.end() || entry->is_link) return true;
  }
  return folder != boundary;
}

/// A link on the way may come to lead out of the boundary while the file stays as it is.
std::uint64_t WatchedTree::stamp_within(const std::string& path,
                                        const std::string& boundary) const {
  return is_linked_folder(folder_above(path), boundary) ? 0 : stamps_.of_file(path);
}

std::string WatchedTree::look_at_bytes(Slot& slot, const std::string& path,
                                       const std::string& boundary) const {
  // Taken first, as for a listing.
  const std::uint64_t stamp = stamp_within(path, boundary);
  try {
    std::string text = below_.read(path, boundary);
    record(slot, quick_hash(text), stamp);
    return text;
  } catch (const ReadError& error) {
    record(slot, quick_hash(std::to_string(quick_hash(error.what()))));
    throw;
  }
}

bool WatchedTree::renew(SurveyNote& note, const std::string& packages, const std::string& boundary,
                        bool is_linked) const {
  const std::string path = recipe_below(packages, note.folder);
  std::uint64_t stamp = is_linked || note.is_link ? 0 : stamps_.of_file(path);
  if (stamp != 0 && stamp == note.stamp) return false;
  const Tracing untraced(nullptr);
  Survey survey;
  try {
    const std::string text = below_.read(path, boundary);
    survey.add_recipe("", text);
    // The survey itself reads these again, and must not get another text unnoticed.
    if (!survey.is_empty())
      record(slot_for(question_of(kAtBytes, path, boundary)), quick_hash(text), stamp);
  } catch (const ReadError&) {
    stamp = 0;
  }
  const std::uint64_t hash = survey.is_empty() ? 0 : quick_hash(survey.to_string());
  const bool differs = stamp != note.stamp || hash != note.hash;
  note.stamp = stamp;
  note.hash = hash;
  return differs;
}

const std::set<std::string>& WatchedTree::look_at_survey(Slot& slot, const std::string& packages,
                                                         const std::string& boundary) const {
  return surveys_.get(question_of(kAtSurvey, packages, boundary), [&] {
    const std::uint32_t number = slot.trace.observation;
    const Observation earlier = number < earlier_.size() ? earlier_[number] : Observation();
    std::vector<SurveyNote> notes = decode_survey_notes(earlier.notes);
    std::uint64_t stamp = stamps_.of_folder(packages);
    const bool lists_again = stamp == 0 || stamp != earlier.stamp || notes.empty();
    if (lists_again) {
      notes = notes_for(listing(packages).entries, notes);
      stamp = listing(packages).stamp;
    }
    const bool is_linked = is_linked_folder(packages, boundary);
    std::atomic<bool> any_renewed = false;
    constexpr std::size_t kBatch = 64;
    parallel_for(notes.size() / kBatch + 1, jobs_, [&](std::size_t batch) {
      for (std::size_t i = batch * kBatch; i < std::min(notes.size(), (batch + 1) * kBatch); ++i) {
        if (renew(notes[i], packages, boundary, is_linked)) any_renewed = true;
      }
    });
    if (lists_again || any_renewed) {
      const std::lock_guard lock(added_mutex_);
      if ((new_notes_[&slot] = encode_survey_notes(notes)) != earlier.notes) news_ = true;
    }
    std::set<std::string> folders;
    std::string seen;
    for (const SurveyNote& note : notes) {
      if (note.hash == 0) continue;
      folders.emplace_hint(folders.end(), note.folder);
      seen += fmt::format("{}/{}/", note.folder, note.hash);
    }
    record(slot, quick_hash(seen), stamp);
    return folders;
  });
}

bool WatchedTree::still_holds(std::uint32_t number) const {
  SPACKLINT_SLOW_ASSERT(number < earlier_.size());
  Slot& slot = earlier_slots_[number];
  if (slot.answer == 0) {
    const std::string_view question = earlier_[number].question;
    const std::size_t end = question.find('\0');
    const std::string path = in_full(question.substr(1, end - 1));
    const std::string_view written = question.substr(end + 1);
    const std::string other = written == "." ? "" : in_full(written);
    const std::string& boundary = written == "." ? home_ : other;
    if (question[0] == kAtKind) look_at_kind(slot, path);
    if (question[0] == kAtListing && !recall(slot, stamps_.of_folder(path)))
      look_at_listing(slot, path);
    if (question[0] == kAtSurvey) look_at_survey(slot, path, boundary);
    try {
      if (question[0] == kAtBytes && !recall(slot, stamp_within(path, boundary)))
        look_at_bytes(slot, path, boundary);
    } catch (const ReadError&) {
      // That is an answer too, and has been recorded.
    }
  }
  return slot.answer == earlier_[number].answer;
}

bool WatchedTree::is_outdated(std::uint32_t number) const {
  SPACKLINT_SLOW_ASSERT(number < earlier_.size());
  const std::uint64_t answer = earlier_slots_[number].answer;
  return answer != 0 && answer != earlier_[number].answer;
}

std::vector<Observation> WatchedTree::observations() const {
  std::vector<Observation> all(earlier_.begin(), earlier_.end());
  all.resize(all.size() + added_.size());
  const auto update = [&](std::string_view question, const Slot& slot) {
    SPACKLINT_ASSERT(slot.trace.observation < all.size());
    Observation& latest = all[slot.trace.observation];
    // No two questions share a number.
    SPACKLINT_SLOW_ASSERT(latest.question.empty() || latest.question == question);
    if (slot.answer != 0) latest = {question, slot.answer, slot.stamp, latest.notes};
  };
  for (std::size_t i = 0; i < earlier_.size(); ++i) update(earlier_[i].question, earlier_slots_[i]);
  for (const auto& [question, slot] : added_) update(question, slot);
  for (const auto& [slot, notes] : new_notes_) all[slot->trace.observation].notes = notes;
  return all;
}

}  // namespace spacklint
