#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lint/repo/workspace.h"
#include "lint/report/finding.h"

namespace spacklint::trial {

/// One spec to put to Spack.
struct Trial {
  std::string spec;
  std::string package;
  /// The repositories that Spack is given.
  const Index* index = nullptr;
  /// What it was chosen for, such as "version 2.8.0".
  std::vector<std::string> covers;
  /// Its place in the whole plan, from 1. A shard keeps the numbers.
  std::size_t number = 0;
};

/// Something that called for a trial and has none.
struct LeftOut {
  std::string package;
  std::string what;
  std::string why;
};

/// Why a spec is left out that only the whole graph shows to be impossible.
std::string ruled_out_below(std::string_view spec);

struct Plan {
  std::vector<Trial> trials;
  std::vector<LeftOut> left_out;
  /// The defaults of packages that something deep in the graph rules out.
  std::vector<Trial> doomed;
  /// The recipes at the paths that were planned for.
  std::vector<RecipeRef> targets;
};

/// Part `index`, from 1, of `count`.
struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;

  /// Reads "I/N". Throws Error.
  static Shard parse(std::string_view text);
  /// Trials are dealt out in turn, so that shards differ in size by one at most.
  bool has(const Trial& trial) const { return (trial.number - 1) % count == index - 1; }
};

/// A line for each trial: its spec, then what it covers as a comment.
std::string plan_as_text(const Plan& plan);
/// One line of JSON.
std::string plan_as_json(const Plan& plan);
/// A few lines that say what was left out and why; empty if nothing was.
std::string left_out_summary(const Plan& plan);

/// The same as `not-checked` notes, one for each reason.
std::vector<Finding> left_out_notes(const Plan& plan);

}  // namespace spacklint::trial
