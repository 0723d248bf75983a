#include "rules/named_rules.h"

namespace spacklint {

const Rules& every_rule() {
#define SPACKLINT_RULE(name) &rules::name::rule,
  static const Rules all = {
#include "rule_list.inc"
  };
#undef SPACKLINT_RULE
  return all;
}

const Rules& check_rules() {
  static const Rules rules = [] {
    Rules some = every_rule();
    std::erase_if(some, [](const Rule* rule) {
      return rule->takes<UrlSubject, DownloadSubject, SourceSubject, PatchSubject, TrialSubject,
                         PrefixSubject, ReleaseSubject, BumpSubject>();
    });
    return some;
  }();
  return rules;
}

Rules rules_of_topic(std::string_view topic) {
  Rules some = every_rule();
  std::erase_if(some, [&](const Rule* rule) { return rule->info.topic != topic; });
  return some;
}

const Rule* rule_named(std::string_view name) {
  const auto found =
      std::ranges::find(every_rule(), name, [](const Rule* rule) { return rule->info.name; });
  return found != every_rule().end() ? *found : nullptr;
}

}  // namespace spacklint
