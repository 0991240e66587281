// The two things that a block does to a whole array at once: count the keys below a target, and
// make or close a gap. Neither branches on the data, so the processor can go on to the next
// operation while this one still waits for memory.
//
// Each is written once for all instruction sets. Only the width of a vector depends on the target.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <type_traits>
#include <utility>

#include <skipbench/memory.h>

// Vectors narrower than AVX2's gain nothing here, so other targets are spared this large header.
#if defined(__AVX2__) && __has_include(<experimental/simd>) && defined(__GLIBCXX__)
#include <experimental/simd>
#define SKIPBENCH_VECTOR_SEARCH
#endif

namespace skipbench::blocked {

#ifdef SKIPBENCH_VECTOR_SEARCH
inline constexpr bool kVectorSearch = true;
#else
inline constexpr bool kVectorSearch = false;
#endif

#if defined(__AVX512BW__)
inline constexpr std::size_t kVectorBytes = 64;
#elif defined(__AVX2__)
inline constexpr std::size_t kVectorBytes = 32;
#else
inline constexpr std::size_t kVectorBytes = 16;
#endif

template <class Vector>
Vector load(const void* address) {
  Vector vector;
  std::memcpy(&vector, address, sizeof vector);
  return vector;
}

// The first position in [0, size) at which `is_before` fails, or `size`. A binary search that
// halves by arithmetic, not by branching. Requires: size > 0.
std::size_t first_not(std::size_t size, auto is_before) {
  std::size_t base = 0;
  while (size > 1) {
    const std::size_t half = size / 2;
    base += is_before(base + half - 1) ? half : 0;
    size -= half;
  }
  return base + is_before(base);
}

// How many of every `kStride`-th key, of `kCount` such keys, are below `target`.
template <std::size_t kCount, std::size_t kStride, class T>
std::size_t count_strided(const T* keys, T target) {
  std::size_t below = 0;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kCount; ++i) {
    below += keys[i * kStride] < target;
    asm("" : "+r"(below));  // Stops the compiler from making slow vector code of this loop.
  }
  return below;
}

// How many of `kCount` keys, in any order, are below `target`.
template <std::size_t kCount, class T>
std::size_t count_all_below(const T* keys, T target) {
#ifdef SKIPBENCH_VECTOR_SEARCH
  namespace simd = std::experimental;
  using Vector = simd::native_simd<T>;
  if constexpr (kCount % Vector::size() == 0) {
    std::size_t below = 0;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kCount; i += Vector::size()) {
      below += simd::popcount(Vector(keys + i, simd::element_aligned) < target);
    }
    return below;
  }
#endif
  return count_strided<kCount, 1>(keys, target);
}

// How many of the `kCount` ascending `keys` are below `target`. If they fill a few vectors, all are
// compared. Otherwise the last key of each group picks a group, and that group's keys are compared.
template <std::size_t kCount, class T>
std::size_t count_below(const T* keys, T target) {
  if constexpr (kVectorSearch && kCount * sizeof(T) <= 6 * kVectorBytes) {
    return count_all_below<kCount>(keys, target);
  }
  constexpr std::size_t kGroup = std::gcd(kCount, kCount > 32 ? 8 : 4);
  const std::size_t skipped =
      kGroup * count_strided<kCount / kGroup - 1, kGroup>(keys + kGroup - 1, target);
  return skipped + count_strided<kGroup, 1>(keys + skipped, target);
}

// The sum of the first `count` of `kCount` numbers, in a loop of fixed length that vectorises.
template <std::size_t kCount>
std::size_t sum_of_first(const std::size_t* numbers, std::size_t count) {
  std::size_t sum = 0;
  for (std::size_t i = 0; i < (kVectorBytes >= 32 ? kCount : count); ++i) {
    sum += numbers[i] & -std::size_t{i < count};
  }
  return sum;
}

template <class Lane>
struct VectorOf {
  using Type [[gnu::vector_size(kVectorBytes)]] = Lane;
};

