// How a leaf finds a key without reading its other entries.
//
// A leaf has one 16-bit mark for each entry, in key order:  [ tag: 10 bits | slot: 6 bits ].
// Equivalent keys have equal tags, so a lookup reads only the entries whose tags match. A head is a
// few bits that ascend as the keys do, so a search for a key's place reads only the entries whose
// heads tie with it. There are three kinds, with the same members:
//
//   NumberHeads   the tag is the head: the key's offset in a window that spans the leaf
//   TextHeads     the tag is a hash; the head says where the key parts from the middle key
//   NoHeads       all tags and heads tie
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <type_traits>

#include <skipbench/blocked/abbreviation.h>
#include <skipbench/blocked/probe.h>
#include <skipbench/blocked/search.h>

namespace skipbench::blocked {

using Mark = std::int16_t;
inline constexpr std::size_t kMarks = 64;
inline constexpr Mark kSlotBits = kMarks - 1;
inline constexpr Mark kTagBits = ~kSlotBits;
inline constexpr unsigned kTags = 1023;  // One more is kept for free slots.

// A mark that lacks its slot.
constexpr Mark mark_for(std::uint64_t tag) noexcept {
  return to_lane(static_cast<std::uint16_t>(tag * kMarks));
}
constexpr std::uint64_t tag_of_hash(std::uint64_t hash) noexcept {
  return (hash >> 32) * kTags >> 32;
}
inline constexpr Mark kFree = mark_for(kTags);

// All that a leaf keeps of a key, apart from the key. As bit-fields, the two are written as one
// word. Written apart and copied together, they would stall the processor.
struct Label {
  std::int64_t mark : 32 = 0;
  std::int64_t head : 32 = 0;
};

struct NoHeads {
  static Mark mark(auto /*key*/) noexcept { return 0; }
  static Label label(auto /*key*/) noexcept { return {}; }
  // The entries whose heads tie with the label's.
  static Ties ties(auto /*isa*/, const Mark* /*marks*/, std::size_t size,
                   Label /*label*/) noexcept {
    return {{0, size}};
  }

  // Whether the heads tell this key from others. Any key may be inserted, covered or not.
  static bool covers(auto /*key*/) noexcept { return true; }
  // Suits the heads to a leaf whose keys are key_at(0) to key_at(size - 1).
  static void fit(Mark* /*marks*/, std::size_t /*size*/, auto /*key_at*/) noexcept {}
  // Makes the heads of entries that came from another leaf.
  static void relabel(Mark* /*marks*/, Range /*range*/, auto /*key_at*/) noexcept {}

  // Called after each insert, in case new keys have overrun the heads.
  static void review(Mark* /*marks*/, std::size_t /*size*/, Label, auto /*key_at*/) noexcept {}

  // These follow the marks as they shift.
  static void insert(auto /*isa*/, std::size_t /*at*/, std::size_t /*size*/, Label) noexcept {}
  static void append(std::size_t /*size*/, Label /*label*/) noexcept {}
  static void erase(auto /*isa*/, std::size_t /*at*/, std::size_t /*size*/) noexcept {}
  static void shift(Range /*moved*/, std::size_t /*to*/) noexcept {}
};

// Keys that crowd into a corner of their window would share a few tags. Such a leaf is scattered:
// its tags are hashes, which keeps lookups quick, and all of its heads tie.
template <class Number>
class NumberHeads : public NoHeads {
 public:
  [[gnu::always_inline]] Mark mark(Number key) const noexcept {
    // A scattered window's base is 0. Choosing by a mask spares an unpredictable branch.
    const std::uint64_t scattered = static_cast<std::int8_t>(window_) >> 7;
    const Number mask = Number{scattered} << 32 << 32 | scattered;
    const Number tag = (key + ((hash(key) - key) & mask) - base()) >> scale();
    if (tag >= kTags) [[unlikely]]
      return mark_for(key < base() ? 0 : kTags - 1);
    return mark_for(static_cast<std::uint64_t>(tag));
  }
  [[gnu::always_inline]] Label label(Number key) const noexcept { return {mark(key)}; }

