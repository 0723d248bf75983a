#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "fetchcheck/net/transfer.h"

namespace spacklint::fetch {

/// Tells how far a run has got: a bar on a terminal, an occasional plain line in a log.
class Progress {
 public:
  enum class Style : std::uint8_t { Bar, Lines };
  using Writer = std::function<void(std::string_view text)>;

  /// Shows nothing.
  Progress() = default;
  /// `noun` names what is counted, in the plural.
  Progress(Style style, std::string noun, Writer write, Clock::time_point start = Clock::now());
  /// On standard error, in the style that suits it.
  static Progress on_standard_error(std::string noun);

  /// There is one more item to do; one more is done.
  void expect() { ++total_; }
  void advance() { ++done_; }

  /// Writes the state, unless it was written a moment ago.
  void show(std::uint64_t bytes, Clock::time_point now);
  /// Takes the bar off the terminal.
  void clear();

 private:
  Style style_ = Style::Lines;
  std::string noun_;
  Writer write_;
  Clock::time_point start_;
  Clock::time_point shown_;
  bool bar_visible_ = false;
  std::size_t total_ = 0;
  std::size_t done_ = 0;
};

}  // namespace spacklint::fetch
