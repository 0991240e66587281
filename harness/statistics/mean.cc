#include "harness/statistics/mean.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace skipbench {
namespace {

constexpr double kNormal95 = 1.959963985;

// The integral of cos^power from 0 to `angle`, by the reduction formula.
double cosine_integral(std::uint64_t power, double angle) {
  double integral = power % 2 == 0 ? angle : std::sin(angle);
  for (auto k = static_cast<double>(2 + power % 2); k <= static_cast<double>(power); k += 2) {
    integral = (std::pow(std::cos(angle), k - 1) * std::sin(angle) + (k - 1) * integral) / k;
  }
  return integral;
}

}  // namespace

void Counts::add(std::uint64_t count) {
  ++samples_;
  sum_ += count;
  sum_of_squares_ += static_cast<__uint128_t>(count) * count;
}

void Counts::merge(const Counts& other) {
  samples_ += other.samples_;
  sum_ += other.sum_;
  sum_of_squares_ += other.sum_of_squares_;
}

double Counts::standard_deviation(double unit) const {
  const auto n = static_cast<double>(samples_);
  const auto spread = static_cast<double>(samples_ * sum_of_squares_ - sum_ * sum_);
  return std::sqrt(spread / (n * (n - 1))) / unit;
}

double Counts::standard_error(double unit) const {
  return standard_deviation(unit) / std::sqrt(static_cast<double>(samples_));
}

Mean Counts::mean(double unit) const {
  const double value = static_cast<double>(sum_) / static_cast<double>(samples_) / unit;
  const double margin = student_t95(samples_ - 1) * standard_error(unit);
  return {value, value - margin, value + margin};
}

// With t = sqrt(degrees) tan(angle), Student's density becomes a power of the angle's cosine.
double student_t95(std::uint64_t degrees) {
  if (degrees > 2000) return kNormal95;  // Less than 0.1% off.
  double low = 0;
  double high = std::numbers::pi / 2;
  const double wanted = 0.95 * cosine_integral(degrees - 1, high);
  while (high - low > 1e-9) {
    const double middle = (low + high) / 2;
    (cosine_integral(degrees - 1, middle) < wanted ? low : high) = middle;
  }
  return std::sqrt(static_cast<double>(degrees)) * std::tan(low);
}

Mean fraction(std::uint64_t hits, std::uint64_t trials) {
  const auto n = static_cast<double>(trials);
  const double value = static_cast<double>(hits) / n;
  const double pull = kNormal95 * kNormal95 / n;
  const double centre = (value + pull / 2) / (1 + pull);
  const double margin = std::sqrt(pull * value * (1 - value) + pull * pull / 4) / (1 + pull);
  return {value, std::clamp(centre - margin, 0.0, value), std::clamp(centre + margin, value, 1.0)};
}

}  // namespace skipbench
