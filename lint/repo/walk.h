#pragma once

#include <deque>
#include <functional>
#include <string_view>
#include <vector>

#include "lint/base/flat_map.h"
#include "lint/repo/index.h"

namespace spacklint {

/// The one walk down the graph of packages. It goes breadth first, and opens only as many packages
/// as its caller asks for. It errs towards reaching too much: a condition counts as possible unless
/// the options rule it out.
class Walk {
 public:
  struct Options {
    /// The `DependencyType`s of the edges to follow.
    std::uint8_t types = kAnyType;
    /// Follow only what may apply on Linux when each variant has its default, but for those that
    /// the dependent's own spec names.
    bool takes_defaults = false;
    /// Narrows the providers of a virtual, which come with those that Spack prefers first.
    std::function<void(std::vector<std::string_view>&)> choose_providers{};
    /// Whether the walk ends at a name.
    std::function<bool(std::string_view)> ends_at{};
    /// Takes the place of the index's package of its name, in a walk that does not take defaults.
    const Outline* own = nullptr;
  };

  /// A package or a virtual, as one dependent asks for it.
  struct Stop {
    std::string_view name;
    /// The dependent's spec. It is null unless the walk takes defaults.
    const Spec* request = nullptr;
    /// Whether the package's own dependencies count.
    bool descends = true;

    // The members below are set when the stop is opened.
    /// Null for a virtual, and for a name that no repository has.
    const Outline* package = nullptr;
    /// More may lie below it than the walk can tell.
    bool is_unknown = false;
    /// The numbers of the stops that this one leads to, and of the open stops that lead here.
    std::vector<std::size_t> below{};
    std::vector<std::size_t> above{};
  };

  Walk(const Index& index, Options options) : index_(index), options_(std::move(options)) {}

  /// Returns the number of the stop, which is added unless the walk has it. `name` and `request`
  /// must outlive the walk.
  std::size_t add(std::string_view name, const Spec* request = nullptr, bool descends = true);
  /// Adds the stops that one directive asks for, and returns their numbers.
  std::vector<std::size_t> add(const DependencyDirective& line, bool descends = true);

  /// Opens the next stop, and returns it. It returns null if all are open.
  const Stop* step();
  /// Opens all stops, and reads the recipes on up to `jobs` threads.
  void finish(unsigned jobs);

  /// In the order in which they were added.
  const std::deque<Stop>& stops() const { return stops_; }
  std::size_t open_count() const { return open_count_; }
  /// Whether some stop has the name, or is an open package that provides it.
  bool has_met(std::string_view name) const { return met_.find(name) != nullptr; }

 private:
  void add_to(std::vector<std::size_t>& numbers, const DependencyDirective& line, bool descends);
  void open(Stop& stop);

  const Index& index_;
  Options options_;
  std::deque<Stop> stops_;
  std::size_t open_count_ = 0;
  /// By name: the numbers of its stops.
  NameTable<std::vector<std::size_t>> met_;
};

}  // namespace spacklint
