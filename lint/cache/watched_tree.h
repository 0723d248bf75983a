#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <span>
#include <unordered_map>

#include "lint/base/flat_map.h"
#include "lint/base/memo.h"
#include "lint/base/string_map.h"
#include "lint/cache/contents.h"
#include "lint/cache/stamps.h"
#include "lint/cache/survey_notes.h"
#include "lint/source/file_tree.h"

namespace spacklint {

/// Another tree, with every look at it numbered and noted in the running Trace. It can tell whether
/// what an earlier run saw is still so.
class WatchedTree final : public FileTree {
 public:
  /// The `earlier` observations keep their numbers, and must outlive this. Paths below
  /// `home` are kept without it, so it must be the same in each run.
  WatchedTree(const FileTree& below, std::span<const Observation> earlier, unsigned jobs,
              std::string home = "");

  FileKind kind(const std::string& path) const override;
  std::vector<DirectoryEntry> list(const std::string& directory) const override;
  std::string read(const std::string& path, const std::string& boundary) const override;
  void expect_many_below(const std::string& directory) const override {
    below_.expect_many_below(directory);
  }

  /// The folders of `packages` whose recipes add something to a Survey. It counts as one look at
  /// all of them, which most edits leave as it was.
  const std::set<std::string>& surveyed_folders(const std::string& packages,
                                                const std::string& boundary) const;

  /// `path`, with a dot for `home`.
  std::string shortened(std::string_view path) const;

  /// Whether an earlier observation is true today.
  bool still_holds(std::uint32_t number) const;
  /// Whether this run has happened to see that it is not.
  bool is_outdated(std::uint32_t number) const;

  /// False if a file changed while this run was using it.
  bool is_steady() const { return steady_; }
  /// Whether `observations` differs from the earlier ones.
  bool has_news() const { return news_; }
  /// The latest answer to every question, by number.
  std::vector<Observation> observations() const;

 private:
  struct Slot {
    Trace trace;
    /// 0 until this run has looked.
    std::atomic<std::uint64_t> answer = 0;
    std::atomic<std::uint64_t> stamp = 0;
  };

  std::string question_of(char look, std::string_view path, std::string_view boundary = "") const;
  std::string in_full(std::string_view path) const;
  /// Null if no earlier run asked it.
  Slot* earlier_slot(std::string_view question) const;
  Slot& slot_for(const std::string& question) const;
  void record(Slot& slot, std::uint64_t answer, std::uint64_t stamp = 0) const;
  /// Gives `slot` its earlier answer if its file still has the stamp of then.
  bool recall(Slot& slot, std::uint64_t stamp) const;

  /// Each of these looks at the files, and records the answer in `slot`.
  FileKind look_at_kind(Slot& slot, const std::string& path) const;
  const std::vector<DirectoryEntry>& look_at_listing(Slot& slot,
                                                     const std::string& directory) const;
  std::string look_at_bytes(Slot& slot, const std::string& path, const std::string& boundary) const;
  const std::set<std::string>& look_at_survey(Slot& slot, const std::string& packages,
                                              const std::string& boundary) const;

  struct Listing {
    std::vector<DirectoryEntry> entries;
    /// 0 if it has links, whose kinds may change while the folder does not, or may have failed.
    std::uint64_t stamp = 0;
  };
  /// From the earlier run's notes on `slot`, if there is one and the folder has not changed.
  const Listing& listing(const std::string& directory, const Slot* slot = nullptr) const;
  bool is_linked_folder(std::string_view folder, const std::string& boundary) const;
  std::uint64_t stamp_within(const std::string& path, const std::string& boundary) const;
  /// Brings `note` up to date, and returns whether it had to.
  bool renew(SurveyNote& note, const std::string& packages, const std::string& boundary,
             bool is_linked) const;

  const FileTree& below_;
  std::span<const Observation> earlier_;
  unsigned jobs_;
  std::string home_;
  Stamps stamps_{below_};
  mutable std::vector<Slot> earlier_slots_;
  mutable std::atomic<unsigned> searches_ = 0;
  mutable std::once_flag indexing_;
  mutable NameTable<Slot*> earlier_questions_;
  mutable std::mutex added_mutex_;
  mutable StringMap<Slot> added_;
  mutable std::map<const Slot*, std::string> new_notes_;
  Memo<Listing> listings_;
  Memo<std::set<std::string>> surveys_;
  mutable std::atomic<bool> steady_ = true;
  mutable std::atomic<bool> news_ = false;
};

}  // namespace spacklint
