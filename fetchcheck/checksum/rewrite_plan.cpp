#include "fetchcheck/checksum/rewrite_plan.h"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "fetchcheck/sources/hasher.h"
#include "fetchcheck/sources/inventory.h"
#include "lint/base/parallel.h"
#include "lint/facts/codec.h"
#include "lint/facts/diff.h"
#include "lint/recipe/module.h"
#include "lint/report/edits.h"
#include "lint/source/path.h"

namespace spacklint::fetch {
namespace {

/// Blocks the changes to digests in tables, if their file has an argument such as `md5=` whose
/// value is unknown, since that argument may read any of those tables.
void block_tables_in_doubt(std::span<const Source> sources, std::vector<Change>& changes) {
  std::map<const SourceFile*, int> doubtful_lines;
  for (const Source& source : sources) {
    const Argument* checksum = source.checksum;
    if (checksum != nullptr && checksum->text == nullptr && has_old_keyword(*checksum)) {
      doubtful_lines.emplace(source.directive->call.file, source.directive->call.line());
    }
  }
  for (Change& change : changes) {
    const auto doubt = doubtful_lines.find(change.edit.digest.file);
    if (!change.ready() || doubt == doubtful_lines.end() ||
        is_spelt_out(*change.source->checksum, change.source->directive->call)) {
      continue;
    }
    change.block(
        "not editable",
        fmt::format("it may also feed line {}, which could not be worked out", doubt->second));
  }
}

/// Blocks every change that shares text, directly or through other changes, with a digest that is
/// not becoming a sha256.
void block_tied_changes(std::span<const Source> sources, std::vector<Change>& changes) {
  std::map<PlaceKey, std::vector<Change*>> tied;
  std::set<const Source*> ready;
  for (Change& change : changes) {
    if (!change.ready()) continue;
    ready.insert(change.source);
    for (const PlaceKey& tie : change.edit.ties) tied[tie].push_back(&change);
  }
  // The shared places that must not be edited, each with the unmigrated source that depends on it.
  std::vector<std::pair<PlaceKey, const Source*>> held;
  for (const Source& source : sources) {
    if (source.checksum == nullptr || ready.contains(&source) ||
        algorithm_of_digest(source.digest()) == kSha256) {
      continue;
    }
    for (const PlaceKey& tie : DigestEdit::of(source).ties) held.emplace_back(tie, &source);
  }
  for (std::size_t i = 0; i < held.size(); ++i) {
    const auto [tie, holder] = held[i];
    for (Change* change : std::exchange(tied[tie], {})) {
      if (!change->ready()) continue;
      change->block("tied to a digest that stays",
                    fmt::format("it shares its variable with the digest on line {}, which stays",
                                digest_place(*holder).line()));
      for (const PlaceKey& other : change->edit.ties) held.emplace_back(other, holder);
    }
  }
}

/// Marks the changes whose keyword also serves a digest that is not becoming a sha256.
void mark_mixed_tables(std::span<const Source> sources, std::vector<Change>& changes) {
  std::set<const Source*> ready;
  std::set<PlaceKey> mixed;
  for (const Change& change : changes) {
    if (change.ready()) ready.insert(change.source);
    if (change.edit.is_mixed) mixed.insert(key_of(change.edit.keyword));
  }
  for (const Source& source : sources) {
    if (source.checksum != nullptr && !ready.contains(&source) &&
        algorithm_of_digest(source.digest()) != kSha256)
      mixed.insert(key_of(DigestEdit::of(source).keyword));
  }
  for (Change& change : changes) change.edit.is_mixed = mixed.contains(key_of(change.edit.keyword));
}

class TargetsByFolder {
 public:
  explicit TargetsByFolder(const std::vector<RecipeRef>& targets) {
    for (const RecipeRef& target : targets) targets_[parent_path(target.path)] = &target;
  }

  /// The target whose folder holds `file`, or null.
  const RecipeRef* holding(const SourceFile& file) const {
    for (std::string path = file.path(); path.starts_with('/') && path != "/";) {
      path = parent_path(path);
      if (const auto found = targets_.find(path); found != targets_.end()) return found->second;
    }
    return nullptr;
  }

