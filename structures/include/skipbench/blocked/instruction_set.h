// Chooses, while the program runs, which vector instructions the blocked lists use.
//
// Each instruction set is an empty class that can compare 32 numbers with a target.
// search.h builds everything else on that, once. with_vectors() compiles a whole operation for
// every set and calls the copy that this processor can run, so no compiler flag is needed, and no
// flag changes how a list is laid out.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <type_traits>

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace skipbench {

// From the narrowest to the widest.
enum class InstructionSet : std::uint8_t { kNone, kNeon, kAvx2, kAvx512 };

inline constexpr std::array<std::string_view, 4> kInstructionSetNames = {"none", "neon", "avx2",
                                                                         "avx512"};

namespace blocked {

// The widest set that this processor has, up to `limit`.
inline InstructionSet widest_supported([[maybe_unused]] InstructionSet limit) noexcept {
  using enum InstructionSet;
#if defined(__x86_64__)
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return kNone;
  if (limit >= kAvx512 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
    return kAvx512;
  if (limit >= kAvx2) return kAvx2;
#elif defined(__aarch64__)
  if (limit >= kNeon) return kNeon;
#endif
  return kNone;
}

inline InstructionSet limit_from_environment() noexcept {
  const char* name = std::getenv("SKIPBENCH_VECTORS");
  if (name == nullptr || *name == '\0') return InstructionSet::kAvx512;
  for (std::size_t i = 0; i < kInstructionSetNames.size(); ++i) {
    if (kInstructionSetNames[i] == name) return static_cast<InstructionSet>(i);
  }
  std::fputs("skipbench: ignoring SKIPBENCH_VECTORS, which must be avx512, avx2, neon or none\n",
             stderr);
  return InstructionSet::kAvx512;
}

// A list that is used before this is initialised sees kNone, which gives the same answers.
inline InstructionSet chosen_set = widest_supported(limit_from_environment());

}  // namespace blocked

// The set in use: the widest that the processor has and SKIPBENCH_VECTORS allows.
inline InstructionSet instruction_set() noexcept { return blocked::chosen_set; }
inline std::string_view instruction_set_name() noexcept {
  return kInstructionSetNames[static_cast<std::size_t>(instruction_set())];
}

// Uses nothing wider than `limit` from now on, for the lists that exist too, and returns the set in
// use. Requires: no other thread is using a blocked list.
inline InstructionSet limit_instruction_set(InstructionSet limit) noexcept {
  return blocked::chosen_set = blocked::widest_supported(limit);
}

namespace blocked {

// What a set is asked about each lane, which is a signed number of 2, 4 or 8 bytes.
enum class Test {
  kBelow,  // lane < target
  kCount,  // The same, for counting, so the bits may come in any order.
  kEqual,  // (lane & bits) == target
};

inline constexpr std::size_t kTestedLanes = 32;

template <class T>
inline constexpr auto kLaneBits = [] {
  std::array<T, 16> bits{};
  for (std::size_t i = 0; i < bits.size(); ++i) bits[i] = static_cast<T>(std::uint64_t{1} << i);
  return bits;
}();

// In each set, test() returns one bit for each of 32 lanes, the first lane's lowest, and
// run() calls operation(set, arguments...) with all that it calls compiled for the set.
//
// This one asks for no particular instructions. The compiler builds its vectors from whatever every
// processor of the kind has.
struct NoVectors {
  static constexpr std::size_t kBytes = 16;

  template <Test kTest, class T>
  static std::uint32_t test(const T* lanes, T target, T bits) noexcept {
    using Vector [[gnu::vector_size(kBytes)]] = T;
    constexpr std::size_t kWidth = kBytes / sizeof(T);
    std::uint32_t passed = 0;
#pragma GCC unroll 2
    for (std::size_t half = 0; half < kTestedLanes; half += 16) {
      Vector answers{};  // Of 16 lanes, each keeps a bit of its own.
#pragma GCC unroll 8
      for (std::size_t i = 0; i < 16; i += kWidth) {
        Vector some;
        Vector own_bits;
        std::memcpy(&some, lanes + half + i, kBytes);
        std::memcpy(&own_bits, &kLaneBits<T>[i], kBytes);
        answers |= (kTest != Test::kEqual ? some < target : (some & bits) == target) & own_bits;
      }
      std::array<std::uint64_t, 2> words;
      std::memcpy(words.data(), &answers, kBytes);
      std::uint64_t all = words[0] | words[1];
      all |= all >> 32;
      passed |= static_cast<std::uint32_t>((all | all >> 16) & 0xffff) << half;
    }
    return passed;
  }
  template <class... Arguments>
  [[gnu::flatten, gnu::noinline]] static auto run(auto operation, Arguments... arguments) {
    return operation(NoVectors(), arguments...);
  }
};

#if defined(__x86_64__)

struct Avx2 {
  static constexpr std::size_t kBytes = 32;

  template <Test kTest, class T>
  [[gnu::target("avx2")]] static std::uint32_t test(const T* lanes, T target, T bits) noexcept {
    using Vector [[gnu::vector_size(kBytes)]] = T;
    __m256i answers[sizeof(T)];
#pragma GCC unroll 8
    for (std::size_t v = 0; v < sizeof(T); ++v) {
      Vector some;
      std::memcpy(&some, lanes + v * kBytes / sizeof(T), kBytes);
      answers[v] = reinterpret_cast<__m256i>(kTest != Test::kEqual ? some < target
                                                                   : (some & bits) == target);
    }
    // Packing two vectors halves each answer and interleaves their halves, which the rest undoes.
#pragma GCC unroll 8
    for (std::size_t v = 0, vectors = sizeof(T); v < sizeof(T) - 1; ++v, ++vectors) {
      answers[vectors % sizeof(T)] =
          _mm256_packs_epi16(answers[2 * v % sizeof(T)], answers[(2 * v + 1) % sizeof(T)]);
    }
    const __m256i bytes = answers[sizeof(T) - 2];
    if constexpr (kTest == Test::kCount) return _mm256_movemask_epi8(bytes);
    if constexpr (sizeof(T) == 2)
      return _mm256_movemask_epi8(_mm256_permute4x64_epi64(bytes, 0xd8));
    if constexpr (sizeof(T) == 4) {
      return _mm256_movemask_epi8(
          _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
    }
    const __m256i order = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15));
    return _mm256_movemask_epi8(_mm256_shuffle_epi8(_mm256_permute4x64_epi64(bytes, 0xd8), order));
  }
  template <class... Arguments, class Operation>
  [[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten, gnu::noinline]] static auto run(
      Operation operation, Arguments... arguments) {
    return operation(Avx2(), arguments...);
  }
};

struct Avx512 {
  static constexpr std::size_t kBytes = 64;

  template <Test kTest, class T, std::size_t kCount = kTestedLanes>
  [[gnu::target("avx512bw")]] static std::uint32_t test(const T* lanes, T target, T bits) noexcept {
    if constexpr (kCount * sizeof(T) > kBytes) {
      const std::uint32_t low = test<kTest, T, kCount / 2>(lanes, target, bits);
      const std::uint32_t high = test<kTest, T, kCount / 2>(lanes + kCount / 2, target, bits);
      return kCount == 32 ? _mm512_kunpackw(high, low) : _mm512_kunpackb(high, low);
    }
    using Vector [[gnu::vector_size(kBytes)]] = T;
    Vector some;
    std::memcpy(&some, lanes, kBytes);
    const auto left = reinterpret_cast<__m512i>(Vector{} + target);
    const auto right = reinterpret_cast<__m512i>(kTest != Test::kEqual ? some : some & bits);
    constexpr int kRelation = kTest != Test::kEqual ? _MM_CMPINT_NLE : _MM_CMPINT_EQ;
    if constexpr (sizeof(T) == 2) return _mm512_cmp_epi16_mask(left, right, kRelation);
    if constexpr (sizeof(T) == 4) return _mm512_cmp_epi32_mask(left, right, kRelation);
    return _mm512_cmp_epi64_mask(left, right, kRelation);
  }
  template <class... Arguments, class Operation>
  [[gnu::target("avx512bw,avx512vl,bmi,bmi2,popcnt"), gnu::flatten, gnu::noinline]] static auto run(
      Operation operation, Arguments... arguments) {
    return operation(Avx512(), arguments...);
  }
};

#elif defined(__aarch64__)

struct Neon {
  static constexpr std::size_t kBytes = 16;

  template <Test kTest, class T>
  static std::uint32_t test(const T* line, T target, T bits) noexcept {
    using Vector [[gnu::vector_size(kBytes)]] = T;
    constexpr std::size_t kWidth = kBytes / sizeof(T);
    Vector weights{};
    for (std::size_t i = 0; i < kWidth; ++i) weights[i] = static_cast<T>(std::uint64_t{1} << i);
    std::uint32_t passed = 0;
    for (std::size_t i = 0; i < kTestedLanes; i += kWidth) {
      Vector lanes;
      std::memcpy(&lanes, line + i, kBytes);
      lanes = kTest != Test::kEqual ? lanes < target : (lanes & bits) == target;
      passed |= std::uint32_t{vaddvq_u16(reinterpret_cast<uint16x8_t>(lanes & weights))} << i;
    }
    return passed;
  }
  template <class... Arguments>
  [[gnu::flatten, gnu::noinline]] static auto run(auto operation, Arguments... arguments) {
    return operation(Neon(), arguments...);
  }
};

#endif

// An argument travels in registers if it fits. Copying a larger one would stall the processor.
template <class T>
using Passed = std::conditional_t<sizeof(T) <= 16, T, const T&>;

// Returns operation(set, arguments...) for the set in use. The operation is inlined whole into each
// set's copy. Clang does that only through functions that are marked always_inline.
template <class... Ts>
[[gnu::always_inline]] inline auto with_vectors(auto operation, const Ts&... arguments) {
#if defined(__x86_64__)
  if (chosen_set == InstructionSet::kAvx512)
    return Avx512::run<Passed<Ts>...>(operation, arguments...);
  if (chosen_set == InstructionSet::kAvx2) return Avx2::run<Passed<Ts>...>(operation, arguments...);
#elif defined(__aarch64__)
  if (chosen_set == InstructionSet::kNeon) return Neon::run<Passed<Ts>...>(operation, arguments...);
#endif
  return NoVectors::run<Passed<Ts>...>(operation, arguments...);
}

}  // namespace blocked
}  // namespace skipbench
