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
/// A longer value is cut to this length, and its rest becomes unknown. Such values are lists of
/// files or source code, and copying them would take most of the time.
constexpr std::size_t kLongestValue = 8192;

struct Variable {
  Truth is_set = Truth::No;
  /// The variable's value, if it is set.
  std::string text{};
  /// Unless this is `kNoSearch`, the variable is true exactly if the search with this number, such
  /// as a `find_package`, succeeded.
  int search = kNoSearch;
  /// Whether the variable comes from the command line, and the project has not declared it yet.
  bool is_given = false;

  static Variable of(std::string value) { return {Truth::Yes, std::move(value)}; }
  static Variable unknown() { return {Truth::Maybe, kUnknown}; }
  /// What `${name}` gives.
  std::string value() const { return is_set == Truth::Maybe && !text.empty() ? kUnknown : text; }
  bool operator==(const Variable&) const = default;
};

/// Merges two possible states of a variable into one that covers both.
Variable either_variable(const Variable& one, const Variable& other);

/// The whole state of a running CMake, as layers of named values. A branch that may not be taken
/// runs as an arm: its changes are recorded and undone, and later merged with those of the other
/// arms.
class Variables {
 public:
  /// The layers, by index. `kCommands` has the commands that the project has defined, and `kFound`
  /// the searches that have succeeded. `kFacts` has targets, properties and the like, and `kCache`
  /// is CMake's cache. The variable scopes start at `kTopScope`, with the innermost last.
  static constexpr std::size_t kCommands = 0, kFound = 1, kFacts = 2, kCache = 3, kTopScope = 4;

  Variables(Project& read, Budget& left) : project(read), budget(left) {}

  Project& project;
  /// Once this budget has run out, the values that this class returns are meaningless.
  Budget& budget;
  /// The code of an installed package has run, and may have set variables that the project does
  /// not set.
  bool has_packages = false;
  /// Whether code that was not read, such as a missing include, has run as part of the project. It
  /// may have set any new variable.
  bool has_unread_code = false;
  /// The entries of the cache that start with `CMAKE_` and have been read.
  mutable std::set<std::string> standard_reads;

  /// The normal variable of that name, or else the cache entry. It is unknown if CMake, an
  /// installed package or unread code may have set it.
  Variable get(const std::string& name) const;
  /// Looks up a variable as `get` does, but assumes that only the project and the command line set
  /// variables.
  Variable get_own(const std::string& name) const;
  /// Looks up `name` in `layer`. If the layer is a variable scope, the enclosing scopes are
  /// searched too.
  Variable in(std::size_t layer, const std::string& name) const;
  Variable plain(const std::string& name) const { return in(scope(), name); }

  /// Whether a command or the command line has written this exact name, in the cache or in an open
  /// scope.
  bool is_bound(const std::string& name) const;

  /// Stores a value in `layer`. If parts of the name are unknown, every variable that it may match
  /// becomes unknown.
  void put(std::size_t layer, const std::string& name, Variable variable);
  void set(const std::string& name, Variable variable) { put(scope(), name, std::move(variable)); }
  void set(const std::string& name, std::string text) { set(name, Variable::of(std::move(text))); }
  /// Sets the variable in the parent scope of `layer`, as `PARENT_SCOPE` does, and leaves its value
  /// in `layer` unchanged.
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
  /// Merges the changes of alternative branches into the current state, so that it covers each of
  /// them. Returns whether that changed anything.
  bool join(std::span<const Changes* const> arms);

 private:
  struct Layer {
    std::unordered_map<std::string, Variable> bound;
    /// The partly unknown names that were written to. These stay when a branch's changes are
    /// undone.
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

  /// Looks up `name` in `layer` and any enclosing scopes. Returns null if nothing has written it.
  const Variable* find(std::size_t layer, const std::string& name) const;
  Variable look_up(const std::string& name, bool heeds_others) const;
  bool may_be_set_by_others(const std::string& name) const;
  void doubt(std::size_t layer, const std::string& outline);

  std::deque<Layer> layers_ = std::deque<Layer>(kTopScope + 1);
  std::vector<Undo> journal_;
  std::vector<OpenArm> arms_;
};

}  // namespace spacklint::upstream::cmake
