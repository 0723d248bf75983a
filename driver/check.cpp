#include "driver/check.h"

#include <fmt/format.h>

#include "driver/account.h"
#include "driver/fix_trials.h"
#include "driver/stored_results.h"
#include "lint/base/parallel.h"
#include "lint/python/nodes.h"
#include "lint/recipe/module.h"
#include "lint/repo/fact_store.h"
#include "lint/repo/recipe_view.h"
#include "lint/report/not_checked.h"
#include "lint/report/suppressions.h"
#include "rules/rule.h"

namespace spacklint {
namespace {

/// The `not-checked` notes for a recipe that did not load or is only partly understood. `findings`
/// are those that the rules gave for it.
std::vector<Finding> notes_on(const RecipeView& view, const std::vector<Finding>& findings) {
  const Recipe& recipe = view.recipe;
  std::vector<Finding> notes;
  if (recipe.problem) {
    if (findings.empty() && view.index.files().kind(recipe.file->path()) != FileKind::Missing)
      notes.push_back(not_checked(recipe.name, Location::of(recipe.problem->place),
                                  "the recipe was not checked: " + recipe.problem->message));
  } else if (recipe.unknown != 0 && recipe.missing_imports.empty()) {
    const Doubt* doubt = recipe.doubts.empty() ? nullptr : recipe.doubts.front();
    const bool is_here = doubt != nullptr && doubt->place.file == recipe.file;
    notes.push_back(not_checked(
        recipe.name, Location::of(is_here ? doubt->place : recipe.class_name),
        fmt::format("{} is only partly understood, and so only partly checked{}{}", recipe.name,
                    is_here            ? fmt::format(": on line {}, ", doubt->place.line())
                    : doubt != nullptr ? ": in code that it inherits or imports, "
                                       : "",
                    doubt != nullptr ? doubt->reason : ""),
        "--extend-select partly-understood shows each place"));
    Suppressions(recipe.syntax).filter(notes);
  }
  return notes;
}

/// Whether a directive names a package that no repository at hand has.
bool names_absent_package(const RecipeView& view) {
  const Recipe& recipe = view.recipe;
  bool is_named = false;
  const auto look_at = [&](const SpecText& text) {
    if (text.spec() == nullptr) return;
    text.spec()->for_each_node([&](const Spec& node) {
      is_named = is_named || (!node.name.empty() && !view.is_known_package(node.name));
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

/// Runs the rules on a recipe, verifies their fixes, and adds the notes on what was not checked.
Judgement judge(const Workspace& workspace, const RecipeRef& target, const Index& index,
                const Recipe& recipe, const RuleSet& rules, const Selection::Names& known) {
  auto [findings, named_in_comments] = run_rules(target, index, recipe, rules, known);
  Judgement judgement{{std::move(findings), {recipe.name}}, rules, named_in_comments};
  CheckResult& result = judgement.result;
  for (const Finding& finding : result.findings) {
    if (finding.fix || recipe.problem) judgement.shaping |= only_rule(finding.rule);
    if (finding.fix) judgement.shaping |= ~default_rules();
  }
  // Fixes are also verified with the default rules, because a fix that breaks one of them is wrong
  // even if the user did not select that rule.
  const RuleSet judging = rules | default_rules();
  withdraw_wrong_fixes(result.findings, recipe.file->text(), [&](std::string text) {
    if (judging == rules && text == recipe.file->text())
      return TextVerdict{result.findings, recipe.syntax != nullptr, recipe.unknown};
    const auto draft = workspace.loader().draft(*target.repository, target.path, std::move(text));
    return TextVerdict{run_rules(target, index, draft.recipe, judging, known).findings,
                       draft.recipe.syntax != nullptr, draft.recipe.unknown};
  });
  result.not_checked = notes_on({recipe, index}, result.findings);
  std::ranges::move(missing_import_notes(recipe), std::back_inserter(result.not_checked));
  result.coverage.lacks_builtin = !index.is_complete();
  if (result.coverage.lacks_builtin && names_absent_package({recipe, index}))
    result.not_checked.push_back(builtin_note(recipe.name, target.path));
  return judgement;
}

/// Records each other recipe file that a finding points into as an input of the cached result. The
/// cached facts hold no line numbers, so they would not show that those lines have moved.
void note_shown_files(const Index& index, const RecipeRef& target, const CheckResult& result) {
  const auto note = [&](const Location& shown) {
    if (shown.path != target.path && shown.path.ends_with(".py")) index.note_text_at(shown.path);
  };
  for (const Finding& finding : result.findings) {
    note(finding.location);
    for (const Related& related : finding.related) note(related.location);
  }
}

/// Checks each target once, and evaluates it once. A target that is evaluated for its facts,
/// because another one depends on it, is checked next, so that its syntax tree need not be kept for
/// long.
class TargetChecker {
 public:
  TargetChecker(const Workspace& workspace, const std::vector<RecipeRef>& targets,
                const Selection& selection)
      : workspace_(workspace), targets_(targets), selection_(selection), slots_(targets.size()) {
    for (const RecipeRef& target : targets) {
      if (workspace.plan().store.store != nullptr && !target.repository->is_stand_in())
        stored_.try_emplace(target.index, *target.index, workspace.plan().store);
    }
    workspace.facts().hand_drafts_to([this](const FactStore::Entry& entry, Loader::Draft draft) {
      keep(entry, std::move(draft));
    });
  }
  TargetChecker(const TargetChecker&) = delete;
  TargetChecker& operator=(const TargetChecker&) = delete;
  ~TargetChecker() { workspace_.facts().hand_drafts_to({}); }

  CheckResult run() {
    parallel_for(targets_.size(), workspace_.jobs(), [&](std::size_t first) {
      for (std::optional next = first; next; next = take_waiting()) {
        if (!slots_[*next].is_taken.exchange(true)) check(*next);
      }
    });
    CheckResult all;
    for (Slot& slot : slots_) all.add(std::move(slot.result));
    finalize(all.findings);
    return all;
  }

 private:
  struct Slot {
    std::atomic<bool> is_taken = false;
    std::unique_ptr<Loader::Draft> draft;
    CheckResult result;
  };

  void keep(const FactStore::Entry& entry, Loader::Draft draft) {
    const RecipeRef* target = target_at(targets_, entry.path);
    if (target == nullptr || target->repository != &entry.repository) return;
    const std::lock_guard lock(mutex_);
    waiting_.push_back(target - targets_.data());
    slots_[waiting_.back()].draft = std::make_unique<Loader::Draft>(std::move(draft));
  }

  std::optional<std::size_t> take_waiting() {
    const std::lock_guard lock(mutex_);
    if (waiting_.empty()) return std::nullopt;
    const std::size_t last = waiting_.back();
    waiting_.pop_back();
    return last;
  }

  std::unique_ptr<Loader::Draft> take_draft(std::size_t number) {
    const std::lock_guard lock(mutex_);
    return std::move(slots_[number].draft);
  }

  void check(std::size_t number) {
    const RecipeRef& target = targets_[number];
    if (selection_.excludes(target.path)) return;
    const RuleSet wanted = rules_in(target.path, selected_, selection_);
    const auto stored = stored_.find(target.index);
    const StoredResults* results = stored != stored_.end() ? &stored->second : nullptr;
    std::optional<Judgement> judgement = results != nullptr ? results->find(target) : std::nullopt;
    // The rules of the cached result run again too, so that two selections of rules do not keep
    // evicting each other from the cache.
    if (judgement && !judgement->serves(wanted))
      judgement = judge_afresh(number, wanted | (judgement->ran & ~judgement->shaping), results);
    if (!judgement || !judgement->serves(wanted)) judgement = judge_afresh(number, wanted, results);
    take_draft(number);
    if (judgement->ran != wanted) {
      std::erase_if(judgement->result.findings, [&](const Finding& finding) {
        return (only_rule(finding.rule) & wanted).none();
      });
    }
    slots_[number].result = std::move(judgement->result);
  }

  Judgement judge_afresh(std::size_t number, const RuleSet& rules, const StoredResults* results) {
    const RecipeRef& target = targets_[number];
    // Asking for the facts first lets one evaluation of the recipe serve both the facts and the
    // rules.
    const Summary& summary = workspace_.facts().at(*target.repository, target.path).summary();
    std::unique_ptr<Loader::Draft> draft = take_draft(number);
    if (draft == nullptr)
      draft = std::make_unique<Loader::Draft>(
          workspace_.loader().draft(*target.repository, target.path));
    if (results == nullptr || !results->updates() || draft->code != summary.code)
      return judge(workspace_, target, *target.index, draft->recipe, rules, selection_.known);

    Reads reads;
    const Index noting(*target.index, &reads);
    noting.note_code_at(target.path);
    Judgement judgement = judge(workspace_, target, noting, draft->recipe, rules, selection_.known);
    note_shown_files(noting, target, judgement.result);
    results->put(target, judgement, reads);
    return judgement;
  }

  const Workspace& workspace_;
  const std::vector<RecipeRef>& targets_;
  const Selection& selection_;
  const RuleSet selected_ = rules_on_recipes(selection_);
  std::map<const Index*, StoredResults> stored_;
  std::vector<Slot> slots_;
  std::mutex mutex_;
  /// The indexes of the targets that were evaluated for their facts, and wait to be checked.
  std::vector<std::size_t> waiting_;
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
  std::ranges::move(other.modules, std::back_inserter(modules));
  coverage.add(other.coverage);
}

std::vector<Finding> check_draft(const Workspace& workspace, const RecipeRef& target,
                                 std::string text, const Selection& selection, bool tries_fixes,
                                 python::OnError on_error) {
  auto draft = workspace.loader().draft(*target.repository, target.path, text, on_error);
  const Index& index = *target.index;
  const RuleSet rules = rules_in(target.path, rules_on_recipes(selection), selection);
  std::vector<Finding> findings;
  if (const auto* tree = draft.recipe.syntax; tree != nullptr && !tree->broken().empty()) {
    RuleSet safe = rules;
    for (std::size_t i = 0; i < check_rules().size(); ++i)
      safe[i] = rules[i] && check_rules()[i]->info.judges_a_broken_file();
    findings = run_rules(target, index, draft.recipe, safe, selection.known).findings;
    std::erase_if(findings, [&](const Finding& each) {
      return python::is_in_doubt(*tree, each.location.bytes);
    });
    for (Finding& finding : findings) finding.fix.reset();
    // The text is parsed again without recovery, so that the syntax error has the same message as
    // in `check`. If that parse succeeds by reading two lines as one, a general message is used.
    const Span line = draft.file->line_at(tree->broken().front()->span.begin);
    draft = workspace.loader().draft(*target.repository, target.path, std::move(text));
    if (draft.recipe.syntax != nullptr)
      draft.recipe.problem = {
          LoadProblem::Kind::Syntax, {draft.file.get(), line}, "this is not valid Python"};
  }
  std::ranges::move(
      tries_fixes
          ? judge(workspace, target, index, draft.recipe, rules, selection.known).result.findings
          : run_rules(target, index, draft.recipe, rules, selection.known).findings,
      std::back_inserter(findings));
  std::ranges::move(notes_on({draft.recipe, index}, findings), std::back_inserter(findings));
  finalize(findings);
  return findings;
}

CheckResult check_targets(const Workspace& workspace, const std::vector<RecipeRef>& targets,
                          const Selection& selection) {
  SPACKLINT_SLOW_ASSERT(std::ranges::is_sorted(targets, {}, &RecipeRef::path));
  return TargetChecker(workspace, targets, selection).run();
}

}  // namespace spacklint
