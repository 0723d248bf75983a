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
    const std::string text = some_text(random() % 300);
    const std::string part = some_text(1 + random() % 6);
    const std::size_t from = random() % 302;
    ASSERT_EQ(search_file(text, part, from), text.find(part, from)) << text << " " << part;
  }
}

TEST(Strings, EachByteOfADigestIsJudged) {
  for (const std::size_t at : {0, 15, 16, 39}) {
    for (int byte = 0; byte < 256; ++byte) {
      const char c = static_cast<char>(byte);
      const std::string digest = std::string(40, '0').replace(at, 1, 1, c);
      ASSERT_EQ(is_hexadecimal(digest), is_hex_digit(c)) << byte;
      ASSERT_EQ(is_hexadecimal(digest, false), is_hex_digit(c) && !is_upper(c)) << byte;
    }
  }
}

TEST(Strings, AByteAboveAsciiIsSeenAnywhere) {
  const std::string plain(83, '~');
  EXPECT_TRUE(is_ascii(plain));
  for (std::size_t at = 0; at < plain.size(); ++at)
    EXPECT_FALSE(is_ascii(std::string(plain).replace(at, 1, "\x80"))) << at;
}

}  // namespace
}  // namespace spacklint
