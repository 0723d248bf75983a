#pragma once

#include <array>
#include <functional>
#include <map>

#include "lint/recipe/directives.h"
#include "upstream/metadata/need.h"
#include "upstream/metadata/outlook.h"

namespace spacklint::upstream {

/// A script is past a limit, and nothing after that point is followed.
struct PastLimit {};

/// One run through a script in which every arm that may be taken is followed. It knows how surely
/// the present statement is reached, and collects what the script cannot do without.
class Course {
 public:
  /// What a statement can end early.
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
  /// The number of the innermost arm or block, and whether one is still being run.
  std::size_t arm() const { return arm_; }
  bool is_running(std::size_t arm) const { return running_[arm]; }

  /// Notes the need, as yet as an uncertain one, and returns whether it is met.
  Chance look_for(Need need);
  /// These are for a library and a program that may be a part of every system.
  Chance look_for_library(std::string_view name, const Line& line, std::string_view range = "");
  Chance look_for_program(std::string_view name, const Line& line, std::string_view range = "");
  /// Only the headers of well-known libraries stand for a need.
  Chance look_for_header(std::string_view name, const Line& line);
  /// The script stops here if the condition holds.
  void fail_if(const Chance& condition);
  void pass_over(std::string what, std::string reason);

 private:
  void run(const Chance& reach, const std::function<void()>& code);

  Chance reach_{true};
  /// For each kind of block, whether the innermost has been left.
  std::array<Chance, 4> left_{{{false}, {false}, {false}, {false}}};
  std::vector<bool> running_{true};
  std::size_t arm_ = 0;
  std::size_t steps_ = 0;
  std::size_t depth_ = 0;
  std::map<std::tuple<Need::Kind, std::string, std::string>, Absence> absences_;
  bool has_failed_ = false;
};

/// The variables of a script. `choose(condition, one, other)` has to merge two values.
template <typename Value>
class Variables {
 public:
  explicit Variables(Course& course) : course_(course) {}

  /// Null if no statement has set it.
  const Value* find(std::string_view name) const {
    const auto found = all_.find(name);
    if (found == all_.end()) return nullptr;
    return course_.is_running(found->second.arm) ? &found->second.latest : &found->second.merged;
  }

  /// `initial` is what a variable holds that no statement has set.
  void set(std::string_view name, const Value& value, const Value& initial) {
    auto found = all_.find(name);
    if (found == all_.end()) found = all_.emplace(name, Variable{initial}).first;
    Variable& variable = found->second;
    variable.merged =
        course_.reach().value == true ? value : choose(course_.reach(), value, variable.merged);
    variable.latest = value;
    variable.arm = course_.arm();
  }

  /// Makes unknown all that have been set and whose names start so.
  void forget(std::string_view prefix) {
    for (auto each = all_.lower_bound(prefix);
         each != all_.end() && each->first.starts_with(prefix); ++each) {
      course_.charge(1);
      each->second = {};
    }
  }

 private:
  struct Variable {
    /// What it holds whichever arms were taken.
    Value merged{};
    /// What it holds for the rest of the arm that set it last.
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
