#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

namespace spacklint {

/// Tells how far long work has got. A terminal gets a bar, and a log gets a plain line now and
/// then. Every command shows its progress through this class. It is safe to use from several
/// threads.
class Progress {
 public:
  using Clock = std::chrono::steady_clock;
  enum class Style : std::uint8_t { Bar, Lines };
  using Writer = std::function<void(std::string_view text)>;

  /// Shows nothing.
  Progress() = default;
  /// `noun` names what is counted, in the plural.
  Progress(Style style, std::string noun, Writer write, Clock::time_point start = Clock::now());
  /// Writes to standard error, in the style that suits it.
  static Progress on_standard_error(std::string noun);
  /// Takes the bar away, so that the message of an exception starts on a clean line.
  ~Progress() { clear(); }

  /// Counts further items to do.
  void expect(std::size_t count = 1);
  /// Gives the total of work whose items are only expected batch by batch.
  void expect_at_least(std::size_t total);
  /// Counts one item as done.
  void advance();
  void set_bytes_received(std::uint64_t bytes);

  /// Writes the state, unless it was written a moment ago.
  void show(Clock::time_point now = Clock::now());
  /// Writes a line that stays, above the bar. The line must be printable.
  void say(std::string_view line);
  /// Takes the bar off the terminal.
  void clear();

 private:
  std::mutex mutex_;
  Style style_ = Style::Lines;
  std::string noun_;
  Writer write_;
  Clock::time_point start_;
  Clock::time_point shown_;
  bool bar_visible_ = false;
  std::size_t expected_ = 0;
  std::size_t least_total_ = 0;
  std::size_t done_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace spacklint
