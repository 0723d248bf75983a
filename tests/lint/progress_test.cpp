#include "lint/base/progress.h"

#include <gtest/gtest.h>

namespace spacklint {
namespace {

/// What is shown while 10 of 40 downloads get done, in `ticks` seconds.
std::string shown_progress(Progress::Style style, int ticks) {
  std::string shown;
  const Progress::Clock::time_point start;
  Progress progress(
      style, "downloads", [&](std::string_view text) { shown += text; }, start);
  progress.expect(40);
  progress.set_bytes_received(60'000'000);
  for (int i = 0; i < 10; ++i) progress.advance();
  for (int tick = 1; tick <= ticks; ++tick) progress.show(start + std::chrono::seconds(tick));
  progress.clear();
  return shown;
}

TEST(Progress, ATerminalGetsABarThatIsTakenAway) {
  EXPECT_EQ(shown_progress(Progress::Style::Bar, 1),
            "\r\x1b[K[####            ] 10/40 downloads, 10.0/s, 60.0 MB/s, 4s left\r\x1b[K");
}

TEST(Progress, ALogGetsAnOccasionalPlainLine) {
  EXPECT_EQ(shown_progress(Progress::Style::Lines, 45),
            "10/40 downloads, 0.3/s, 2.0 MB/s, 1m31s left\n");
}

TEST(Progress, ALineThatStaysFirstTakesTheBarAway) {
  std::string shown;
  const Progress::Clock::time_point start;
  {
    Progress progress(
        Progress::Style::Bar, "trials", [&](std::string_view text) { shown += text; }, start);
    progress.expect_at_least(2);
    progress.expect();
    progress.show(start + std::chrono::seconds(4));
    progress.say("zlib passed");
  }
  EXPECT_EQ(shown, "\r\x1b[K[                ] 0/2 trials, 5s so far\r\x1b[Kzlib passed\n");
}

}  // namespace
}  // namespace spacklint
