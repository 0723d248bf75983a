#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "lint/facts/codec.h"
#include "lint/repo/loader.h"

namespace spacklint {

/// The little that is asked of nearly every package, and that is quick to read for all of them.
struct Summary {
  /// The recipe's code digest, and the digests of its `Outline` and of all its facts.
  std::uint64_t code = 0;
  std::uint64_t outline = 0;
  std::uint64_t facts = 0;
  bool is_virtual = false;
  bool knows_variants = false;
  // The others are the bytes of a `NameList`.
  std::string_view variants;
  /// The virtuals that the package may provide.
  std::string_view provides;
  /// The paths of the recipes that this one imports, directly or not.
  std::string_view imports;
  /// As in `Exports` and `EncodedFacts`.
  std::string_view module_members;
  std::string_view mentions;
  /// From `aliases_of`.
  std::string_view aliases;
};

/// The file pass. It gives the facts of each recipe, from the store while the recipe's code digest
/// is the same, and else from one evaluation whose syntax tree and heap are then freed. Facts
/// always come by way of their bytes, so a run with a store sees what a run without one does. Safe
/// to use from several threads.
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

  /// Hands each recipe that had to be evaluated to `take`, so that a check need not evaluate it
  /// again. Set it, or clear it, only while no other thread uses this object.
  using DraftTaker = std::function<void(const Entry&, Loader::Draft)>;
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
