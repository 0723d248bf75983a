#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lint/repo/workspace.h"
#include "lint/report/finding.h"

namespace spacklint::trial {

/// One spec for a real Spack to concretize or build.
struct Trial {
  std::string spec;
  std::string package;
  /// The repositories that Spack is given.
  const Index* index = nullptr;
  /// The labels of the goals that the trial was chosen for, such as "version 2.8.0".
  std::vector<std::string> covers;
  /// The trial's position in the whole plan, from 1. It is not renumbered within a shard.
  std::size_t number = 0;
};

/// Something that should have had a trial but has none, with the reason.
struct LeftOut {
  std::string package;
  std::string what;
  std::string why;
};

/// The reason to show when a spec is left out because its dependency graph makes it impossible.
std::string ruled_out_below(std::string_view spec);

struct Plan {
  std::vector<Trial> trials;
  std::vector<LeftOut> left_out;
  /// Trials of default specs that something deep in the dependency graph rules out, so that they
  /// are expected to fail.
  std::vector<Trial> doomed;
  /// The recipes at the paths that were planned for.
  std::vector<RecipeRef> targets;
};

/// One of `count` parts into which a plan is split. `index` counts from 1.
struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;

  /// Reads "I/N". Throws Error.
  static Shard parse(std::string_view text);
  /// Trials are dealt out in turn, so that shards differ in size by one at most.
  bool has(const Trial& trial) const { return (trial.number - 1) % count == index - 1; }
};

/// The plan as text, with a line for each trial: its spec, and then what it covers as a comment.
std::string plan_as_text(const Plan& plan);
/// The plan as one line of JSON.
std::string plan_as_json(const Plan& plan);
/// A few lines that say what was left out and why; empty if nothing was.
std::string left_out_summary(const Plan& plan);

/// `not-checked` notes on what the plan left out, one for each reason.
std::vector<Finding> left_out_notes(const Plan& plan);

}  // namespace spacklint::trial
