#include "fetchcheck/checksum/body_hasher.h"

#include <gmock/gmock.h>

namespace spacklint::test {
namespace {

TEST(BodyHasher, ManyBlocksGiveTheDigestsOfTheWhole) {
  fetch::BodyHasher hasher(std::vector<std::string_view>{"md5", "sha256"});
  std::string whole;
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    const std::string piece(400'003, letter);
    hasher.update(piece);
    whole += piece;
  }
  EXPECT_THAT(hasher.finish(), testing::ElementsAre(fetch::hex_digest("md5", whole),
                                                    fetch::hex_digest("sha256", whole)));
}

TEST(BodyHasher, AnAbandonedOneDoesNotSpoilTheNext) {
  const std::vector<std::string_view> algorithms = {"sha256"};
  const std::string piece(300'000, 'a');
  std::optional<fetch::BodyHasher> hasher(algorithms);
  for (int i = 0; i < 9; ++i) hasher->update(piece);
  hasher.emplace(algorithms).update(piece);
  EXPECT_THAT(hasher->finish(), testing::ElementsAre(fetch::hex_digest("sha256", piece)));
}

}  // namespace
}  // namespace spacklint::test
