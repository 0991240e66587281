// Asks 64 questions of one text at once: "do you have this byte at this position?"
//
// Each lane is [ position | byte ^ flip ], and bit i of the result answers lane i. The text is no
// longer than kTextReach, and is taken to go on with zeros. Instruction sets share no way to look
// bytes up by position, so unlike search.h, this has a function for each.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include <skipbench/blocked/instruction_set.h>
#include <skipbench/blocked/text.h>

namespace skipbench::blocked {

inline constexpr std::size_t kTextReach = 128;

inline std::uint64_t look_up_bytes(auto /*isa*/, std::string_view text, const std::int16_t* lanes,
                                   std::uint8_t flip) noexcept {
  std::uint64_t mask = 0;
  for (std::size_t i = 64; i-- > 0;) {
    const std::size_t position = lanes[i] >> 8;
    const char byte = position < text.size() ? text[position] : '\0';
    mask = 2 * mask + (static_cast<std::uint8_t>(byte ^ lanes[i]) == flip);
  }
  return mask;
}

#if defined(__x86_64__)

// A shuffle looks in 16 bytes of the text at a time.
[[gnu::target("avx2")]] inline std::uint64_t look_up_bytes(Avx2 /*isa*/, std::string_view text,
                                                           const std::int16_t* lanes,
                                                           std::uint8_t flip) noexcept {
  __m256i positions[2];
  __m256i bytes[2];
  for (std::size_t half = 0; half < 2; ++half) {
    const auto* vectors = reinterpret_cast<const __m256i*>(lanes) + 2 * half;
    const __m256i a = _mm256_loadu_si256(vectors);
    const __m256i b = _mm256_loadu_si256(vectors + 1);
    const __m256i low = _mm256_set1_epi16(0xff);
    positions[half] = _mm256_packus_epi16(_mm256_srli_epi16(a, 8), _mm256_srli_epi16(b, 8));
    bytes[half] = _mm256_packus_epi16(a & low, b & low);
  }
  for (std::size_t from = 0; from < text.size(); from += 16) {
    const auto first = static_cast<std::int64_t>(bytes_at(text, from));
    const auto second = static_cast<std::int64_t>(bytes_at(text, from + 8));
    const __m256i part = _mm256_setr_epi64x(first, second, first, second);
    // Each word is back to front. A position outside the part gets its top bit, which looks up 0.
    const __m256i start = _mm256_set1_epi8(static_cast<char>(from + 7));
    for (std::size_t half = 0; half < 2; ++half) {
      const __m256i within = _mm256_adds_epu8(positions[half] ^ start, _mm256_set1_epi8(0x70));
      bytes[half] ^= _mm256_shuffle_epi8(part, within);
    }
  }
  std::uint64_t mask = 0;
  for (std::size_t half = 0; half < 2; ++half) {
    const __m256i same = _mm256_cmpeq_epi8(bytes[half], _mm256_set1_epi8(static_cast<char>(flip)));
    const std::uint32_t bits = _mm256_movemask_epi8(_mm256_permute4x64_epi64(same, 0xd8));
    mask |= std::uint64_t{bits} << 32 * half;
  }
  return mask;
}

// Two registers hold the whole text.
[[gnu::target("avx512bw,bmi2")]] inline std::uint64_t look_up_bytes(Avx512 /*isa*/,
                                                                    std::string_view text,
                                                                    const std::int16_t* lanes,
                                                                    std::uint8_t flip) noexcept {
  using Vector [[gnu::vector_size(Avx512::kBytes)]] = std::uint16_t;
  const std::size_t split = std::min(text.size(), Avx512::kBytes);
  const __m512i front = _mm512_maskz_loadu_epi8(_bzhi_u64(~0ULL, split), text.data());
  const __m512i back =
      _mm512_maskz_loadu_epi8(_bzhi_u64(~0ULL, text.size() - split), text.data() + split);
  std::uint64_t mask = 0;
  for (std::size_t half = 0; half < 2; ++half) {
    Vector some;
    std::memcpy(&some, lanes + 32 * half, sizeof some);
    // Each lane takes the pair of bytes around its position, and then the one of them.
    const auto pairs = reinterpret_cast<Vector>(
        _mm512_permutex2var_epi16(front, reinterpret_cast<__m512i>(some >> 9), back));
    const auto wrong = reinterpret_cast<__m512i>(pairs >> (some >> 5 & 8) ^ some ^ flip);
    mask |= std::uint64_t{_mm512_testn_epi16_mask(wrong, _mm512_set1_epi16(0xff))} << 32 * half;
  }
  return mask;
}

#elif defined(__aarch64__)

// A shuffle looks in 64 bytes of the text at a time, and finds 0 outside them.
inline std::uint64_t look_up_bytes(Neon /*isa*/, std::string_view text, const std::int16_t* lanes,
                                   std::uint8_t flip) noexcept {
  std::uint8_t padded[kTextReach] = {};
  std::ranges::copy(text, padded);
  const uint8x16x4_t front = vld1q_u8_x4(padded);
  const uint8x16x4_t back = vld1q_u8_x4(padded + 64);
  const uint8x8_t weights = vcreate_u8(0x8040201008040201);
  std::uint64_t mask = 0;
  for (std::size_t first = 0; first < 64; first += 8) {
    const uint16x8_t some = vreinterpretq_u16_s16(vld1q_s16(lanes + first));
    const uint8x8_t positions = vshrn_n_u16(some, 8);
    const uint8x8_t bytes = vqtbl4_u8(front, positions) | vqtbl4_u8(back, positions - 64);
    const uint8x8_t same = vceq_u8(bytes ^ vmovn_u16(some), vdup_n_u8(flip));
    mask |= std::uint64_t{vaddv_u8(same & weights)} << first;
  }
  return mask;
}

#endif

}  // namespace skipbench::blocked
