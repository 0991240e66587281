// A block: up to `kCapacity` entries in key order, as parallel columns, linked to its neighbours on
// the same level.
//
//   [ key key key ... | payload payload payload ... | span span span ... | next previous size ]
//
// In a leaf, on level 0, the payload is the value. In an index block it is a link to a block below.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <skipbench/blocked/column.h>
#include <skipbench/blocked/key_column.h>
#include <skipbench/blocked/vectors.h>

namespace skipbench::blocked {

struct NoSpan {};

template <class Key, class Compare, class Payload, class Span, std::size_t kSlots>
struct Block {
  using Keys = KeyColumn<Key, Compare, kSlots>;
  static constexpr std::size_t kCapacity = kSlots;
  static_assert(kCapacity >= 4);

  Block() noexcept {}  // NOLINT: value-initialising would zero every slot.
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;

  std::size_t room() const noexcept { return kCapacity - size; }
  const Key& last_key() const noexcept { return keys[size - 1]; }

  // The leaf entries under this block's first `count` entries. Requires: a leaf, or spans.
  std::size_t steps(std::size_t count) const noexcept {
    if constexpr (std::is_same_v<Span, NoSpan>) {
      return count;
    } else {
      return sum_of_first<kCapacity>(spans.data(), count);
    }
  }

  void append(Key&& key, Payload&& payload, Span span = {}) noexcept {
    keys.append(size, std::move(key));
    payloads.append(size, std::move(payload));
    spans.append(size, span);
    ++size;
  }
  void insert(std::size_t at, Key&& key, Payload&& payload, Span span = {}) noexcept {
    const std::size_t old_size = size++;
    keys.insert(at, old_size, std::move(key));
    payloads.insert(at, old_size, std::move(payload));
    spans.insert(at, old_size, span);
  }
  void erase(std::size_t at, std::size_t count = 1) noexcept {
    const std::size_t old_size = size;
    size -= count;
    if (count == 1) return erase_from_columns(at, old_size);
    erase_from_columns(at, count, old_size);
  }

  // Moves entries across the boundary with the next block until this one holds `new_size`.
  void move_boundary(std::size_t new_size) noexcept {
    if (new_size > size) {
      take(*next, {size, size, 0, next->size, new_size - size});
    } else if (new_size < size) {
      next->take(*this, {0, next->size, new_size, size, size - new_size});
    }
  }

  Keys keys;
  [[no_unique_address]] Column<Payload, kCapacity> payloads;
  [[no_unique_address]] Column<Span, kCapacity> spans;
  Block* next = nullptr;
  Block* previous = nullptr;
  std::uint32_t size = 0;
  bool promoted = true;  // Whether a link on the level above leads here.

 private:
  void erase_from_columns(auto... range) noexcept {
    keys.erase(range...);
    payloads.erase(range...);
    spans.erase(range...);
  }
  void take(Block& source, const Transfer& transfer) noexcept {
    keys.take(source.keys, transfer);
    payloads.take(source.payloads, transfer);
    spans.take(source.spans, transfer);
    size += transfer.count;
    source.size -= transfer.count;
  }
};

// A position among the leaves. Past the end, it is one beyond the last leaf's last entry.
template <class Leaf>
struct Cursor {
  Leaf* leaf = nullptr;
  std::size_t at = 0;

  const auto& key() const noexcept { return leaf->keys[at]; }
  auto& value() const noexcept { return leaf->payloads[at]; }

  void advance() noexcept {
    ++at;
    settle();
  }
  // Moves from the end of one leaf to the start of the next, if there is one.
  void settle() noexcept {
    if (at < leaf->size || leaf->next == nullptr) [[likely]]
      return;
    *this = {leaf->next, 0};
    if (leaf->next != nullptr) prefetch<sizeof(Leaf)>(leaf->next);
  }
  void retreat() noexcept {
    if (at == 0) [[unlikely]] {
      *this = {leaf->previous, leaf->previous->size};
      if (leaf->previous != nullptr) prefetch<sizeof(Leaf)>(leaf->previous);
    }
    --at;
  }

  friend bool operator==(const Cursor&, const Cursor&) = default;
};

}  // namespace skipbench::blocked
