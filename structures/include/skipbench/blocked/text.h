// Strings in byte order, read as numbers.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace skipbench::blocked {

// An odd number whose multiples spread evenly: 2^64 over the golden ratio.
inline constexpr std::uint64_t kScatter = 0x9e3779b97f4a7c15;

// A number of 4 or 8 bytes, of which the first counts most.
template <class Word>
Word big_endian(const void* bytes) noexcept {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  if constexpr (std::endian::native == std::endian::big) return word;
  return static_cast<Word>(sizeof word == 4 ? __builtin_bswap32(word) : __builtin_bswap64(word));
}

// The eight bytes from `offset` on as a big-endian number, with zeros past the text's end.
[[gnu::always_inline]] inline std::uint64_t bytes_at(std::string_view text,
                                                     std::size_t offset) noexcept {
  const std::size_t size = text.size();
  std::uint64_t word = 0;
  if (size >= 8) [[likely]] {
    // Near the end, read the last eight bytes and shift out those that come before `offset`.
    const std::size_t from = std::min(offset, size - 8);
    word = big_endian<std::uint64_t>(text.data() + from);
    offset -= from;
  } else if (size >= 4) {
    word = std::uint64_t{big_endian<std::uint32_t>(text.data())} << 32 |
           std::uint64_t{big_endian<std::uint32_t>(text.data() + size - 4)} << (64 - 8 * size);
  } else if (size > 0) {
    for (const std::size_t i : {std::size_t{0}, size / 2, size - 1}) {
      word |= std::uint64_t{static_cast<unsigned char>(text[i])} << (56 - 8 * i);
    }
  }
  return word << (8 * offset % 64) & -std::uint64_t{offset < 8};
}

// A quick hash, whose high bits are the good ones. A poor one would cost time, never an answer.
[[gnu::always_inline]] inline std::uint64_t hash_of(std::string_view text) noexcept {
  const std::size_t size = text.size();
  if (size < 8) return (bytes_at(text, 0) >> 8 | size << 56) * kScatter;
  std::uint64_t hash = size;
  for (std::size_t offset = 0; offset < size; offset += 32) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 32; i += 8) {
      std::uint64_t word;
      std::memcpy(&word, text.data() + std::min(offset + i, size - 8), sizeof word);
      hash = std::rotl(hash, 27) + word * kScatter;
    }
  }
  return (hash ^ hash >> 32) * kScatter;
}

// Where two texts first differ, and the byte that each has there.
struct Parting {
  std::size_t depth;
  std::uint8_t ours = 0;
  std::uint8_t theirs = 0;
};

// A string, and the direction in which strings are ordered.
template <bool kDescending>
struct Text {
  static constexpr std::uint8_t kFlipped =
      kDescending ? 0xff : 0;  // The bits that word_at() flips.
  std::string_view bytes;

  // Of two texts that agree before `offset`, the one that comes first has no greater a word there.
  [[gnu::always_inline]] std::uint64_t word_at(std::size_t offset) const noexcept {
    return kDescending ? ~bytes_at(bytes, offset) : bytes_at(bytes, offset);
  }
  // Both texts are taken to go on with zeros. If they agree up to `deepest`, that is the depth.
  [[gnu::always_inline]] Parting parting_from(Text other, std::size_t deepest) const noexcept {
    const std::size_t end = std::min(std::max(bytes.size(), other.bytes.size()), deepest);
    for (std::size_t offset = 0; offset < end; offset += 8) {
      const std::uint64_t ours = word_at(offset);
      const std::uint64_t theirs = other.word_at(offset);
      if (ours == theirs) continue;
      const int equal_bytes = std::countl_zero(ours ^ theirs) / 8;
      const int shift = 56 - 8 * equal_bytes;
      if (offset + equal_bytes >= deepest) break;
      return {offset + equal_bytes, static_cast<std::uint8_t>(ours >> shift),
              static_cast<std::uint8_t>(theirs >> shift)};
    }
    return {deepest};
  }
  // Negative if this text comes first, and 0 if the two are equal.
  // Requires: padded with zeros, both have the same first `offset` bytes.
  [[gnu::always_inline]] int compare(Text other, std::size_t offset) const noexcept {
    // memcmp branches on longer lengths, and the first bytes nearly always decide.
    const std::size_t common = std::min(bytes.size(), other.bytes.size());
    offset = std::min(offset, common);
    const std::size_t length = std::min(common - offset, kShort);
    int order =
        std::char_traits<char>::compare(bytes.data() + offset, other.bytes.data() + offset, length);
    if (order == 0) order = bytes.compare(other.bytes);
    return kDescending ? (order < 0) - (order > 0) : order;
  }

  static constexpr std::size_t kShort = 31;
};

inline std::size_t common_prefix_size(std::string_view a, std::string_view b) noexcept {
  const std::size_t most = std::min(a.size(), b.size());
  for (std::size_t offset = 0; offset < most; offset += 8) {
    if (const std::uint64_t differing = bytes_at(a, offset) ^ bytes_at(b, offset)) {
      return std::min<std::size_t>(most, offset + std::countl_zero(differing) / 8);
    }
  }
  return most;
}

// Neighbouring strings begin alike. An index block keeps up to `kLongest` bytes of that beginning
// once, and tells its strings apart by the bytes that follow.
template <std::size_t kLongest>
class Prefix {
  static_assert(kLongest <= 255);

 public:
  std::size_t size() const noexcept { return size_; }

  // 0 if `text` has the prefix. Otherwise negative or positive, as it comes before or after all the
  // texts that have.
  template <bool kDescending>
  [[gnu::always_inline]] int side_of(Text<kDescending> text) const noexcept {
    const std::string_view start = text.bytes.substr(0, size());
    return kDescending ? view().compare(start) : start.compare(view());
  }

  // Becomes what the two strings share. Returns whether that is a change.
  bool fit(std::string_view first, std::string_view last) noexcept {
    const std::string_view shared =
        first.substr(0, std::min(common_prefix_size(first, last), kLongest));
    if (shared == view()) return false;
    size_ = static_cast<std::uint8_t>(shared.copy(bytes_.data(), kLongest));
    return true;
  }

 private:
  std::string_view view() const noexcept { return {bytes_.data(), size_}; }

  std::uint8_t size_ = 0;
  std::array<char, kLongest> bytes_;
};

}  // namespace skipbench::blocked
