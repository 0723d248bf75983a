#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "lint/spec/version_list.h"

namespace spacklint {
namespace {

std::string any_version() {
  std::string text = *rc::gen::element<std::string>("0", "1", "2", "10", "main", "x");
  for (int more = *rc::gen::inRange(0, 3); more > 0; --more)
    text += *rc::gen::element<std::string>(".0", ".1", ".2", "-1", "rc1", "a", ".dev");
  return text;
}

VersionList any_list() {
  VersionList::Ranges ranges;
  for (int count = *rc::gen::inRange(1, 4); count > 0; --count) {
    const std::string low = any_version();
    const std::string high = any_version();
    const auto range = VersionRange::parse(*rc::gen::element(
        low, "=" + low, low + ":", ":" + low, std::string(low).append(":").append(high)));
    if (!range->is_empty()) ranges.push_back(*range);
  }
  return VersionList(ranges);
}

template <typename Property>
void expect_always(Property property) {
  const rc::detail::TestParams parameters{.seed = 1, .maxSuccess = 2000};
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

TEST(VersionAlgebra, AnIntersectionHoldsWhatBothListsHold) {
  expect_always([] {
    const VersionList a = any_list();
    const VersionList b = any_list();
    const Version version = Version::parse(any_version()).value();
    RC_ASSERT(a.intersection(b).contains(version) == (a.contains(version) && b.contains(version)));
    RC_ASSERT(a.intersects(b) == !a.intersection(b).matches_nothing());
    RC_ASSERT(a.intersects(b) == b.intersects(a));
  });
}

TEST(VersionAlgebra, SatisfyingIsBeingASubset) {
  expect_always([] {
    const VersionList a = any_list();
    const VersionList b = any_list();
    const Version version = Version::parse(any_version()).value();
    RC_ASSERT(a.satisfies(a));
    RC_ASSERT(a.intersection(b).satisfies(b));
    RC_ASSERT(!(a.satisfies(b) && a.contains(version)) || b.contains(version));
  });
}

}  // namespace
}  // namespace spacklint
