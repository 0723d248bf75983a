#include "lint/base/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace spacklint {
namespace {

constexpr std::size_t kBarWidth = 16;
constexpr std::string_view kEraseLine = "\r\x1b[K";

std::string time_in_words(double seconds) {
  const auto whole = static_cast<long>(seconds) + 1;
  if (whole < 60) return fmt::format("{}s", whole);
  if (whole < 3600) return fmt::format("{}m{:02}s", whole / 60, whole % 60);
  return fmt::format("{}h{:02}m", whole / 3600, whole / 60 % 60);
}

}  // namespace

Progress::Progress(Style style, std::string noun, Writer write, Clock::time_point start)
    : style_(style),
      noun_(std::move(noun)),
      write_(std::move(write)),
      start_(start),
      shown_(start) {}

Progress Progress::on_standard_error(std::string noun) {
  const char* terminal = std::getenv("TERM");
  const bool dumb = terminal != nullptr && std::string_view(terminal) == "dumb";
  return {::isatty(STDERR_FILENO) != 0 && !dumb ? Style::Bar : Style::Lines, std::move(noun),
          [](std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }};
}

void Progress::expect(std::size_t count) {
  const std::scoped_lock lock(mutex_);
  expected_ += count;
}

void Progress::expect_at_least(std::size_t total) {
  const std::scoped_lock lock(mutex_);
  least_total_ = expected_ + total;
}

void Progress::advance() {
  const std::scoped_lock lock(mutex_);
  ++done_;
}

void Progress::set_bytes_received(std::uint64_t bytes) {
  const std::scoped_lock lock(mutex_);
  bytes_ = bytes;
}

void Progress::show(Clock::time_point now) {
  const std::scoped_lock lock(mutex_);
  const std::chrono::milliseconds interval(style_ == Style::Bar ? 200 : 30'000);
  const std::size_t total = std::max({expected_, least_total_, done_});
  if (!write_ || total == 0 || now - shown_ < interval) return;
  shown_ = now;

  const double seconds = std::chrono::duration<double>(now - start_).count();
  const double rate = static_cast<double>(done_) / seconds;
  const double megabytes_rate = static_cast<double>(bytes_) / 1e6 / seconds;
  std::string line = fmt::format("{}/{} {}", done_, total, noun_);
  if (rate >= 0.1) line += fmt::format(", {:.1f}/s", rate);
  if (megabytes_rate >= 0.1) line += fmt::format(", {:.1f} MB/s", megabytes_rate);
  line += done_ > 0
              ? fmt::format(", {} left", time_in_words(static_cast<double>(total - done_) / rate))
              : fmt::format(", {} so far", time_in_words(seconds));
  if (style_ == Style::Lines) return write_(line + "\n");
  write_(fmt::format("{}[{:<{}}] {}", kEraseLine, std::string(kBarWidth * done_ / total, '#'),
                     kBarWidth, line));
  bar_visible_ = true;
}

void Progress::say(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  if (write_)
    write_(fmt::format("{}{}\n",
                       std::exchange(bar_visible_, false) ? kEraseLine : std::string_view(), line));
}

void Progress::clear() {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(bar_visible_, false)) write_(kEraseLine);
}

}  // namespace spacklint
