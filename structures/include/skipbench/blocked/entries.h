// Entries that stay in the slot where they were put. Only their marks (see heads.h) are kept in
// order, and the free slots' marks follow those in use:
//
//   slots                   Entries                    marks
//   [ 40 | -- | 10 | 25 ]   [ next, size, capacity ]   [ 2 3 0 | 1 ]
//
// The slots lie before the object and the marks after it, so neither's place depends on the
// capacity. A small map is one such allocation and nothing else. A Leaf adds to it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>

#include <skipbench/blocked/heads.h>
#include <skipbench/blocked/layout.h>
#include <skipbench/blocked/probe.h>
#include <skipbench/memory.h>

namespace skipbench::blocked {

template <class Layout>
class Leaf;

// Where a key is, or where it belongs and with what label.
struct Found {
  std::size_t at;
  bool equal;
  Label label = {};
};

template <class Layout>
class alignas(16) Entries {
 public:
  using Key = typename Layout::Key;
  using Slot = typename Layout::Slot;
  static constexpr std::size_t kAlignment = std::max<std::size_t>(16, alignof(Slot));

  static constexpr std::size_t slot_bytes(std::size_t capacity) noexcept {
    return detail::round_up(capacity * sizeof(Slot), 16);
  }

  static constexpr std::size_t bytes_for(std::size_t capacity) noexcept {
    return slot_bytes(capacity) + sizeof(Entries) + capacity * sizeof(Mark);
  }

  static Entries* create(std::size_t capacity) {
    auto* memory = static_cast<std::byte*>(Heap<1, kAlignment>().allocate(0, bytes_for(capacity)));
    auto* entries = new (memory + slot_bytes(capacity)) Entries(capacity);
    entries->free_marks(capacity);
    return entries;
  }
  // Requires: `entries` came from create().
  static void destroy(Entries* entries) noexcept {
    entries->destroy_items({0, entries->size});
    Heap<1, kAlignment>().deallocate(0, entries->memory(), bytes_for(entries->capacity));
  }

  std::size_t room() const noexcept { return capacity - size; }

  // At `size`, this is the free slot that the next new entry must be constructed in.
  Slot* slot(std::size_t at) const noexcept { return slot_of(marks()[at]); }
  auto& entry(std::size_t at) const noexcept { return **slot(at); }
  const Key& key(std::size_t at) const noexcept { return entry(at).first; }

  [[gnu::always_inline]] std::size_t position(Ties ties, const auto& probe) const {
    return probe.position(ties, [this](std::size_t i) -> const Key& { return key(i); });
  }
  // The first entry that is not below the probe, without the help of heads.
  template <class Probe>
  [[gnu::noinline]] Found search_all(Passed<Probe> probe) const {
    Ties ties{{0, size}};
    if constexpr (IsNumber<decltype(Probe::abbreviation)>) {
      // Among so few, counting beats a binary search, in which each step waits for the last.
      ties.end = 0;
      for (std::size_t i = 0; i < size; ++i) {
        const auto number = Layout::Order::abbreviate(key(i));
        ties.begin += number < probe.abbreviation;
        ties.end += !Layout::kExactNumber && number <= probe.abbreviation;
      }
      if (Layout::kExactNumber)
        return {ties.begin, ties.begin < size && probe.matches(key(ties.begin))};
    }
    if (ties.begin == ties.end) return {ties.begin, false};
    const std::size_t at = position(ties, probe);
    return {at, probe.matches(key(std::min(at, ties.end - 1)))};
  }

  // Gives position `at` to the entry that was just constructed in slot(size).
  void claim(std::size_t at) noexcept {
    const Mark mark = marks()[size];
    std::memmove(marks() + at + 1, marks() + at, (size++ - at) * sizeof(Mark));
    marks()[at] = mark;
  }
  // Frees slots whose items are gone.
  void release(Range range) noexcept {
    const std::size_t count = range.end - range.begin;
    std::array<Mark, kMarks> freed;
    for (std::size_t i = 0; i < count; ++i) freed[i] = marks()[range.begin + i];
    std::memmove(marks() + range.begin, marks() + range.end, (size - range.end) * sizeof(Mark));
    size -= count;
    for (std::size_t i = 0; i < count; ++i) marks()[size + i] = kFree | (freed[i] & kSlotBits);
  }
  void destroy_items(Range range) noexcept {
    for (std::size_t i = range.begin; i < range.end; ++i) std::destroy_at(slot(i));
  }

  Leaf<Layout>* next = nullptr;
  std::uint16_t size = 0;
  std::uint16_t capacity;
  bool promoted = true;  // Whether a link on the level above leads here.

 protected:
  explicit Entries(std::size_t slots) noexcept : capacity(static_cast<std::uint16_t>(slots)) {}

  std::byte* address() const noexcept {
    return reinterpret_cast<std::byte*>(const_cast<Entries*>(this));
  }
  std::byte* memory() const noexcept { return address() - slot_bytes(capacity); }
  Mark* marks() const noexcept { return reinterpret_cast<Mark*>(address() + sizeof(Entries)); }
  // Slot 63 is the nearest, so setting the tag's bits makes a mark a negative index.
  Slot* slot_of(Mark mark) const noexcept {
    return reinterpret_cast<Slot*>(address()) + (mark | kTagBits);
  }

  void free_marks(std::size_t count) noexcept {
    for (std::size_t i = 0; i < count; ++i) marks()[i] = kFree | (i - capacity) % kMarks;
  }
};

}  // namespace skipbench::blocked
