// The two ways in which a block can hold its entries. The block passes in how many there are.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <skipbench/blocked/column.h>
#include <skipbench/blocked/key_column.h>
#include <skipbench/blocked/slots.h>
#include <skipbench/blocked/vectors.h>

namespace skipbench::blocked {

struct NoSpan {};

// Parallel columns, each in key order:
//
//   [ key key key ... | payload payload payload ... | span span span ... ]
template <class Key, class Compare, class Payload, class Span, std::size_t kSlots>
struct SortedEntries {
  using Keys = KeyColumn<Key, Compare, kSlots>;
  static constexpr std::size_t kCapacity = kSlots;

  Payload& payload(std::size_t at) noexcept { return payloads[at]; }

  // The leaf entries under the first `count` entries. Requires: a leaf, or spans.
  std::size_t steps(std::size_t count) const noexcept {
    if constexpr (std::is_same_v<Span, NoSpan>) {
      return count;
    } else {
      return sum_of_first<kCapacity>(spans.data(), count);
    }
  }

  void append(std::size_t size, Key&& key, Payload&& payload) noexcept {
    keys.append(size, std::move(key));
    payloads.append(size, std::move(payload));
    spans.append(size, Span{});
  }
  void insert(std::size_t at, std::size_t size, Key&& key, Payload&& payload) noexcept {
    keys.insert(at, size, std::move(key));
    payloads.insert(at, size, std::move(payload));
    spans.insert(at, size, Span{});
  }
  void erase(auto... range) noexcept {
    keys.erase(range...);
    payloads.erase(range...);
    spans.erase(range...);
  }
  void take(SortedEntries& source, const Transfer& transfer) noexcept {
    keys.take(source.keys, transfer);
    payloads.take(source.payloads, transfer);
    spans.take(source.spans, transfer);
  }

  Keys keys;
  [[no_unique_address]] Column<Payload, kCapacity> payloads;
  [[no_unique_address]] Column<Span, kCapacity> spans;
};

// For leaves of numbers. Counting the keys below a target finds its position even if they are not
// sorted, so nothing needs to shift but the order (see slots.h). Free slots hold kPadding.
//
//   [ 40 -- 10 25 | 2 3 0 1 | value -- value value ]
template <class Key, class Value, std::size_t kSlots>
struct SlottedEntries {
  static constexpr std::size_t kCapacity = kSlots;

  struct Keys {
    static constexpr std::size_t kLanes = detail::round_up(kCapacity, kVectorBytes / sizeof(Key));
    static constexpr std::size_t kSearchedBytes =
        kLanes * sizeof(Key) + sizeof(SlotOrder<kCapacity>);

    Keys() noexcept { slots.fill(kPadding<Key>); }

    const Key& operator[](std::size_t at) const noexcept { return slots[order[at]]; }

    template <class Probe>
    std::size_t lower_bound(const Probe& key, std::size_t size, const auto& less) const {
      if constexpr (std::same_as<Probe, Key>) return count_all_below<kLanes>(slots.data(), key);
      return first_not(size, [&](std::size_t i) { return less((*this)[i], key); });
    }
    Found find(const auto& key, std::size_t size, const auto& less) const {
      return find_by_lower_bound(*this, key, size, less);
    }

    std::array<Key, kLanes> slots;
    SlotOrder<kCapacity> order;
  };

  Value& payload(std::size_t at) noexcept { return payloads[keys.order[at]]; }
  std::size_t steps(std::size_t count) const noexcept { return count; }

  void append(std::size_t size, Key key, Value&& value) noexcept {
    fill(keys.order[size], key, std::move(value));
  }
  void insert(std::size_t at, std::size_t /*size*/, Key key, Value&& value) noexcept {
    fill(keys.order.claim(at), key, std::move(value));
  }
  void erase(std::size_t at, std::size_t /*size*/) noexcept { clear(keys.order.release(at)); }
  void erase(std::size_t at, std::size_t count, std::size_t /*size*/) noexcept {
    for (std::size_t i = 0; i < count; ++i) clear(keys.order[at + i]);
    keys.order.release(at, count);
  }
  void take(SlottedEntries& source, const Transfer& transfer) noexcept {
    const auto [to, size, from, source_size, count] = transfer;
    if (to < size) keys.order.claim(to, count);
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t slot = source.keys.order[from + i];
      fill(keys.order[to + i], source.keys.slots[slot], std::move(source.payloads[slot]));
      source.clear(slot);
    }
    if (from + count < source_size) source.keys.order.release(from, count);
  }

  Keys keys;
  Slots<Value, kCapacity> payloads;

 private:
  void fill(std::size_t slot, Key key, Value&& value) noexcept {
    keys.slots[slot] = key;
    payloads.fill(slot, std::move(value));
  }
  void clear(std::size_t slot) noexcept {
    keys.slots[slot] = kPadding<Key>;
    payloads.clear(slot);
  }
};

}  // namespace skipbench::blocked
