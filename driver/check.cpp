#include "driver/check.h"

#include <forward_list>
#include <numeric>

#include "driver/account.h"
#include "driver/fix_trials.h"
#include "driver/read_ahead.h"
#include "driver/result_codec.h"
#include "driver/run_rules.h"
#include "lint/base/parallel.h"
#include "lint/cache/bytes.h"
#include "lint/cache/result_cache.h"
#include "lint/repo/loader.h"
#include "lint/report/not_checked.h"
#include "lint/report/suppressions.h"
#include "lint/source/path.h"
#include "rules/rule.h"

namespace spacklint {
namespace {

/// The rules that report, and those that judge a fix: what is wrong is so whether or not the user
/// asked to hear of it.
struct RulesInUse {
  explicit RulesInUse(const Selection& selection)
      : wider(with_defaults(selection)), reporting(selection), judging(wider) {}
  RulesInUse(const RulesInUse&) = delete;
  RulesInUse& operator=(const RulesInUse&) = delete;

  static Selection with_defaults(const Selection& selection) {
    Selection all{.known = selection.known, .enabled = selection.enabled};
    for (const Rule* rule : check_rules()) {
      if (rule->info.on_by_default) all.enabled.emplace(rule->info.name);
    }
    return all;
  }

  bool are_alike() const {
    return reporting.selection.path_ignores.empty() &&
           reporting.selection.enabled == judging.selection.enabled;
  }

  Selection wider;
  SelectedRules reporting;
  SelectedRules judging;
};

/// What was not judged of this one recipe, beside the `findings` that its rules gave.
std::vector<Finding> notes_on(const RecipeRef& target, const Recipe& recipe,
                              const std::vector<Finding>& findings) {
  std::vector<Finding> notes;
  if (recipe.problem) {
    if (findings.empty() && target.index->files().kind(target.path) != FileKind::Missing)
      notes.push_back(not_checked(recipe.name, Location::of(recipe.problem->place),
                                  "the recipe was not checked: " + recipe.problem->message));
  } else if (recipe.unknown != 0 && recipe.missing_imports.empty()) {
    const Doubt* doubt = recipe.doubts.empty() ? nullptr : recipe.doubts.front();
    const bool is_here = doubt != nullptr && doubt->place.file == recipe.file;
    notes.push_back(not_checked(
        recipe.name, Location::of(is_here ? doubt->place : recipe.class_name),
        fmt::format("{} is only partly understood, and so only partly checked{}{}", recipe.name,
                    doubt != nullptr ? ": " : "", doubt != nullptr ? doubt->reason : ""),
        "--extend-select partly-understood shows each place"));
    Suppressions(recipe.syntax).filter(notes);
  }
  return notes;
}

/// Whether a directive names a package that no repository at hand has.
bool names_absent_package(const Recipe& recipe, const Index& index) {
  bool is_named = false;
  const auto look_at = [&](const SpecText& text) {
    if (text.spec() == nullptr) return;
    text.spec()->for_each_node([&](const Spec& node) {
      is_named = is_named || (!node.name.empty() && !index.has_recipe(node.name));
    });
  };
  recipe.for_each_directive(
      [&](const Directive& directive) { std::ranges::for_each(directive.when.parts, look_at); });
  for (const DependencyDirective* line : recipe.dependencies) look_at(line->spec);
  for (const ConflictDirective* line : recipe.conflicts) look_at(line->spec);
  for (const RequirementDirective* line : recipe.requirements)
    std::ranges::for_each(line->alternatives, look_at);
  return is_named;
}

/// Tries the fixes of what was found, and adds what is known of the recipe.
CheckResult result_of(const Workspace& workspace, Examination examination,
                      const RulesInUse& rules) {
  const RecipeRef& target = *examination.target;
  const Recipe& recipe = *examination.recipe;
  CheckResult result{std::move(examination.findings), {recipe.name}};
  withdraw_wrong_fixes(result.findings, recipe.file->text(), [&](std::string text) {
    if (rules.are_alike() && text == recipe.file->text())
      return TextVerdict{result.findings, recipe.syntax != nullptr, recipe.unknown};
    const auto draft = workspace.loader().draft(*target.repository, target.path, std::move(text));
    return TextVerdict{run_rules(target, draft.recipe, rules.judging),
                       draft.recipe.syntax != nullptr, draft.recipe.unknown};
  });
  result.not_checked = notes_on(target, recipe, result.findings);
  std::ranges::move(missing_import_notes(recipe), std::back_inserter(result.not_checked));
  result.coverage.lacks_builtin = !target.index->is_complete();
  if (result.coverage.lacks_builtin && names_absent_package(recipe, *target.index))
    result.not_checked.push_back(builtin_note(recipe.name, target.path));
  return result;
}

/// Neighbours go to one thread, which keeps the results few and the threads out of each other's
/// way.
std::vector<Batch> in_batches(std::span<const RecipeRef> targets, unsigned jobs) {
  const std::size_t size = std::clamp<std::size_t>(targets.size() / jobs / 64, 1, 64);
  std::vector<Batch> batches;
  for (std::size_t at = 0; at < targets.size(); at += size)
    batches.push_back(targets.subspan(at, std::min(size, targets.size() - at)));
  return batches;
}

/// Checks recipes a group at a time, or takes their results from the cache.
class GroupChecker {
 public:
  GroupChecker(const Workspace& workspace, const RulesInUse& rules, ResultCache* cache,
               ReadAhead* read_ahead)
      : workspace_(workspace), rules_(rules), cache_(cache), read_ahead_(read_ahead) {}

