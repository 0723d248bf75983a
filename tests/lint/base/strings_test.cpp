#include "lint/base/strings.h"

#include <gtest/gtest.h>

#include <random>

namespace spacklint {
namespace {

TEST(Strings, SearchingAFileFindsWhatFindDoes) {
  std::mt19937 random(1);
  const auto some_text = [&](std::size_t size) {
    std::string text;
    while (text.size() < size) text += "axkv"[random() % 4];
    return text;
  };
  for (int round = 0; round < 2000; ++round) {
    const std::string text = some_text(random() % 90);
    const std::string part = some_text(1 + random() % 5);
    const std::size_t from = random() % 92;
    ASSERT_EQ(search_file(text, part, from), text.find(part, from)) << text << " " << part;
  }
}

TEST(Strings, AByteAboveAsciiIsSeenAnywhere) {
  const std::string plain(19, '~');
  EXPECT_TRUE(is_ascii(plain));
  for (std::size_t at = 0; at < plain.size(); ++at)
    EXPECT_FALSE(is_ascii(std::string(plain).replace(at, 1, "\x80"))) << at;
}

}  // namespace
}  // namespace spacklint
