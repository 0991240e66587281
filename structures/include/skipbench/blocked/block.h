// A block: up to `kCapacity` entries in key order, linked to its neighbours on the same level. An
// entry is a key and a payload. In a leaf, on level 0, the payload is the value. In an index block
// it is a link to a block below.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <skipbench/blocked/entries.h>
#include <skipbench/blocked/vectors.h>

namespace skipbench::blocked {

template <class Entries>
struct Block : Entries {
  static_assert(Entries::kCapacity >= 4);

  Block() noexcept {}  // NOLINT: value-initialising would zero every slot.
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;

  std::size_t room() const noexcept { return Entries::kCapacity - size; }
  const auto& last_key() const noexcept { return this->keys[size - 1]; }

  template <class Key, class Payload>
  void append(Key&& key, Payload&& payload) noexcept {
    Entries::append(size++, std::forward<Key>(key), std::forward<Payload>(payload));
  }
  template <class Key, class Payload>
  void insert(std::size_t at, Key&& key, Payload&& payload) noexcept {
    Entries::insert(at, size++, std::forward<Key>(key), std::forward<Payload>(payload));
  }
  void erase(std::size_t at, std::size_t count = 1) noexcept {
    const std::size_t old_size = size;
    size -= count;
    if (count == 1) return Entries::erase(at, old_size);
    Entries::erase(at, count, old_size);
  }

  // Moves entries across the boundary with the next block until this one holds `new_size`.
  void move_boundary(std::size_t new_size) noexcept {
    if (new_size > size) {
      take(*next, {size, size, 0, next->size, new_size - size});
    } else if (new_size < size) {
      next->take(*this, {0, next->size, new_size, size, size - new_size});
    }
  }

  Block* next = nullptr;
  Block* previous = nullptr;
  std::uint32_t size = 0;
  bool promoted = true;  // Whether a link on the level above leads here.

 private:
  void take(Block& source, const Transfer& transfer) noexcept {
    Entries::take(source, transfer);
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
  auto& value() const noexcept { return leaf->payload(at); }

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
