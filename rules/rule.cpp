#include "rules/rule.h"

namespace spacklint {

#define SPACKLINT_RULE(name) \
  namespace rules::name {    \
  extern const Rule rule;    \
  }
#include "rule_list.inc"
#undef SPACKLINT_RULE

const std::vector<const Rule*>& check_rules() {
#define SPACKLINT_RULE(name) &rules::name::rule,
  static const std::vector<const Rule*> all = {
#include "rule_list.inc"
  };
#undef SPACKLINT_RULE
  return all;
}

const Rule* rule_named(std::string_view name) {
  const auto found =
      std::ranges::find(check_rules(), name, [](const Rule* rule) { return rule->info.name; });
  return found != check_rules().end() ? *found : nullptr;
}

}  // namespace spacklint
