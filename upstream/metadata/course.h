#pragma once

#include <array>
#include <functional>
#include <map>

#include "lint/recipe/directives.h"
#include "upstream/metadata/need.h"
#include "upstream/metadata/outlook.h"

namespace spacklint::upstream {

/// Thrown when interpreting a script exceeds a limit. The rest of the script is not read.
struct PastLimit {};

/// The control flow of one run through a build script, in which every branch (or arm) that may be
/// taken is followed. It tracks whether the current statement is reached, and collects the needs
/// without which the script fails.
class Course {
 public:
  /// The kinds of block that a statement such as `continue`, `break`, `return` or `exit` can leave
  /// early.
  enum class Block : std::uint8_t { Iteration, Loop, Body, Script };

  static constexpr std::size_t kMostSteps = 1'000'000;
  static constexpr std::size_t kMostDepth = 300;

  /// Counts a level of recursion while it lives.
  class Nested {
   public:
    explicit Nested(Course& course) : course_(course) {
      course.charge(1);
      if (++course.depth_ > kMostDepth) throw PastLimit();
    }
    Nested(const Nested&) = delete;
    ~Nested() { --course_.depth_; }

   private:
    Course& course_;
  };

  Metadata metadata;

  void charge(std::size_t steps) {
    if ((steps_ += steps) > kMostSteps) throw PastLimit();
  }
  const Chance& reach() const { return reach_; }
  bool may_be_reached() const { return reach_.value != false; }

  /// Runs `arm` unless the condition is certainly false.
  void when(const Chance& condition, const std::function<void()>& arm);
  /// Runs `body` as a block that `leave` can end.
  void within(Block block, const std::function<void()>& body);
  void leave(Block block);
  /// The number of the innermost branch or block.
  std::size_t arm() const { return arm_; }
  /// Whether the branch or block with this number has not ended yet.
  bool is_running(std::size_t arm) const { return running_[arm]; }

  /// Records a need, at first as uncertain. Returns whether it is met, which is unknown except in
  /// the case that assumes its absence.
  Chance look_for(Need need);
  /// Records a need as `look_for` does, unless every system has that library.
  Chance look_for_library(std::string_view name, const Line& line, std::string_view range = "");
  /// Records a need as `look_for` does, unless every system has that program.
  Chance look_for_program(std::string_view name, const Line& line, std::string_view range = "");
  /// Records a need for the library that provides a header. Only the headers of well-known
  /// libraries are recognised.
  Chance look_for_header(std::string_view name, const Line& line);
  /// Notes that the script stops with an error here if the condition holds. Each need whose absence
  /// would cause that becomes certain.
  void fail_if(const Chance& condition);
  void pass_over(std::string what, std::string reason);

 private:
  void run(const Chance& reach, const std::function<void()>& code);

  Chance reach_{true};
  /// For each kind of `Block`, whether the innermost block of that kind has been left early.
  std::array<Chance, 4> left_{{{false}, {false}, {false}, {false}}};
  std::vector<bool> running_{true};
  std::size_t arm_ = 0;
  std::size_t steps_ = 0;
  std::size_t depth_ = 0;
  std::map<std::tuple<Need::Kind, std::string, std::string>, Absence> absences_;
  bool has_failed_ = false;
};

/// The variables of a script. `Value` needs a function `choose(condition, one, other)` that merges
/// two values.
template <typename Value>
class Variables {
 public:
  explicit Variables(Course& course) : course_(course) {}

  /// The variable's current value, or null if no statement has set it.
  const Value* find(std::string_view name) const {
    const auto found = all_.find(name);
    if (found == all_.end()) return nullptr;
    return course_.is_running(found->second.arm) ? &found->second.latest : &found->second.merged;
  }

  /// Assigns `value` in the current branch. If no statement has set the variable before, it holds
  /// `initial` where that branch is not taken.
  void set(std::string_view name, const Value& value, const Value& initial) {
    auto found = all_.find(name);
    if (found == all_.end()) found = all_.emplace(name, Variable{initial}).first;
    Variable& variable = found->second;
    variable.merged =
        course_.reach().value == true ? value : choose(course_.reach(), value, variable.merged);
    variable.latest = value;
    variable.arm = course_.arm();
  }

  /// Makes unknown every variable that has been set and whose name starts with `prefix`.
  void forget(std::string_view prefix) {
    for (auto each = all_.lower_bound(prefix);
         each != all_.end() && each->first.starts_with(prefix); ++each) {
      course_.charge(1);
      each->second = {};
    }
  }

 private:
  struct Variable {
    /// The variable's value, merged over all the branches that may have been taken.
    Value merged{};
    /// The value that was assigned last, which holds until the branch that assigned it ends.
    Value latest{};
    std::size_t arm = 0;
  };

  Course& course_;
  std::map<std::string, Variable, std::less<>> all_;
};

/// Whether a library or a program comes with every Linux on which Spack builds.
bool is_system_library(std::string_view name);
bool is_system_program(std::string_view name);

}  // namespace spacklint::upstream
