#include "workloads/random.h"

#include <cmath>
#include <set>

#include <gtest/gtest.h>

namespace skipbench {
namespace {

TEST(Random, SamplesAreDistinctAndInRange) {
  Random random(1);
  for (const auto& [count, bound] : {std::pair{0, 0}, {1, 1}, {10, 1000}, {900, 1000}}) {
    const auto sample = random.sample(count, bound);
    const std::set<std::size_t> distinct(sample.begin(), sample.end());
    EXPECT_EQ(distinct.size(), count);
    EXPECT_EQ(distinct.lower_bound(bound), distinct.end());
  }
}

TEST(Zipf, MatchesItsDefinition) {
  constexpr int kItems = 50;
  constexpr int kDraws = 200'000;
  for (const double skew : {0.0, 0.5, 0.99, 1.0, 2.5}) {
    Random random(2);
    const Zipf zipf(kItems, skew);
    std::vector<int> seen(kItems);
    for (int i = 0; i < kDraws; ++i) ++seen.at(zipf(random));
    double total = 0;
    for (int k = 1; k <= kItems; ++k) total += std::pow(k, -skew);
    for (int k = 1; k <= kItems; ++k) {
      const double expected = kDraws * std::pow(k, -skew) / total;
      EXPECT_NEAR(seen[k - 1], expected, 4.5 * std::sqrt(expected)) << skew << " " << k;
    }
  }
}

}  // namespace
}  // namespace skipbench
