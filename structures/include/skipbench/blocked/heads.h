// How a leaf finds a key without reading its other entries.
//
// A leaf has one 16-bit mark for each entry, in key order:  [ tag: 10 bits | slot: 6 bits ].
// Equivalent keys have equal tags, so a lookup reads only the entries whose tags match. A head is a
// few bits that say how an entry stands to the others, so a search for a key's place reads only the
// entries whose heads tie with it. There are three kinds, with the same members:
//
//   NumberHeads   the tag is the head: the key's offset in a window that spans the leaf
//   TextHeads     the tag is a hash; the head says where the key parts from the one before
//   NoHeads       all tags and heads tie
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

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

// What a search has learnt that the leaf must keep of a new key. As bit-fields, these are written
// as one word. Written apart and copied together, they would stall the processor.
struct Label {
  std::int64_t mark : 16 = 0;
  std::int64_t fork : 16 = 0;     // See text_heads.h.
  std::int64_t fork_at : 32 = 0;  // 0 if the fork is yet to be found.
};

// Where the heads put a key: among the entries that tie with it, or at `ties.begin` if none do.
struct Placement {
  Ties ties;
  Label label;
};

// The leaf's keys are key_at(0) to key_at(size - 1), abbreviated.
struct NoHeads {
  static Mark mark(auto /*key*/) noexcept { return 0; }
  static Placement place(auto /*isa*/, const Mark* /*marks*/, std::size_t size, auto /*key*/,
                         auto /*key_at*/) noexcept {
    return {{{0, size}}, {}};
  }

  // Suits the heads to the keys that the leaf has now.
  static void fit(Mark* /*marks*/, std::size_t /*size*/, auto /*key_at*/) noexcept {}

  // These are called once the marks have changed, with the new size.
  static void insert(auto /*isa*/, Mark* /*marks*/, std::size_t /*size*/, std::size_t /*at*/, Label,
                     auto /*key_at*/) noexcept {}
  static void append(Mark* /*marks*/, std::size_t /*size*/, Label, auto /*key_at*/) noexcept {}
  // The entries in `range` came from another leaf.
  static void adopt(Mark* /*marks*/, std::size_t /*size*/, Range, auto /*key_at*/) noexcept {}

  // These are called with the old size, for heads that are kept apart from the marks.
  static void erase(auto /*isa*/, std::size_t /*at*/, std::size_t /*size*/) noexcept {}
  static void erase(Range /*range*/, std::size_t /*size*/) noexcept {}
  static void copy(Range /*range*/, NoHeads& /*other*/, std::size_t /*to*/) noexcept {}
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

  [[gnu::always_inline]] Placement place(auto isa, const Mark* marks, std::size_t size, Number key,
                                         auto /*key_at*/) const noexcept {
    const Mark own = mark(key);
    if (is_scattered()) return {{{0, size}}, {own}};
    const std::size_t begin = count_below<kMarks>(isa, marks, own);
    if ((marks[begin % kMarks] & kTagBits) != own) return {{{begin, begin}}, {own}};
    return {{{begin, count_below<kMarks>(isa, marks, static_cast<Mark>(own + kMarks))}}, {own}};
  }

  [[gnu::noinline]] void fit(Mark* marks, std::size_t size, auto key_at) noexcept {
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

  [[gnu::always_inline]] void insert(auto /*isa*/, Mark* marks, std::size_t size,
                                     std::size_t /*at*/, Label label, auto key_at) noexcept {
    append(marks, size, label, key_at);
  }
  // Keys outside the window all get its first or last tag, and may overrun it.
  [[gnu::always_inline]] void append(Mark* marks, std::size_t size, Label label,
                                     auto key_at) noexcept {
    if (label.mark != mark_for(0) && label.mark != mark_for(kTags - 1)) [[likely]]
      return;
    if (size >= 3 && (marks[label.mark < 0 ? 2 : size - 3] & kTagBits) == label.mark)
      scatter(marks, size, key_at);
  }
  void adopt(Mark* marks, std::size_t size, Range range, auto key_at) noexcept {
    const bool suits = size >= 2 * (range.end - range.begin) && covers(key_at(range.begin)) &&
                       covers(key_at(range.end - 1));
    suits ? relabel(marks, range, key_at) : fit(marks, size, key_at);
  }

 private:
  static constexpr int kWidestScale = 8 * sizeof(Number) - 10;
  static constexpr Number kLowByte = 0xff;
  static constexpr Number kScattered = 0x80 | 54;  // Leaves the top 10 bits of a hash.

  bool covers(Number key) const noexcept {
    return is_scattered() || (key >= base() && (key - base()) >> scale() < kTags);
  }
  void relabel(Mark* marks, Range range, auto key_at) const noexcept {
    const NumberHeads heads = *this;
    for (std::size_t i = range.begin; i < range.end; ++i) {
      marks[i] = heads.mark(key_at(i)) | (marks[i] & kSlotBits);
    }
  }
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

}  // namespace skipbench::blocked
