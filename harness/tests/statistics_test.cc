#include <algorithm>
#include <cmath>
#include <numeric>

#include <gtest/gtest.h>

#include "harness/statistics/median.h"
#include "workloads/random.h"

namespace skipbench {
namespace {

std::vector<double> one_to(int count) {
  std::vector<double> values(count);
  std::iota(values.rbegin(), values.rend(), 1);
  return values;
}

TEST(Median, IntervalUsesTheSignTestsRanks) {
  EXPECT_FALSE(estimate_median(one_to(5)).interval);
  for (const auto& [count, rank] : {std::pair{6, 1}, {8, 1}, {9, 2}, {12, 3}, {20, 6}, {100, 40}}) {
    const Estimate estimate = estimate_median(one_to(count));
    EXPECT_EQ(estimate.median, (count + 1) / 2.0);
    EXPECT_EQ(estimate.interval->low, rank);
    EXPECT_EQ(estimate.interval->high, count + 1 - rank);
  }
}

TEST(Median, IntervalCoversTheMedianOfASkewedDistribution) {
  Random random(1);
  int covered = 0;
  for (int trial = 0; trial < 4'000; ++trial) {
    std::vector<double> values(9);
    for (double& value : values) value = -std::log(1 - random.unit());
    covered += estimate_median(values).interval->covers(std::log(2.0)) ? 1 : 0;
  }
  EXPECT_NEAR(covered / 4'000.0, 1 - 20 / 512.0, 0.012);
}

TEST(Percentile, IsTheNearestRank) {
  std::vector<double> values = one_to(1'000);
  std::ranges::sort(values);
  EXPECT_EQ(percentile(values, 0.5), 500);
  EXPECT_EQ(percentile(values, 0.999), 999);
  EXPECT_EQ(percentile({7}, 0.001), 7);
}

}  // namespace
}  // namespace skipbench