  void add(const RecipeRef& target) {
    if (cache_ == nullptr || target.repository->is_stand_in()) return load(target, nullptr);
    try {
      if (const auto stored = cache_->find(key_of(target), position_in_cache_)) {
        check_waiting();
        return result_.add(decode_result(*stored));
      }
    } catch (const DamagedCache&) {
      // It is worked out afresh, and replaced.
    }
    const Tracing tracing(&traces_.emplace_front());
    // Opened earlier, but their `repo.yaml`s count too.
    for (const Repository* repository : target.index->repositories())
      workspace_.loader().repository(repository->root());
    load(target, &traces_.front());
  }

  CheckResult finish() {
    check_waiting();
    return std::move(result_);
  }

 private:
  /// A larger group gains no more, and keeps more memory in use.
  static constexpr std::size_t kGroupBytes = 200'000;

  std::string key_of(const RecipeRef& target) const {
    std::string key = cache_->files().shortened(target.path);
    for (const Repository* repository : target.index->repositories())
      (key += '\0') += cache_->files().shortened(repository->root());
    return key;
  }

  /// A recipe that no other is likely to need is dropped after its check, which frees its memory
  /// for the next.
  const Recipe& recipe_of(const RecipeRef& target) {
    const Loader& loader = workspace_.loader();
    if (read_ahead_ == nullptr || read_ahead_->is_in_demand(target) ||
        loader.is_loaded(target.path))
      return workspace_.load(target);
    return drafts_.emplace_front(loader.draft(*target.repository, target.path)).recipe;
  }

  void load(const RecipeRef& target, Trace* trace) {
    const Recipe& recipe = recipe_of(target);
    waiting_.push_back({&target,
                        &recipe,
                        trace,
                        {},
                        read_ahead_ != nullptr ? read_ahead_->listing_of(target) : nullptr});
    // A loop declares more than its text shows.
    constexpr std::size_t kBytesPerDirective = 100;
    bytes_ += recipe.file->text().size() + kBytesPerDirective * recipe.dependencies.size();
    if (bytes_ >= kGroupBytes) check_waiting();
  }

  void check_waiting() {
    if (waiting_.empty()) return;
    const Tracing untraced(nullptr);
    run_rules(waiting_, rules_.reporting);
    for (Examination& examination : std::exchange(waiting_, {})) {
      const auto [target, trace] = std::pair(examination.target, examination.trace);
      const Tracing tracing(trace);
      CheckResult one = result_of(workspace_, std::move(examination), rules_);
      if (trace != nullptr) cache_->add(key_of(*target), encode_result(one), *trace);
      result_.add(std::move(one));
    }
    bytes_ = 0;
    drafts_.clear();
  }

  const Workspace& workspace_;
  const RulesInUse& rules_;
  ResultCache* cache_;
  ReadAhead* read_ahead_;
  std::size_t position_in_cache_ = 0;
  std::vector<Examination> waiting_;
  std::size_t bytes_ = 0;
  std::forward_list<Trace> traces_;
  std::forward_list<Loader::Draft> drafts_;
  CheckResult result_;
};

}  // namespace

void Coverage::add(const Coverage& other) {
  lacks_builtin = lacks_builtin || other.lacks_builtin;
  claims += other.claims;
  undecided_claims += other.undecided_claims;
}

void CheckResult::add(CheckResult other) {
  std::ranges::move(other.findings, std::back_inserter(findings));
  std::ranges::move(other.packages, std::back_inserter(packages));
  std::ranges::move(other.configuration_files, std::back_inserter(configuration_files));
  std::ranges::move(other.not_checked, std::back_inserter(not_checked));
  coverage.add(other.coverage);
}

std::vector<Finding> check_draft(const Workspace& workspace, const RecipeRef& target,
                                 std::string text, const Selection& selection, bool tries_fixes) {
  const auto draft = workspace.loader().draft(*target.repository, target.path, std::move(text));
  std::vector<Finding> findings = run_rules(target, draft.recipe, SelectedRules(selection));
  if (tries_fixes) {
    findings = result_of(workspace, {&target, &draft.recipe, nullptr, std::move(findings)},
                         RulesInUse(selection))
                   .findings;
  }
  std::ranges::move(notes_on(target, draft.recipe, findings), std::back_inserter(findings));
  finalize(findings);
  return findings;
}

CheckResult check_targets(const Workspace& workspace, const std::vector<RecipeRef>& targets,
                          const Selection& selection, ResultCache* cache) {
  const RulesInUse rules(selection);
  const std::vector<Batch> batches = in_batches(targets, workspace.jobs());
  std::optional<ReadAhead> read_ahead;
  std::vector<std::size_t> order;
  if (cache == nullptr || !cache->has_earlier_results()) {
    const bool lists_folders = std::ranges::any_of(rules.reporting.on_recipes, &Rule::lists_folder);
    read_ahead.emplace(workspace, targets, ReadAhead::Options{cache != nullptr, lists_folders});
    order = read_ahead->read(batches, selection);
  }
  std::vector<CheckResult> each(batches.size());
  parallel_for(batches.size(), workspace.jobs(), [&](std::size_t turn) {
    const std::size_t i = read_ahead ? order[turn] : turn;
    GroupChecker checker(workspace, rules, cache, read_ahead ? &*read_ahead : nullptr);
    for (const RecipeRef& target : batches[i]) {
      if (!selection.excludes(target.path)) checker.add(target);
    }
    each[i] = checker.finish();
    sort_by_place(each[i].findings);
  });
  CheckResult all;
  all.packages.reserve(targets.size());
  all.findings.reserve(
      std::transform_reduce(each.begin(), each.end(), std::size_t{0}, std::plus(),
                            [](const CheckResult& one) { return one.findings.size(); }));
  for (CheckResult& one : each) all.add(std::move(one));
  finalize(all.findings);
  return all;
}

}  // namespace spacklint
