#pragma once

#include <deque>
#include <functional>
#include <string_view>
#include <vector>

#include "lint/base/flat_map.h"
#include "lint/repo/index.h"

namespace spacklint {

/// A breadth-first walk down the graph of packages. Each node is a `Stop`, and opening a stop adds
/// its dependencies or providers. The walk opens only as many stops as its caller asks for. It may
/// reach too much, because a condition counts as possible unless the options rule it out.
class Walk {
 public:
  struct Options {
    /// The `DependencyType`s of the edges to follow.
    std::uint8_t types = kAnyType;
    /// Whether to follow only the dependencies that may apply on Linux with default variants.
    /// Variants that the dependent's spec names may have any value.
    bool takes_defaults = false;
    /// Removes the providers of a virtual that should not be followed. It gets them with those that
    /// Spack prefers first.
    std::function<void(std::vector<std::string_view>&)> choose_providers{};
    /// Says whether the walk should not go below the package of that name.
    std::function<bool(std::string_view)> ends_at{};
    /// A package to use instead of the index's package of the same name. It is meant for a walk
    /// without `takes_defaults`.
    const Outline* own = nullptr;
  };

  /// A node of the walk: a package or a virtual, as one dependent asks for it.
  struct Stop {
    std::string_view name;
    /// The spec by which the dependent asks for the package. It is null without `takes_defaults`.
    const Spec* request = nullptr;
    /// Whether the walk follows the package's own dependencies.
    bool descends = true;

    // The members below are set when the stop is opened.
    /// The package's outline. It is null for a virtual, and for a name that no repository has.
    const Outline* package = nullptr;
    /// Whether the stop may have dependencies, providers or virtuals that the walk cannot see.
    bool is_unknown = false;
    /// The indexes of the stops that this one leads to.
    std::vector<std::size_t> below{};
    /// The indexes of the opened stops that lead to this one.
    std::vector<std::size_t> above{};
  };

  Walk(const Index& index, Options options) : index_(index), options_(std::move(options)) {}

  /// Adds a stop, unless the walk already has an equal one, and returns its index. `name` and
  /// `request` must outlive the walk.
  std::size_t add(std::string_view name, const Spec* request = nullptr, bool descends = true);
  /// Adds the stops that one directive asks for, and returns their numbers.
  std::vector<std::size_t> add(const DependencyDirective& line, bool descends = true);

  /// Opens the next stop, which adds its dependencies or providers, and returns it. Returns null if
  /// all stops are open.
  const Stop* step();
  /// Walks the rest of the graph, and reads the recipes on up to `jobs` threads.
  void finish(unsigned jobs);

  /// The nodes of the walk, in the order in which they were added.
  const std::deque<Stop>& stops() const { return stops_; }
  std::size_t open_count() const { return open_count_; }
  /// Whether the walk has reached a package or virtual of that name, or has opened a package that
  /// provides it.
  bool has_met(std::string_view name) const { return met_.find(name) != nullptr; }

 private:
  void add_to(std::vector<std::size_t>& numbers, const DependencyDirective& line, bool descends);
  void open(Stop& stop);

  const Index& index_;
  Options options_;
  std::deque<Stop> stops_;
  std::size_t open_count_ = 0;
  /// Maps each name that the walk has met to the indexes of its stops.
  NameTable<std::vector<std::size_t>> met_;
};

}  // namespace spacklint