  [[gnu::always_inline]] Ties ties(auto isa, const Mark* marks, std::size_t size,
                                   Label label) const noexcept {
    if (is_scattered()) return {{0, size}};
    const std::size_t begin = count_below<kMarks>(isa, marks, static_cast<Mark>(label.mark));
    if ((marks[begin % kMarks] & kTagBits) != label.mark) return {{begin, begin}};
    return {{begin, count_below<kMarks>(isa, marks, static_cast<Mark>(label.mark + kMarks))}};
  }

  bool covers(Number key) const noexcept {
    return is_scattered() || (key >= base() && (key - base()) >> scale() < kTags);
  }
  void fit(Mark* marks, std::size_t size, auto key_at) noexcept {
    // The keys lie in the middle of the window, since new ones arrive on both sides.
    const Number first = key_at(0);
    const Number spread = key_at(size - 1) - first;
    const int scale = std::clamp(bit_width(spread / 2 + spread / 16 + 128) - 9, 0, kWidestScale);
    const Number slack =
        (Number{kTags - 1} << scale) - std::min(spread, Number{kTags - 1} << scale);
    // If the window ran past the greatest number, the least would wrap round into it.
    const Number base = std::min(first - std::min(first, slack / 2), -(Number{1024} << scale));
    window_ = (base & ~kLowByte) | scale;
    relabel(marks, {0, size}, key_at);

    std::uint16_t tied = 0;
    for (std::size_t i = 1; i < kMarks; ++i) tied += (marks[i - 1] ^ marks[i]) >> 6 == 0;
    if (tied <= size / 4 + (kMarks - size)) return;  // The free slots tie too.
    scatter(marks, size, key_at);
  }
  // Keys outside the window all get its first or last tag.
  [[gnu::always_inline]] void review(Mark* marks, std::size_t size, Label label,
                                     auto key_at) noexcept {
    if (label.mark != mark_for(0) && label.mark != mark_for(kTags - 1)) [[likely]]
      return;
    if (size >= 3 && (marks[label.mark < 0 ? 2 : size - 3] & kTagBits) == label.mark)
      scatter(marks, size, key_at);
  }
  void relabel(Mark* marks, Range range, auto key_at) const noexcept {
    const NumberHeads heads = *this;
    for (std::size_t i = range.begin; i < range.end; ++i) {
      marks[i] = heads.mark(key_at(i)) | (marks[i] & kSlotBits);
    }
  }

 private:
  static constexpr int kWidestScale = 8 * sizeof(Number) - 10;
  static constexpr Number kLowByte = 0xff;
  static constexpr Number kScattered = 0x80 | 54;  // Leaves the top 10 bits of a hash.

  [[gnu::noinline]] void scatter(Mark* marks, std::size_t size, auto key_at) noexcept {
    window_ = kScattered;
    relabel(marks, {0, size}, key_at);
  }

  static std::uint64_t high_word(Number number) noexcept {
    return static_cast<std::uint64_t>(number >> 32 >> 32);
  }
  static int bit_width(Number number) noexcept {
    const std::uint64_t high = high_word(number);
    return high != 0 ? 128 - std::countl_zero(high)
                     : 64 - std::countl_zero(static_cast<std::uint64_t>(number));
  }
  static std::uint64_t hash(Number key) noexcept {
    return (std::rotl(high_word(key) * kScatter, 32) + static_cast<std::uint64_t>(key)) * kScatter;
  }

  bool is_scattered() const noexcept { return (window_ & 0x80) != 0; }
  Number base() const noexcept { return window_ & ~kLowByte; }
  unsigned scale() const noexcept { return static_cast<unsigned>(window_) % (8 * sizeof(Number)); }

