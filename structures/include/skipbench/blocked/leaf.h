// A block on level 0: Entries with room for 64 marks, and heads to search them by.
//
//   [ slots | next, size | marks | heads | previous ]
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include <skipbench/blocked/entries.h>
#include <skipbench/blocked/heads.h>
#include <skipbench/blocked/probe.h>
#include <skipbench/blocked/search.h>
#include <skipbench/blocked/text_heads.h>

namespace skipbench::blocked {

template <class Abbreviation>
using HeadsFor =
    std::conditional_t<IsNumber<Abbreviation>, NumberHeads<Abbreviation>,
                       std::conditional_t<IsText<Abbreviation>, TextHeads<Abbreviation>, NoHeads>>;

template <class Layout>
class Leaf : public Entries<Layout> {
  using Base = Entries<Layout>;
  using Order = typename Layout::Order;
  using Heads = HeadsFor<typename Layout::Abbreviation>;
  using Base::marks;

  auto abbreviations() const noexcept {
    return [this](std::size_t at) { return Order::abbreviate(this->key(at)); };
  }

 public:
  using Base::key, Base::next, Base::size, Base::slot, Base::memory;
  static constexpr std::size_t kCapacity = Layout::kLeafCapacity;
  static constexpr std::size_t kSlotBytes = Base::slot_bytes(kCapacity);
  static constexpr std::size_t kMarkedBytes = sizeof(Base) + kMarks * sizeof(Mark);

  // Requires: kSlotBytes of memory before the leaf.
  Leaf() noexcept : Base(kCapacity) { this->free_marks(kMarks); }

  // ---- Searching ----

  // The first entry that is not below the probe. A `cold` leaf is unlikely to be in the cache.
  template <class Probe>
  [[gnu::always_inline]] Found search(auto isa, const Probe& probe, bool cold) const {
    if constexpr (Abbreviated<Probe>) {
      const auto [ties, label] =
          heads_.place(isa, marks(), size, probe.abbreviation, abbreviations());
      if (ties.begin == ties.end) return {ties.begin, false, label};
      // A guessed branch lets what follows begin before the entry has arrived.
      if (Layout::kExactNumber && probe.matches(key(ties.begin))) return {ties.begin, true, label};
      if (cold && ties.end - ties.begin > 4) prefetch_slots();
      const std::size_t at = this->position(ties, probe);
      const std::size_t nearest = std::min(at, ties.end - 1);
      const bool same_tag = (marks()[nearest] & kTagBits) == label.mark;
      return {at, same_tag && probe.matches(key(nearest)), label};
    } else {
      if (cold) prefetch_slots();
      return this->template search_all<Probe>(probe);
    }
  }

  // The same, less the label. It is quicker if the key is there, since a tag finds it among ties.
  template <class Probe>
  [[gnu::always_inline]] Found find_or_search(auto isa, const Probe& probe, bool cold) const {
    if constexpr (Abbreviated<Probe> && Probe::kMatchesOne) {
      const auto at = static_cast<std::size_t>(std::countr_zero(candidates(isa, probe)));
      if (at < size && probe.matches(key(at))) return {at, true};
    }
    return search(isa, probe, cold);
  }

  // An entry that matches the probe. If there is none, `at` may be `size` wherever it belongs.
  template <class Probe>
  [[gnu::always_inline]] Found find(auto isa, const Probe& probe) const {
    if constexpr (Abbreviated<Probe>) {
      std::uint64_t left = candidates(isa, probe);
      for (int tries = 0; tries < 3; ++tries, left &= left - 1) {
        const auto at = static_cast<std::size_t>(std::countr_zero(left));
        if (at >= size) return {size, false};
        if (probe.matches(key(at))) [[likely]]
          return {at, true};
      }
    }
    return this->template search_all<Probe>(probe);
  }

  Label label(const auto& key) const noexcept { return {heads_.mark(Order::abbreviate(key))}; }

  // Writes the address of each entry's slot, in key order, and then others to make 64.
  [[gnu::always_inline]] void list_slots(typename Base::Slot** slots) const noexcept {
    for (std::size_t at = 0; at < kMarks; ++at) {
      slots[at] = slot(at);
    }
  }

  // Asks for the entry that find() will read first.
  template <class Probe>
  [[gnu::always_inline]] void prefetch_candidate(auto isa, const Probe& probe) const noexcept {
    if constexpr (Abbreviated<Probe>) {
      __builtin_prefetch(slot(std::countr_zero(candidates(isa, probe)) % kCapacity));
    } else {
      prefetch_slots();
    }
  }
  [[gnu::always_inline]] void prefetch_marks() const noexcept { prefetch<kMarkedBytes + 8>(this); }
  [[gnu::always_inline]] void prefetch_slots() const noexcept {
    if constexpr (!Layout::kPlain && kSlotBytes <= 40 * kCacheLine) {
      prefetch<kSlotBytes>(this->address() - kSlotBytes);
    }
  }

  // ---- Changes ----

