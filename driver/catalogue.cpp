#include "driver/catalogue.h"

#include <fmt/format.h>

#include "lint/base/error.h"
#include "lint/base/suggest.h"
#include "lint/report/not_checked.h"
#include "rules/rule.h"

namespace spacklint {

const std::vector<const RuleInfo*>& all_rules() {
  static const std::vector<const RuleInfo*> rules = [] {
    std::vector<const RuleInfo*> list;
    for (const Rule* rule : every_rule()) list.push_back(&rule->info);
    list.push_back(&kNotChecked);
    return list;
  }();
  return rules;
}

std::vector<const RuleInfo*> rules_named(std::string_view name, std::string_view where) {
  std::vector<const RuleInfo*> found;
  Suggester suggester(name);
  for (const RuleInfo* rule : all_rules()) {
    if (is_one_of(name, {"all", rule->name, rule->topic}) ||
        (name == "default" && rule->on_by_default)) {
      found.push_back(rule);
    }
  }
  if (!found.empty()) return found;
  for (const RuleInfo* rule : all_rules()) {
    suggester.consider(rule->name);
    suggester.consider(rule->topic);
  }
  const auto best = suggester.best();
  throw Error(fmt::format("{}: there is no rule or topic '{}'; {}", where, name,
                          best ? did_you_mean(best) : "`spacklint rule` lists them"));
}

}  // namespace spacklint
