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

}  // namespace spacklint