  Number window_ = kScattered;  // [ base | scattered: 1 bit | scale: 7 bits ]
};

// Neighbouring strings begin alike, so their first bytes would tell nothing. The leaf keeps the
// start of its middle key, the anchor. A head says how early a key parts from the anchor, on which
// side, and with what three bytes:
//
//   key    /usr/bin/cc    /usr/lib/a.so   /usr/lib/m.so   /usr/share
//   head   below, 5, bin  below, 9, a.s   the anchor      above, 5, sha
template <class Text>
class TextHeads : public NoHeads {
 public:
  TextHeads() noexcept { heads_.fill(kPadding); }

  [[gnu::always_inline]] static Mark mark(Text key) noexcept {
    return mark_for(tag_of_hash(hash_of(key.bytes)));
  }
  [[gnu::always_inline]] Label label(Text key) const noexcept { return {mark(key), head(key)}; }

  [[gnu::always_inline]] Ties ties(auto isa, const Mark* /*marks*/, std::size_t /*size*/,
                                   Label label) const noexcept {
    const std::int32_t head = label.head;
    const std::size_t begin = count_below<kMarks>(isa, heads_.data(), head);
    if (heads_[begin % kMarks] != head) return {{begin, begin}};
    return {{begin, count_below<kMarks>(isa, heads_.data(), head + 1)},
            kAnchorBytes - std::abs(head >> 24)};
  }

  void fit(Mark* marks, std::size_t size, auto key_at) noexcept {
    for (std::size_t i = 0; i < anchor_.size(); ++i) anchor_[i] = key_at(size / 2).word_at(8 * i);
    relabel(marks, {0, size}, key_at);
  }
  void relabel(Mark* /*marks*/, Range range, auto key_at) noexcept {
    for (std::size_t i = range.begin; i < range.end; ++i)
      __builtin_prefetch(key_at(i).bytes.data());
    for (std::size_t i = range.begin; i < range.end; ++i) heads_[i] = head(key_at(i));
  }

  [[gnu::always_inline]] void insert(auto isa, std::size_t at, std::size_t size,
                                     Label label) noexcept {
    open_gap<kMarks>(isa, heads_.data(), at, size);
    heads_[at] = label.head;
  }
  void append(std::size_t size, Label label) noexcept { heads_[size] = label.head; }
  [[gnu::always_inline]] void erase(auto isa, std::size_t at, std::size_t size) noexcept {
    close_gap<kMarks>(isa, heads_.data(), at, size);
    heads_[size - 1] = kPadding;
  }
  // `moved` reaches to the leaf's end.
  void shift(Range moved, std::size_t to) noexcept {
    const std::size_t count = moved.end - moved.begin;
    std::memmove(heads_.data() + to, heads_.data() + moved.begin, count * sizeof heads_[0]);
    std::fill(heads_.begin() + to + count, heads_.end(), kPadding);
  }

 private:
  static constexpr std::int32_t kPadding = std::numeric_limits<std::int32_t>::max();
  static constexpr std::size_t kAnchorBytes = 72;

  // Below the anchor, a key that parts from it later is greater; above it, smaller.
  [[gnu::always_inline]] std::int32_t head(Text key) const noexcept {
    std::size_t depth = 0;
    std::int32_t distance = 0;
    for (const std::uint64_t anchor_word : anchor_) {
      const std::uint64_t word = key.word_at(depth);
      if (word != anchor_word) {
        depth += std::countl_zero(word ^ anchor_word) / 8;
        distance = static_cast<std::int32_t>(kAnchorBytes - depth) * (2 * (word > anchor_word) - 1);
        break;
      }
      depth += 8;
    }
    return distance << 24 | static_cast<std::int32_t>(key.word_at(depth) >> 40);
  }

  std::array<std::int32_t, kMarks> heads_;
  std::array<std::uint64_t, kAnchorBytes / 8> anchor_{};
};

template <class Abbreviation>
using HeadsFor =
    std::conditional_t<IsNumber<Abbreviation>, NumberHeads<Abbreviation>,
                       std::conditional_t<IsText<Abbreviation>, TextHeads<Abbreviation>, NoHeads>>;

}  // namespace skipbench::blocked
