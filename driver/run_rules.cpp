#include "driver/run_rules.h"

#include "lint/base/fault_report.h"
#include "rules/comment_subject.h"

namespace spacklint {
namespace {

template <typename Test>
RuleSet rules_that(Test test) {
  const std::vector<const Rule*>& all = check_rules();
  RuleSet rules;
  SPACKLINT_ASSERT(all.size() <= rules.size());
  for (std::size_t i = 0; i < all.size(); ++i)
    rules[i] = all[i]->takes<Subject, LinkSubject, CommentSubject>() && test(all[i]->info);
  return rules;
}

}  // namespace

RuleSet rules_on_recipes(const Selection& selection) {
  return rules_that([&](const RuleInfo& rule) { return selection.enabled.contains(rule.name); });
}

RuleSet rules_in(const std::string& path, RuleSet rules, const Selection& selection) {
  static const RuleSet review =
      rules_that([](const RuleInfo& rule) { return rule.topic == kReviewTopic; });
  if (selection.reviewed && !std::ranges::binary_search(*selection.reviewed, path))
    rules &= ~review;
  if (selection.path_ignores.empty()) return rules;
  return rules &
         rules_that([&](const RuleInfo& rule) { return !selection.ignores(rule.name, path); });
}

const RuleSet& default_rules() {
  static const RuleSet rules = rules_that([](const RuleInfo& rule) { return rule.on_by_default; });
  return rules;
}

const RuleSet& rules_on_base_classes() {
  static const RuleSet rules = rules_that([](const RuleInfo& rule) {
    // A mixin need not be a whole package.
    if (rule.name == "invalid-class") return false;
    return is_one_of(rule.topic, {"loading", "python", "types", "methods"}) ||
           is_one_of(rule.name, {"syntax-error", "invalid-suppression", "undefined-name",
                                 "misspelled-name", "invalid-directive", "unknown-keyword",
                                 "invalid-variant-default", "invalid-spec", "missing-sigil",
                                 "empty-version-range", "unknown-package", "unmatched-version",
                                 "unknown-variant", "unknown-variant-value", "variant-on-virtual"});
  });
  return rules;
}

RuleSet only_rule(std::string_view name) {
  return rules_that([&](const RuleInfo& rule) { return rule.name == name; });
}

Examination run_rules(const RecipeRef& target, const Index& index, const Recipe& recipe,
                      const RuleSet& rules, const Selection::Names& known) {
  const Activity checking("checking", target.path);
  LinkSubject subject(recipe, *target.repository, index);
  for (std::size_t i = 0; i < check_rules().size(); ++i) {
    const Rule& rule = *check_rules()[i];
    if (!rules[i] || (recipe.problem && rule.info.topic != kFilesTopic)) continue;
    const Activity running("running the rule", rule.info.name);
    rule.run_as<Subject, LinkSubject>(subject);
  }

  Examination examination{subject.take_findings()};
  Suppressions comments(recipe.syntax);
  for (const Suppressions::Entry& entry : comments.entries())
    examination.named_in_comments |= only_rule(entry.rule);
  const auto is_on = [&](const Rule& rule) {
    return !recipe.problem && (rules & only_rule(rule.info.name)).any();
  };
  const auto has_judged = [&](const Rule& rule, const SourceFile& /*file*/) {
    return is_on(rule) && recipe.unknown == 0 &&
           (index.is_complete() || !rule.reads_other_packages());
  };
  apply_comments(comments, {subject, comments, known, has_judged}, is_on, examination.findings);
  return examination;
}

}  // namespace spacklint
