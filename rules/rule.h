#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "lint/base/strings.h"
#include "lint/report/rule_info.h"
#include "rules/subject.h"

namespace spacklint {

class ConfigSubject;

/// A rule of `spacklint check`. Each is one file, `rules/<topic>/<name>.cpp`.
struct Rule {
  RuleInfo info;
  /// Null for a rule that is about configuration alone.
  void (*check)(Subject& subject) = nullptr;
  /// It may stay silent for want of a repository.
  bool reads_other_packages = false;
  /// It words the faults of the whole graph, and so runs in a pass of its own.
  bool solves_graph = false;
  void (*check_config)(ConfigSubject& subject) = nullptr;
  /// Its `check_config` asks the solver, which takes too long to try a fix with.
  bool solves_config = false;
  /// It asks for each recipe's `Subject::listing`, which is quicker to get ahead.
  bool lists_folder = false;
};

constexpr bool kReadsOtherPackages = true;
constexpr bool kSolvesGraph = true;

/// Sorted by topic and name.
const std::vector<const Rule*>& check_rules();

}  // namespace spacklint
