// A column is one of a block's arrays: its keys, its values or its spans. The block knows how many
// items its columns hold, and passes that in as `size`. No operation throws.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <type_traits>
#include <utility>

#include <skipbench/blocked/vectors.h>

namespace skipbench::blocked {

// Moves `count` items, from position `from` of a column that holds `source_size`, to position `to`
// of one that holds `size`.
struct Transfer {
  std::size_t to, size, from, source_size, count;
};

// For plain, small items: they lie in order, and are shifted.
template <class T, std::size_t kCapacity>
class PackedColumn {
 public:
  T* data() noexcept { return reinterpret_cast<T*>(bytes_.data()); }
  const T* data() const noexcept { return reinterpret_cast<const T*>(bytes_.data()); }
  T& operator[](std::size_t at) noexcept { return data()[at]; }
  const T& operator[](std::size_t at) const noexcept { return data()[at]; }

  void append(std::size_t size, T item) noexcept {
    std::construct_at(data() + size, std::move(item));
  }
  void insert(std::size_t at, std::size_t size, T item) noexcept {
    Shifter<T, kCapacity>::open_gap(data(), at, size);
    append(at, std::move(item));
  }
  void replace(std::size_t at, std::size_t /*size*/, T item) noexcept {
    append(at, std::move(item));
  }
  void erase(std::size_t at, std::size_t size) noexcept {
    Shifter<T, kCapacity>::close_gap(data(), at, size);
  }
  void erase(std::size_t at, std::size_t count, std::size_t size) noexcept {
    move(at + count, size, at);
  }
  void take(PackedColumn& source, const Transfer& transfer) noexcept {
    const auto [to, size, from, source_size, count] = transfer;
    move(to, size, to + count);
    std::memcpy(static_cast<void*>(data() + to), source.data() + from, count * sizeof(T));
    source.erase(from, count, source_size);
  }

  [[gnu::always_inline]] void prefetch() const noexcept { blocked::prefetch<sizeof bytes_>(this); }

  // Moves items [begin, end) to start at `to`.
  void move(std::size_t begin, std::size_t end, std::size_t to) noexcept {
    std::memmove(static_cast<void*>(data() + to), data() + begin, (end - begin) * sizeof(T));
  }

 private:
  alignas(T) std::array<std::byte, kCapacity * sizeof(T)> bytes_{};
};

// For items that are costly to move: each stays in its slot, and only one-byte slot numbers shift.
template <class T, std::size_t kCapacity>
class IndirectColumn {
  static constexpr std::size_t kMostSlots = 64;
  static_assert(kCapacity <= kMostSlots);
  static_assert(std::is_nothrow_move_constructible_v<T>,
                "A blocked list's keys and values must move without throwing");

 public:
  IndirectColumn() noexcept {}  // NOLINT: the slots must not be zeroed.

  T& operator[](std::size_t at) noexcept { return slots()[order_[at]]; }
  const T& operator[](std::size_t at) const noexcept { return slots()[order_[at]]; }

  void append(std::size_t size, T&& item) noexcept { order_.append(size, store(std::move(item))); }
  void insert(std::size_t at, std::size_t size, T&& item) noexcept {
    order_.insert(at, size, store(std::move(item)));
  }
  void replace(std::size_t at, std::size_t /*size*/, T&& item) noexcept {
    release(order_[at]);
    order_[at] = store(std::move(item));
  }
  void erase(std::size_t at, std::size_t size) noexcept {
    release(order_[at]);
    order_.erase(at, size);
  }
  void erase(std::size_t at, std::size_t count, std::size_t size) noexcept {
    for (std::size_t i = 0; i < count; ++i) release(order_[at + i]);
    order_.erase(at, count, size);
  }
  void take(IndirectColumn& source, const Transfer& transfer) noexcept {
    const auto [to, size, from, source_size, count] = transfer;
    order_.move(to, size, to + count);
    for (std::size_t i = 0; i < count; ++i) order_[to + i] = store(std::move(source[from + i]));
    source.erase(from, count, source_size);
  }

  [[gnu::always_inline]] void prefetch() const noexcept { order_.prefetch(); }

 private:
  T* slots() const noexcept { return reinterpret_cast<T*>(const_cast<std::byte*>(bytes_.data())); }

  std::uint8_t store(T&& item) noexcept {
    const int slot = std::countr_one(used_);
    used_ |= std::uint64_t{1} << slot;
    std::construct_at(slots() + slot, std::move(item));
    return static_cast<std::uint8_t>(slot);
  }
  void release(std::uint8_t slot) noexcept {
    std::destroy_at(slots() + slot);
    used_ &= ~(std::uint64_t{1} << slot);
  }

  PackedColumn<std::uint8_t, kMostSlots> order_;
  std::uint64_t used_ = 0;  // A bit for each slot.
  alignas(T) std::array<std::byte, kCapacity * sizeof(T)> bytes_;
};

// For items without state, which take no space: one stands for all.
template <class T>
class EmptyColumn {
 public:
  T& operator[](std::size_t /*at*/) const noexcept { return item; }
  void append(auto&&... /*ignored*/) noexcept {}
  void insert(auto&&... /*ignored*/) noexcept {}
  void erase(auto&&... /*ignored*/) noexcept {}
  void take(auto&&... /*ignored*/) noexcept {}
  void prefetch() const noexcept {}

 private:
  static inline T item{};
};

template <class T>
concept Stateless = std::is_empty_v<T> && std::is_trivial_v<T>;

template <class T>
concept CheapToShift = std::is_trivially_move_constructible_v<T> &&
                       std::is_trivially_destructible_v<T> && sizeof(T) <= 16;

template <class T, std::size_t kCapacity>
using StoredColumn =
    std::conditional_t<CheapToShift<T>, PackedColumn<T, kCapacity>, IndirectColumn<T, kCapacity>>;

template <class T, std::size_t kCapacity>
using Column = std::conditional_t<Stateless<T>, EmptyColumn<T>, StoredColumn<T, kCapacity>>;

}  // namespace skipbench::blocked
