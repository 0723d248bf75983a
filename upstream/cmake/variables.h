#pragma once

#include <deque>
#include <map>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "upstream/cmake/budget.h"
#include "upstream/cmake/project.h"
#include "upstream/cmake/text.h"

namespace spacklint::upstream::cmake {

constexpr int kNoSearch = -1;
/// The rest of a longer value becomes a hole. It is a list of files or a program, and to copy it
/// would take most of the time.
constexpr std::size_t kLongestValue = 8192;

struct Variable {
  Truth is_set = Truth::No;
  /// Its value if it is set.
  std::string text{};
  /// The value is true just if the search of that number has found what it looked for.
  int search = kNoSearch;
  /// It is from the command line, and the project has not declared it yet.
  bool is_given = false;

  static Variable of(std::string value) { return {Truth::Yes, std::move(value)}; }
  static Variable unknown() { return {Truth::Maybe, kUnknown}; }
  /// What `${name}` gives.
  std::string value() const { return is_set == Truth::Maybe && !text.empty() ? kUnknown : text; }
  bool operator==(const Variable&) const = default;
};

/// A variable that stands for both.
Variable either_variable(const Variable& one, const Variable& other);

/// All that a running CMake remembers, in layers. A branch that may not be taken runs as an arm,
/// whose changes are undone and later joined with those of the other arms.
class Variables {
 public:
  /// The commands that the project has defined; the searches that have succeeded; its targets,
  /// properties and the like; the cache. The scopes lie above those, the innermost last.
  static constexpr std::size_t kCommands = 0, kFound = 1, kFacts = 2, kCache = 3, kTopScope = 4;

  Variables(Project& read, Budget& left) : project(read), budget(left) {}

  Project& project;
  /// No answer means anything once this has run out.
  Budget& budget;
  /// The code of an installed package has run, and may have set variables that the project does
  /// not set.
  bool has_packages = false;
  /// Code has run that works for the project and was not read. It may have set any new variable.
  bool has_unread_code = false;
  /// The entries of the cache that start with `CMAKE_` and have been read.
  mutable std::set<std::string> standard_reads;

  /// The plain variable, or else the entry of the cache.
  Variable get(const std::string& name) const;
  /// The same, if only the project and the command line set variables.
  Variable get_own(const std::string& name) const;
  /// What is in that layer, or for a scope in one around it.
  Variable in(std::size_t layer, const std::string& name) const;
  Variable plain(const std::string& name) const { return in(scope(), name); }

  /// Whether a command or the command line has spelt out the name of a variable that is in sight.
  bool is_bound(const std::string& name) const;

  /// A name with holes makes each variable unknown that it may stand for.
  void put(std::size_t layer, const std::string& name, Variable variable);
  void set(const std::string& name, Variable variable) { put(scope(), name, std::move(variable)); }
  void set(const std::string& name, std::string text) { set(name, Variable::of(std::move(text))); }
  /// Sets it in the scope around `layer`, and leaves that layer's own value as it is.
  void set_around(std::size_t layer, const std::string& name, Variable variable);
  /// Makes both the plain variable and the entry of the cache unknown.
  void forget(const std::string& name);

  std::size_t scope() const { return layers_.size() - 1; }
  void push_scope() { layers_.emplace_back(); }
  void pop_scope() { layers_.pop_back(); }

  using Changes = std::map<std::pair<std::size_t, std::string>, Variable>;
  std::size_t open_arms() const { return arms_.size(); }
  void begin_arm() { arms_.push_back({journal_.size(), layers_.size()}); }
  Changes undo_arm();
  /// Makes what holds after any of the arms hold now. Returns whether that changed anything.
  bool join(std::span<const Changes* const> arms);

 private:
  struct Layer {
    std::unordered_map<std::string, Variable> bound;
    /// The names with holes that were written. No arm undoes those.
    std::set<std::string> doubted;
  };
  struct Undo {
    std::size_t layer;
    std::string name;
    std::optional<Variable> before;
  };
  struct OpenArm {
    std::size_t first_undo;
    std::size_t layers;
  };

  /// Null if nothing has written it.
  const Variable* find(std::size_t layer, const std::string& name) const;
  Variable look_up(const std::string& name, bool heeds_others) const;
  bool may_be_set_by_others(const std::string& name) const;
  void doubt(std::size_t layer, const std::string& outline);

  std::deque<Layer> layers_ = std::deque<Layer>(kTopScope + 1);
  std::vector<Undo> journal_;
  std::vector<OpenArm> arms_;
};

}  // namespace spacklint::upstream::cmake
