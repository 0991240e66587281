// What a block does to a whole array at once: search it, and make or close a gap. Nothing here
// branches on the data, so the processor can go on to the next operation while this one still waits
// for memory.
//
// An array has `kCount` lanes, 32 or 64, which are signed numbers of 2, 4 or 8 bytes.
// `isa` is the instruction set that with_vectors() passes to an operation.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

#include <skipbench/blocked/instruction_set.h>
#include <skipbench/memory.h>

namespace skipbench::blocked {

// Processors compare vectors of signed numbers. This makes one, and keeps the order.
template <class Unsigned>
constexpr auto to_lane(Unsigned number) noexcept {
  return static_cast<std::make_signed_t<Unsigned>>(number ^ Unsigned{1} << (8 * sizeof number - 1));
}

// The first position in [begin, end) at which `is_before` fails, or `end`. A binary search that
// halves by arithmetic, not by branching.
[[gnu::always_inline]] inline std::size_t first_not(std::size_t begin, std::size_t end,
                                                    auto is_before) {
  if (begin == end) return begin;
  for (std::size_t size = end - begin; size > 1; size -= size / 2) {
    begin += size / 2 & -std::size_t{is_before(begin + size / 2 - 1)};
  }
  return begin + is_before(begin);
}

template <Test kTest, std::size_t kCount, class Isa, class T>
[[gnu::always_inline]] inline std::uint64_t test_lanes(const T* lanes, T target, T bits) noexcept {
  if constexpr (kCount == kTestedLanes) return Isa::template test<kTest>(lanes, target, bits);
  static_assert(kCount == kTestedLanes || kCount == 2 * kTestedLanes);
  return Isa::template test<kTest>(lanes, target, bits) |
         std::uint64_t{Isa::template test<kTest>(lanes + kTestedLanes, target, bits)}
             << kTestedLanes;
}

// Bit i says whether lane i is below `target`.
template <std::size_t kCount, class Isa, class T>
[[gnu::always_inline]] inline std::uint64_t mask_below(Isa /*isa*/, const T* lanes,
                                                       T target) noexcept {
  return test_lanes<Test::kBelow, kCount, Isa>(lanes, target, T{-1});
}

// Bit i says whether the chosen `bits` of lane i are `target`.
template <std::size_t kCount, class Isa, class T>
[[gnu::always_inline]] inline std::uint64_t mask_equal(Isa /*isa*/, const T* lanes, T target,
                                                       T bits = -1) noexcept {
  return test_lanes<Test::kEqual, kCount, Isa>(lanes, target, bits);
}

// How many of the ascending lanes are below `target`. At most kCount, whatever the lanes hold.
template <std::size_t kCount, class Isa, class T>
[[gnu::always_inline]] inline std::size_t count_below(Isa isa, const T* lanes, T target) noexcept {
  if constexpr (!std::is_same_v<Isa, NoVectors>) {
    return std::popcount(test_lanes<Test::kCount, kCount, Isa>(lanes, target, T{-1}));
  } else if constexpr (sizeof(T) < 8) {
    return std::countr_one(mask_below<kCount>(isa, lanes, target));
  } else {
    // Every fourth lane picks a group, and then that group's lanes are counted.
    std::size_t groups = 0;
#pragma GCC unroll 16
    for (std::size_t i = 3; i + 1 < kCount; i += 4) groups += lanes[i] < target;
    std::size_t below = 4 * groups;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) below += lanes[4 * groups + i] < target;
    return below;
  }
}

// Lane i is the least number plus i. Less `begin`, the lanes before it wrap round to the greatest,
// so one comparison finds those in a range.
template <class T>
alignas(kCacheLine) inline constexpr auto kPositions = [] {
  std::array<std::make_unsigned_t<T>, 64> lanes{};
  for (std::size_t i = 0; i < lanes.size(); ++i) lanes[i] = std::numeric_limits<T>::min() + T(i);
  return lanes;
}();