// An array of `kCount` plain items, seen as vectors of the widest lane that divides an item.
template <class T, std::size_t kCount>
class Shifter {
  using Lane =
      std::conditional_t<sizeof(T) % 8 == 0, std::int64_t,
                         std::conditional_t<sizeof(T) % 4 == 0, std::int32_t, std::int8_t>>;
  using Vector = typename VectorOf<Lane>::Type;

  static constexpr std::size_t kWidth = kVectorBytes / sizeof(Lane);
  static constexpr std::size_t kStride = sizeof(T) * kWidth / kVectorBytes;  // Lanes an item.
  static constexpr std::size_t kVectors = kCount * sizeof(T) / kVectorBytes;
  // Rewriting the whole array beats memmove, which branches on the length, if vectors are wide.
  static constexpr bool kWhole = kVectorBytes >= 32 &&
                                 kVectors * kVectorBytes == kCount * sizeof(T) && kVectors <= 16 &&
                                 (sizeof(Lane) > 1 || kCount * kStride <= 64);

 public:
  // Moves items [at, size) up by one. Items past `size` may move too, and the last may be lost.
  [[gnu::flatten]] static void open_gap(T* items, std::size_t at, std::size_t size) noexcept {
    if constexpr (kWhole) {
      Vector previous{};
#pragma GCC unroll 16
      for (std::size_t v = 0; v < kVectors; ++v) {
        const Vector old = get(items, v);
        put(items, v,
            from(at, v, Lanes()) ? window<kWidth - kStride>(previous, old, Lanes()) : old);
        previous = old;
      }
    } else {
      std::memmove(static_cast<void*>(items + at + 1), items + at, (size - at) * sizeof(T));
    }
  }

  // Moves items (at, size) down by one. Items past `size` may move too; the last is then
  // unspecified.
  [[gnu::flatten]] static void close_gap(T* items, std::size_t at, std::size_t size) noexcept {
    if constexpr (kWhole) {
      Vector old = get(items, 0);
#pragma GCC unroll 16
      for (std::size_t v = 0; v < kVectors; ++v) {
        const Vector next = v + 1 < kVectors ? get(items, v + 1) : old;
        put(items, v, from(at, v, Lanes()) ? window<kStride>(old, next, Lanes()) : old);
        old = next;
      }
    } else {
      std::memmove(static_cast<void*>(items + at), items + at + 1, (size - at - 1) * sizeof(T));
    }
  }

 private:
  static Vector get(const T* items, std::size_t v) {
    return load<Vector>(reinterpret_cast<const std::byte*>(items) + v * kVectorBytes);
  }
  static void put(T* items, std::size_t v, Vector vector) {
    std::memcpy(reinterpret_cast<std::byte*>(items) + v * kVectorBytes, &vector, kVectorBytes);
  }
  using Lanes = std::make_index_sequence<kWidth>;

  // Lays `low` and `high` end to end, and takes a vector's worth from lane `kFrom` on.
  template <std::size_t kFrom, std::size_t... kLane>
  static Vector window(Vector low, Vector high, std::index_sequence<kLane...> /*lanes*/) {
    return __builtin_shufflevector(low, high, (kFrom + kLane)...);
  }
  // Which lanes of vector `v` belong to item `at` or a later one.
  template <std::size_t... kLane>
  static auto from(std::size_t at, std::size_t v, std::index_sequence<kLane...> /*lanes*/) {
    constexpr Vector kNumbers{static_cast<Lane>(kLane)...};
    return kNumbers + static_cast<Lane>(v * kWidth) >= static_cast<Lane>(at * kStride);
  }
};

// Asks for the cache lines of an object that is about to be read.
template <std::size_t kBytes>
[[gnu::always_inline]] inline void prefetch(const void* address) noexcept {
#pragma GCC unroll 16
  for (std::size_t offset = 0; offset < kBytes; offset += kCacheLine) {
    __builtin_prefetch(static_cast<const std::byte*>(address) + offset);
  }
}

}  // namespace skipbench::blocked
