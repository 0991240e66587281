// Seeded randomness. The standard distributions differ between libraries, and a seed must give the
// same workload everywhere, so these are our own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace skipbench {

// A bijection that spreads every input bit over the output (MurmurHash3's finaliser).
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 33)) * 0xff51afd7ed558ccd;
  bits = (bits ^ (bits >> 33)) * 0xc4ceb9fe1a85ec53;
  return bits ^ (bits >> 33);
}

// The seed for one named or numbered part of a seeded whole.
constexpr std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t part) {
  return scramble(scramble(seed + 1) + part);
}
constexpr std::uint64_t derive_seed(std::uint64_t seed, std::string_view part) {
  for (const char byte : part) seed = derive_seed(seed, static_cast<unsigned char>(byte));
  return seed;
}

// A seeded hash that takes a word at a time, for bulk text.
std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed);

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

  // Never repeats a value within 2^64 calls.
  std::uint64_t bits() { return scramble(state_ += 0x9e3779b97f4a7c15); }
  // Uniform in [0, bound).
  std::uint64_t below(std::uint64_t bound) {
    return static_cast<std::uint64_t>(static_cast<__uint128_t>(bits()) * bound >> 64);
  }
  // Uniform in [0, 1).
  double unit() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

  // `count` distinct numbers below `bound`, in random order. Takes O(count) time and memory.
  std::vector<std::size_t> sample(std::size_t count, std::size_t bound);
  std::vector<std::size_t> permutation(std::size_t count) { return sample(count, count); }

 private:
  std::uint64_t state_;
};

// Textbook Zipf: rank k, from 0, has probability proportional to 1 / (k + 1)^skew. Exact for any
// skew >= 0, with O(1) setup, by Hörmann and Derflinger's rejection-inversion.
class Zipf {
 public:
  Zipf(std::uint64_t items, double skew);
  std::uint64_t operator()(Random& random) const;

 private:
  double area(double x) const;  // Under x^-skew, from 1 to x.
  double inverse_area(double area) const;

  double items_;
  double skew_;
  double lowest_;
  double highest_;
};

}  // namespace skipbench
