// The biased coin that decides how tall a node is.
#pragma once

#include <cstdint>
#include <stdexcept>

namespace skipbench {

inline constexpr std::uint64_t kDefaultSeed = 1;

// Steele, Lea and Flood's SplitMix64: one word of state, and every seed is a good one.
class SplitMix64 {
 public:
  explicit SplitMix64(std::uint64_t seed) : state_(seed) {}

  std::uint64_t operator()() noexcept {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

 private:
  std::uint64_t state_;
};

// Comes up heads with probability p. `Random` is made from a seed and returns 64 random bits.
template <class Random = SplitMix64>
class Coin {
 public:
  // Throws std::invalid_argument unless 0 < p < 1.
  Coin(double p, std::uint64_t seed) : p_(p), random_(seed) {
    if (!(p > 0 && p < 1)) throw std::invalid_argument("skipbench: p must lie between 0 and 1");
  }

  double p() const noexcept { return p_; }

  // How many flips in a row come up heads, at most `limit`. Costs one random draw: k heads in a row
  // have probability p^k, and so has a uniform draw below p^k.
  int heads_in_a_row(int limit) noexcept {
    const double draw = static_cast<double>(random_() >> 11) * 0x1p-53;
    int heads = 0;
    for (double chance = p_; draw < chance && heads < limit; chance *= p_) ++heads;
    return heads;
  }

 private:
  double p_;
  Random random_;
};

}  // namespace skipbench
