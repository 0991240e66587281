// Items that stay where they were put. Only their one-byte slot numbers are kept in order:
//
//   slots   [ 40 | -- | 10 | 25 ]
//   order   [ 2 3 0 | 1 ]              the slots in use, in their items' order, then the free ones
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <numeric>
#include <type_traits>
#include <utility>

#include <skipbench/blocked/vectors.h>

namespace skipbench::blocked {

template <class T, std::size_t kCapacity>
class Slots {
  static_assert(std::is_nothrow_move_constructible_v<T>,
                "A blocked list's keys and values must move without throwing");

 public:
  Slots() noexcept {}  // NOLINT: the slots must not be zeroed.

  T& operator[](std::size_t slot) const noexcept { return *address(slot); }
  void fill(std::size_t slot, T&& item) noexcept {
    std::construct_at(address(slot), std::move(item));
  }
  void clear(std::size_t slot) noexcept { std::destroy_at(address(slot)); }

  [[gnu::always_inline]] void prefetch() const noexcept {
    if constexpr (sizeof(T) <= 16) blocked::prefetch<sizeof bytes_>(this);
  }

 private:
  T* address(std::size_t slot) const noexcept {
    return reinterpret_cast<T*>(const_cast<std::byte*>(bytes_.data())) + slot;
  }

  alignas(T) std::array<std::byte, kCapacity * sizeof(T)> bytes_;
};

template <std::size_t kCapacity>
class SlotOrder {
  static constexpr std::size_t kMostSlots = 64;
  static_assert(kCapacity <= kMostSlots);
  using Shift = Shifter<std::uint8_t, kMostSlots>;

 public:
  SlotOrder() noexcept { std::iota(slots_.begin(), slots_.end(), 0); }

  // At or past the number in use, this is the free slot that an item appended there would get.
  std::size_t operator[](std::size_t at) const noexcept { return slots_[at]; }

  // Brings a free slot to position `at`, and returns it.
  std::size_t claim(std::size_t at) noexcept {
    const std::uint8_t slot = slots_[kCapacity - 1];
    Shift::open_gap(slots_.data(), at, kCapacity - 1);
    return slots_[at] = slot;
  }
  // Frees the slot at position `at`, and returns it.
  std::size_t release(std::size_t at) noexcept {
    const std::uint8_t slot = slots_[at];
    Shift::close_gap(slots_.data(), at, kCapacity);
    return slots_[kCapacity - 1] = slot;
  }

  void claim(std::size_t at, std::size_t count) noexcept { rotate(at, kCapacity - count); }
  void release(std::size_t at, std::size_t count) noexcept { rotate(at, at + count); }

  [[gnu::always_inline]] void prefetch() const noexcept { __builtin_prefetch(this); }

 private:
  // Swaps [begin, middle) with all that follows it. Copies of a fixed length need no branches.
  void rotate(std::size_t begin, std::size_t middle) noexcept {
    std::array<std::uint8_t, 2 * kMostSlots> old{};
    std::array<std::uint8_t, 2 * kMostSlots> fresh;
    std::memcpy(old.data(), slots_.data(), kMostSlots);
    std::memcpy(fresh.data(), old.data(), kMostSlots);
    std::memcpy(fresh.data() + begin, old.data() + middle, kMostSlots);
    std::memcpy(fresh.data() + begin + kCapacity - middle, old.data() + begin, kMostSlots);
    std::memcpy(slots_.data(), fresh.data(), kMostSlots);
  }

  std::array<std::uint8_t, kMostSlots> slots_;
};

}  // namespace skipbench::blocked
