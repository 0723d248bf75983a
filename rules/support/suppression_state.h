#pragma once

#include "lint/report/suppressions.h"
#include "rules/selection.h"
#include "rules/subject.h"

namespace spacklint {

/// The topic of the rules that run last, when it is known which comments suppressed something.
constexpr std::string_view kSuppressionsTopic = "suppressions";

struct SuppressionState {
  explicit SuppressionState(const Subject& subject) : suppressions(subject.recipe.syntax) {}
  SuppressionState() : suppressions(nullptr) {}

  Suppressions suppressions;
  const Selection* selection = nullptr;
};

}  // namespace spacklint