// Each lane in [begin, end) takes the value of the lane before it (kFrom = -1) or after it (+1).
template <std::size_t kCount, int kFrom, class Isa, class T>
[[gnu::always_inline]] inline void shift_lanes(T* lanes, std::size_t begin,
                                               std::size_t end) noexcept {
  using Unsigned = std::make_unsigned_t<T>;
  using Vector [[gnu::vector_size(Isa::kBytes)]] = T;
  using Wrapping [[gnu::vector_size(Isa::kBytes)]] = Unsigned;
  constexpr std::size_t kWidth = Isa::kBytes / sizeof(T);
  constexpr std::size_t kVectors = kCount / kWidth;
  static_assert(kVectors >= 2);
  // One end lane has no neighbour to take from, so the last vector overlaps the one before it.
  constexpr auto start = [](std::size_t v) {
    return v * kWidth + (kFrom < 0) - (v + 1 == kVectors);
  };
  const T limit = to_lane(static_cast<Unsigned>(end - begin));
  Vector shifted[kVectors];
#pragma GCC unroll 16
  for (std::size_t v = 0; v < kVectors; ++v) {
    Vector own, neighbours;
    Wrapping positions;
    std::memcpy(&own, lanes + start(v), sizeof own);
    std::memcpy(&neighbours, lanes + start(v) + kFrom, sizeof own);
    std::memcpy(&positions, &kPositions<T>[start(v)], sizeof own);
    positions -= static_cast<Unsigned>(begin);
    shifted[v] = reinterpret_cast<Vector>(positions) < limit ? neighbours : own;
  }
#pragma GCC unroll 16
  for (std::size_t v = 0; v < kVectors; ++v) {
    std::memcpy(lanes + start(v), &shifted[v], sizeof(Vector));
  }
}

// Moves lanes [at, size) up by one. Requires: at <= size < kCount, and two lines or more.
template <std::size_t kCount, class Isa, class T>
[[gnu::always_inline]] inline void open_gap(Isa /*isa*/, T* lanes, std::size_t at,
                                            std::size_t size) noexcept {
  shift_lanes<kCount, -1, Isa>(lanes, at + 1, size + 1);
}

// Moves lanes (at, size) down by one. Requires: at < size <= kCount, and two lines or more.
template <std::size_t kCount, class Isa, class T>
[[gnu::always_inline]] inline void close_gap(Isa /*isa*/, T* lanes, std::size_t at,
                                             std::size_t size) noexcept {
  shift_lanes<kCount, +1, Isa>(lanes, at, size - 1);
}

// 64 lanes of zeros, then 64 of ones. Read from the right place, it masks the lanes from any
// position on.
template <class T>
alignas(kCacheLine) inline constexpr auto kStep = [] {
  std::array<T, 128> lanes{};
  for (std::size_t i = 64; i < lanes.size(); ++i) lanes[i] = -1;
  return lanes;
}();

// Adds `change` to the lanes from `begin` on.
template <std::size_t kCount, class Isa, class T>
[[gnu::always_inline]] inline void add_from(Isa /*isa*/, T* lanes, std::size_t begin,
                                            T change) noexcept {
  using Vector [[gnu::vector_size(Isa::kBytes)]] = T;
  const T* const step = kStep<T>.data() + 64 - begin;
#pragma GCC unroll 16
  for (std::size_t i = 0; i < kCount; i += Isa::kBytes / sizeof(T)) {
    Vector own, from_begin;
    std::memcpy(&own, lanes + i, sizeof own);
    std::memcpy(&from_begin, step + i, sizeof own);
    own += from_begin & change;
    std::memcpy(lanes + i, &own, sizeof own);
  }
}

// Asks for the cache lines of an object that is about to be read.
template <std::size_t kBytes>
[[gnu::always_inline]] inline void prefetch(const void* address) noexcept {
#pragma GCC unroll 64
  for (std::size_t offset = 0; offset < kBytes; offset += kCacheLine) {
    __builtin_prefetch(static_cast<const std::byte*>(address) + offset);
  }
}

}  // namespace skipbench::blocked
