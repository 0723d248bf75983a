#include "lint/cache/watched_tree.h"

#include <algorithm>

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
  kAtRecipeSurvey = 'r',
  kAtSurvey = 's',
};

std::string question_of(Look look, std::string_view path, std::string_view boundary = "") {
  std::string question;
  question.reserve(path.size() + boundary.size() + 2);
  return question.append(1, look).append(path).append(1, '\0').append(boundary);
}

}  // namespace

WatchedTree::WatchedTree(const FileTree& below, std::span<const Observation> earlier, unsigned jobs)
    : below_(below), earlier_(earlier), jobs_(jobs), earlier_slots_(earlier.size()) {
  earlier_questions_.reserve(earlier.size());
  for (std::uint32_t number = 0; number < earlier.size(); ++number) {
    earlier_slots_[number].trace.observation = number;
    earlier_questions_.emplace(earlier[number].question, &earlier_slots_[number]);
  }
}

WatchedTree::Slot& WatchedTree::slot_for(const std::string& question) const {
  if (const auto found = earlier_questions_.find(question); found != earlier_questions_.end())
    return *found->second;
  const std::lock_guard lock(added_mutex_);
  const auto [added, is_new] = added_.try_emplace(question);
  if (is_new) added->second.trace.observation = earlier_.size() + added_.size() - 1;
  return added->second;
}

void WatchedTree::record(Slot& slot, std::uint64_t answer, std::uint64_t stamp) const {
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
  const FileKind found = below_.kind(path);
  record(slot_for(question_of(kAtKind, path)), static_cast<int>(found) + 1);
  return found;
}

const std::vector<DirectoryEntry>& WatchedTree::listing(const std::string& directory) const {
  return listings_.get(directory, [&] { return below_.list(directory); });
}

std::vector<DirectoryEntry> WatchedTree::list(const std::string& directory) const {
  const std::vector<DirectoryEntry>& entries = listing(directory);
  std::string seen;
  for (const auto& [name, kind, is_link] : entries)
    seen.append(name).append({'/', static_cast<char>(kind), static_cast<char>(is_link)});
  record(slot_for(question_of(kAtListing, directory)), quick_hash(seen));
  return entries;
}

bool WatchedTree::is_linked_folder(const std::string& folder, const std::string& boundary) const {
  if (folder.size() <= boundary.size() || folder == "/") return folder != boundary;
  const std::vector<DirectoryEntry>& entries = listing(parent_path(folder));
  const auto entry =
      std::ranges::lower_bound(entries, file_name(folder), {}, &DirectoryEntry::name);
  return entry == entries.end() || entry->is_link ||
         is_linked_folder(parent_path(folder), boundary);
}

/// A link on the way may come to lead out of the boundary while the file stays as it is.
std::uint64_t WatchedTree::stamp_within(const std::string& path,
                                        const std::string& boundary) const {
  return is_linked_folder(parent_path(path), boundary) ? 0 : below_.stamp(path);
}

std::string WatchedTree::read(const std::string& path, const std::string& boundary) const {
  Slot& slot = slot_for(question_of(kAtBytes, path, boundary));
  // Taken first, so that an edit in between leaves the stamp behind and not the answer.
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

std::uint64_t WatchedTree::survey_hash(const std::string& path, const std::string& boundary,
                                       std::uint64_t stamp) const {
  Slot& slot = slot_for(question_of(kAtRecipeSurvey, path, boundary));
  if (recall(slot, stamp)) return slot.answer;
  Survey survey;
  try {
    survey.add_recipe("", read(path, boundary));
  } catch (const ReadError&) {
    stamp = 0;
  }
  record(slot, quick_hash(survey.to_string()), stamp);
  return slot.answer;
}

const std::set<std::string>& WatchedTree::surveyed_folders(const std::string& packages,
                                                           const std::string& boundary) const {
  const std::string question = question_of(kAtSurvey, packages, boundary);
  return surveys_.get(question, [&] {
    const std::vector<DirectoryEntry>& entries = listing(packages);
    const bool is_linked = is_linked_folder(packages, boundary);
    const std::uint64_t nothing = quick_hash(Survey().to_string());
    std::vector<std::uint64_t> hashes(entries.size(), nothing);
    parallel_for(entries.size(), jobs_, [&](std::size_t i) {
      if (entries[i].kind != FileKind::Directory) return;
      const Tracing untraced(nullptr);
      const std::string path = join_path(packages, entries[i].name) + "/package.py";
      hashes[i] =
          survey_hash(path, boundary, is_linked || entries[i].is_link ? 0 : below_.stamp(path));
    });
    std::set<std::string> folders;
    std::string seen;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (hashes[i] == nothing) continue;
      folders.insert(entries[i].name);
      seen += entries[i].name + "/" + std::to_string(hashes[i]) + "/";
    }
    record(slot_for(question), quick_hash(seen));
    return folders;
  });
}

bool WatchedTree::still_holds(std::uint32_t number) const {
  Slot& slot = earlier_slots_[number];
  if (slot.answer == 0) {
    const std::string_view question = earlier_[number].question;
    const std::size_t end = question.find('\0');
    const std::string path(question.substr(1, end - 1));
    const std::string boundary(question.substr(end + 1));
    if (question[0] == kAtKind) kind(path);
    if (question[0] == kAtListing) list(path);
    if (question[0] == kAtSurvey) surveyed_folders(path, boundary);
    try {
      if (question[0] == kAtBytes && !recall(slot, stamp_within(path, boundary)))
        read(path, boundary);
    } catch (const ReadError&) {
      // That is an answer too, and has been recorded.
    }
  }
  return slot.answer == earlier_[number].answer;
}

bool WatchedTree::is_outdated(std::uint32_t number) const {
  const std::uint64_t answer = earlier_slots_[number].answer;
  return answer != 0 && answer != earlier_[number].answer;
}

std::vector<Observation> WatchedTree::observations() const {
  std::vector<Observation> all(earlier_.begin(), earlier_.end());
  all.resize(all.size() + added_.size());
  const auto update = [&](std::string_view question, const Slot& slot) {
    if (slot.answer != 0) all[slot.trace.observation] = {question, slot.answer, slot.stamp};
  };
  for (std::size_t i = 0; i < earlier_.size(); ++i) update(earlier_[i].question, earlier_slots_[i]);
  for (const auto& [question, slot] : added_) update(question, slot);
  return all;
}

}  // namespace spacklint
