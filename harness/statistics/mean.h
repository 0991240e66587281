// Means of counts, with 95% intervals. Unlike times, counts have no outliers to guard against, and
// theory predicts their mean.
#pragma once

#include <cstdint>

namespace skipbench {

struct Mean {
  double value = 0;
  double low = 0;
  double high = 0;
};

// Sums are exact integers, so the order of adding cannot change any digit of a result.
class Counts {
 public:
  void add(std::uint64_t count);
  void merge(const Counts& other);

  // Each describes the counts divided by `unit`, and requires at least two counts.
  double standard_deviation(double unit) const;
  double standard_error(double unit) const;
  Mean mean(double unit) const;  // With Student's interval.

 private:
  std::uint64_t samples_ = 0;
  __uint128_t sum_ = 0;
  __uint128_t sum_of_squares_ = 0;
};

// The t within which Student's distribution has 95% of its weight. Requires: degrees >= 1.
double student_t95(std::uint64_t degrees);

// The fraction of independent trials that were hits. The interval is Wilson's, which stays honest
// when hits are rare. Requires: trials >= 1.
Mean fraction(std::uint64_t hits, std::uint64_t trials);

}  // namespace skipbench
