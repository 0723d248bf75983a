#pragma once

#include "rules/rule.h"

/// Declares `rules::<name>::rule` for every rule. Code that needs one rule names this symbol, which
/// the compiler checks, and never compares a string.
namespace spacklint {

#define SPACKLINT_RULE(name) \
  namespace rules::name {    \
  extern const Rule rule;    \
  }
#include "rule_list.inc"
#undef SPACKLINT_RULE

}  // namespace spacklint
