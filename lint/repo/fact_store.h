#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "lint/facts/codec.h"
#include "lint/repo/loader.h"

namespace spacklint {

/// The few facts that runs ask of nearly every package. They are stored apart, so that they are
/// quick to read for all packages.
struct Summary {
  /// The recipe's code digest (see `Loader`).
  std::uint64_t code = 0;
  /// The digest of the recipe's `Outline`.
  std::uint64_t outline = 0;
  /// The digest of the recipe's `PackageFacts`.
  std::uint64_t facts = 0;
  bool is_virtual = false;
  bool knows_variants = false;
  // The variants' names. This member and each one below holds the bytes of a `NameList`.
  std::string_view variants;
  /// The virtuals that the package may provide.
  std::string_view provides;
  /// The paths of the files that this one imports, directly or not, apart from the standard build
  /// systems.
  std::string_view imports;
  /// A copy of `Exports::module_members`.
  std::string_view module_members;
  /// A copy of `EncodedFacts::mentions`.
  std::string_view mentions;
  /// The names that the package has outside Spack, from `aliases_of`.
  std::string_view aliases;
};

/// Gives the facts of each recipe. They come from the cache if the recipe's code digest is
/// unchanged, and otherwise from one evaluation, whose syntax tree and heap are then freed. Facts
/// are always encoded and decoded again, so a run sees the same with and without a cache. Safe to
/// use from several threads.
class FactStore {
 public:
  FactStore(const Loader& loader, StoreAccess store) : loader_(loader), store_(std::move(store)) {}

  /// What is known of one recipe.
  class Entry {
   public:
    Entry(const FactStore& owner, const Repository& its_repository, std::string its_path)
        : repository(its_repository), path(std::move(its_path)), owner_(owner) {}

    const Repository& repository;
    const std::string path;

    const Summary& summary() const;
    const PackageFacts& facts() const;

   private:
    /// The bytes of the summary and of the facts, from an evaluation of the recipe.
    const std::pair<std::string, std::string>& evaluated() const;
    std::unique_ptr<const DecodedFacts> decode(std::string_view bytes) const;

    const FactStore& owner_;
    mutable Once<Summary> summary_;
    mutable Once<std::unique_ptr<const DecodedFacts>> facts_;
    mutable Once<std::pair<std::string, std::string>> evaluated_;
  };

  const Entry& at(const Repository& repository, const std::string& path) const;

  /// A callback that receives each recipe that had to be evaluated, so that a check need not
  /// evaluate it again.
  using DraftTaker = std::function<void(const Entry&, Loader::Draft)>;
  /// Sets the callback that receives the evaluated recipes. Call this only while no other thread
  /// uses this object.
  void hand_drafts_to(DraftTaker take) const { take_ = std::move(take); }

 private:
  struct Tables {
    TableView summaries;
    TableView facts;
  };

  const Tables& tables_of(const Repository& repository) const;

  const Loader& loader_;
  StoreAccess store_;
  FactEncoder encoder_;
  Memo<Tables> tables_;
  mutable StringTable<Entry> entries_;
  mutable DraftTaker take_;
};

}  // namespace spacklint