 private:
  std::map<std::string, const RecipeRef*> targets_;
};

using NewDigests = std::map<PlaceKey, std::string_view>;

/// Whether the two states of a recipe differ in nothing but that `new_digests` were put in.
bool only_digests_differ(const Recipe& before, const Recipe& after, const NewDigests& new_digests) {
  const FactDiff diff(before, after);
  if (before.problem || after.problem || before.unknown != after.unknown ||
      before.module->faults().size() != after.module->faults().size() ||
      (diff.kinds_that_differ() & ~unsigned{kVersions | kResources | kPatches}) != 0)
    return false;
  // Compare the sources too. The facts do not hold the URLs that a recipe computes, and a digest
  // may be a part of such a URL.
  const auto is_kept = [&](const Source& was, const Source& is) {
    const auto changed = new_digests.find(key_of(digest_place(was)));
    const bool is_replaced = changed != new_digests.end() && is_old(was.digest());
    return was.label == is.label && is.digest() == (is_replaced ? changed->second : was.digest()) &&
           std::ranges::equal(was.links, is.links, {}, &Link::url, &Link::url) &&
           (was.directive == nullptr ||
            (is.directive != nullptr &&
             meaning_of(was.directive->when) == meaning_of(is.directive->when)));
  };
  return std::ranges::equal(Inventory::of(before).sources, Inventory::of(after).sources, is_kept);
}

/// Evaluates the edited recipes, and blocks the changes of any file whose edit alters more than
/// checksums. This catches, for example, a digest that is also part of a URL, or a table's key that
/// is also read by name.
void block_harmful_changes(const RecipeSet& recipes, const TargetsByFolder& targets,
                           const std::vector<Rewrite>& rewrites) {
  MemoryTree edited(&recipes.workspace.files());
  NewDigests new_digests;
  std::map<const RecipeRef*, std::set<const Rewrite*>> affected;
  for (const Rewrite& rewrite : rewrites) {
    edited.write(rewrite.file->path(), rewrite.text);
    affected[targets.holding(*rewrite.file)].insert(&rewrite);
    for (const Change* change : rewrite.changes) {
      new_digests[key_of(digest_place(*change->source))] = change->sha256;
      affected[targets.holding(*change->source->recipe->file)].insert(&rewrite);
    }
  }
  std::vector<std::string> paths;
  paths.reserve(affected.size());
  for (const auto& [target, files] : affected) paths.push_back(target->path);

  Workspace after(edited, recipes.workspace.plan().for_earlier(edited));
  const std::vector<RecipeRef> new_targets = after.find_targets(paths);
  std::vector<const RecipeRef*> harmed(new_targets.size());
  parallel_for(new_targets.size(), after.jobs(), [&](std::size_t i) {
    const Recipe& recipe = after.load(new_targets[i]);
    const RecipeRef* old = targets.holding(*recipe.file);
    if (!only_digests_differ(recipes.workspace.load(*old), recipe, new_digests)) harmed[i] = old;
  });
  for (const RecipeRef* target : harmed) {
    for (const Rewrite* rewrite : affected[target]) {
      for (Change* change : rewrite->changes) {
        change->block("not editable", "editing this file would change more than its checksums");
      }
    }
  }
}

}  // namespace

std::vector<Change> list_changes(std::span<const Source> sources) {
  std::vector<Change> changes;
  for (const Source& source : sources) {
    if (source.selected && is_old(source.digest())) {
      changes.push_back({&source, DigestEdit::of(source)});
    }
  }
  return changes;
}

std::vector<Rewrite> plan_rewrites(const RecipeSet& recipes, std::span<const Source> sources,
                                   std::vector<Change>& changes) {
  const TargetsByFolder targets(recipes.targets);
  for (Change& change : changes) {
    if (change.ready() && targets.holding(*change.edit.digest.file) == nullptr) {
      change.block("written elsewhere", "it is written outside the packages that were given");
    }
  }
  block_tables_in_doubt(sources, changes);
  block_tied_changes(sources, changes);
  mark_mixed_tables(sources, changes);

  std::map<std::string_view, std::vector<Change*>> by_path;
  for (Change& change : changes) {
    if (change.ready()) by_path[change.edit.digest.file->path()].push_back(&change);
  }
  std::vector<Rewrite> rewrites;
  for (const auto& [path, members] : by_path) {
    // Apply all edits of the file as one fix, since they may depend on each other.
    Fix all;
    for (const Change* change : members) {
      for (Edit& edit : change->edit.fix(change->sha256).edits)
        all.edits.push_back(std::move(edit));
    }
    const SourceFile* file = members.front()->edit.digest.file;
    rewrites.push_back({file, apply_fixes(file->text(), {&all}).text,
                        targets.holding(*file)->repository->root(), members});
  }
  if (!rewrites.empty()) block_harmful_changes(recipes, targets, rewrites);
  std::erase_if(rewrites, [](const Rewrite& rewrite) { return !rewrite.changes[0]->ready(); });
  return rewrites;
}

}  // namespace spacklint::fetch