  // Gives position `at` to the entry that was just constructed in slot(size).
  [[gnu::always_inline]] void admit(auto isa, std::size_t at, Label label) noexcept {
    const std::size_t old_size = size;
    const Mark mark = label.mark | (marks()[old_size] & kSlotBits);
    open_gap<kMarks>(isa, marks(), at, old_size);
    marks()[at] = mark;
    size = old_size + 1;
    heads_.insert(isa, marks(), old_size + 1, at, label, abbreviations());
  }
  void admit_last(Label label) noexcept {
    marks()[size] = label.mark | (marks()[size] & kSlotBits);
    heads_.append(marks(), ++size, label, abbreviations());
  }

  // Frees the slot of an entry that was just destroyed.
  [[gnu::always_inline]] void release(auto isa, std::size_t at) noexcept {
    const std::size_t old_size = size;
    const Mark freed = kFree | (marks()[at] & kSlotBits);
    close_gap<kMarks>(isa, marks(), at, old_size);
    marks()[old_size - 1] = freed;
    heads_.erase(isa, at, old_size);
    size = old_size - 1;
  }
  void release(Range range) noexcept {
    heads_.erase(range, size);
    Base::release(range);
  }

  // Moves entries across the boundary with the next leaf until this one holds `new_size`.
  void move_boundary(std::size_t new_size) noexcept {
    if (new_size > size) take(*next, {0, new_size - size}, size);
    if (new_size < size) next->take(*this, {new_size, size}, 0);
  }

  // Suits the heads to the keys that the leaf has now.
  void fit() noexcept {
    if (size > 0) heads_.fit(marks(), size, abbreviations());
  }

 private:
  // Bit i says whether entry i has the probe's tag.
  [[gnu::always_inline]] std::uint64_t candidates(auto isa, const auto& probe) const noexcept {
    return mask_equal<kMarks>(isa, marks(), heads_.mark(probe.abbreviation), kTagBits);
  }

  // Turns the marks as a ring, so that mark `first` comes first. Fixed lengths need no branches.
  void rotate_marks(std::size_t first) noexcept {
    std::array<Mark, 2 * kCapacity> twice;
    std::memcpy(twice.data(), marks(), kCapacity * sizeof(Mark));
    std::memcpy(twice.data() + kCapacity, marks(), kCapacity * sizeof(Mark));
    std::memcpy(marks(), twice.data() + first, kCapacity * sizeof(Mark));
  }

  // Takes the previous leaf's last entries to position 0, or the next leaf's first ones to the end.
  [[gnu::noinline]] void take(Leaf& source, Range range, std::size_t to) noexcept {
    const std::size_t count = range.end - range.begin;
    heads_.copy({to, size}, heads_, to + count);
    source.heads_.copy(range, heads_, to);
    source.heads_.erase(range, source.size);
    if (&source == previous) rotate_marks(kCapacity - count);
    for (std::size_t i = 0; i < count; ++i) {
      Mark& theirs = source.marks()[range.begin + i];
      Mark& ours = marks()[to + i];
      relocate(source.slot_of(theirs), this->slot_of(ours));
      ours = (theirs & kTagBits) | (ours & kSlotBits);
      theirs = kFree | (theirs & kSlotBits);
    }
    if (&source == next) source.rotate_marks(count);
    size += count;
    source.size -= count;
    heads_.adopt(marks(), size, {to, to + count}, abbreviations());
  }

  alignas(16) std::array<Mark, kMarks> room_for_marks_;
  [[no_unique_address]] Heads heads_;

 public:
  Leaf* previous = nullptr;
};

// A position among the entries. Past the end, it is one beyond the last leaf's last entry.
template <class Layout>
struct Cursor {
  Entries<Layout>* leaf = nullptr;
  std::size_t at = 0;

  const auto& key() const noexcept { return leaf->key(at); }
  auto& value() const noexcept { return leaf->entry(at).second; }
  auto& entry() const noexcept
    requires(!Layout::kKeyAlone)
  {
    return leaf->entry(at);
  }

  void advance() noexcept {
    if (++at == leaf->size && leaf->next != nullptr) [[unlikely]] {
      *this = {leaf->next, 0};
      prefetch_leaf(leaf->next);
    }
  }
  void retreat() noexcept {
    if (at == 0) [[unlikely]] {
      Leaf<Layout>* previous = static_cast<Leaf<Layout>*>(leaf)->previous;
      *this = {previous, previous->size};
      prefetch_leaf(previous->previous);
    }
    --at;
  }
  // From the end of one leaf, the start of the next, if there is one.
  Cursor settled() const noexcept {
    return at == leaf->size && leaf->next != nullptr ? Cursor{leaf->next, 0} : *this;
  }

  friend bool operator==(const Cursor&, const Cursor&) = default;

  [[gnu::always_inline]] static void prefetch_leaf(const Leaf<Layout>* leaf) noexcept {
    if (leaf == nullptr || Layout::kPlain) return;
    leaf->prefetch_marks();
    leaf->prefetch_slots();
  }
};

}  // namespace skipbench::blocked
