#include "workloads/random.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include <absl/container/flat_hash_set.h>

namespace skipbench {

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed) {
  std::uint64_t hash = derive_seed(seed, bytes.size());
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(hash)) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data() + at, std::min(sizeof(word), bytes.size() - at));
    hash = scramble(hash + word);
  }
  return hash;
}

std::vector<std::size_t> Random::sample(std::size_t count, std::size_t bound) {
  std::vector<std::size_t> chosen;
  if (count < bound / 4) {
    absl::flat_hash_set<std::size_t> seen(count);
    while (chosen.size() < count) {
      const std::size_t number = below(bound);
      if (seen.insert(number).second) chosen.push_back(number);
    }
    return chosen;
  }
  chosen.resize(bound);
  std::iota(chosen.begin(), chosen.end(), 0);
  for (std::size_t i = 0; i < count; ++i) std::swap(chosen[i], chosen[i + below(bound - i)]);
  chosen.resize(count);
  return chosen;
}

Zipf::Zipf(std::uint64_t items, double skew)
    : items_(static_cast<double>(items)),
      skew_(skew),
      lowest_(area(1.5) - 1),
      highest_(area(items_ + 0.5)) {}

double Zipf::area(double x) const {
  return skew_ == 1 ? std::log(x) : std::expm1((1 - skew_) * std::log(x)) / (1 - skew_);
}

double Zipf::inverse_area(double area) const {
  return std::exp(skew_ == 1 ? area : std::log1p((1 - skew_) * area) / (1 - skew_));
}

// Item k owns the area under the curve from k - 1/2 to k + 1/2, which is a little more than its
// weight. A draw that lands in the excess is rejected.
std::uint64_t Zipf::operator()(Random& random) const {
  for (;;) {
    const double draw = lowest_ + random.unit() * (highest_ - lowest_);
    const double item = std::clamp(std::round(inverse_area(draw)), 1.0, items_);
    if (draw >= area(item + 0.5) - std::pow(item, -skew_)) {
      return static_cast<std::uint64_t>(item) - 1;
    }
  }
}

}  // namespace skipbench
