// A column is one of a block's arrays: its keys, its values or its spans. The block knows how many
// items its columns hold, and passes that in as `size`. No operation throws.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <memory>
#include <type_traits>
#include <utility>

#include <skipbench/blocked/slots.h>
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

 private:
  // Moves items [begin, end) to start at `to`.
  void move(std::size_t begin, std::size_t end, std::size_t to) noexcept {
    std::memmove(static_cast<void*>(data() + to), data() + begin, (end - begin) * sizeof(T));
  }

  alignas(T) std::array<std::byte, kCapacity * sizeof(T)> bytes_{};
};

// For items that are costly to move: each stays in its slot.
template <class T, std::size_t kCapacity>
class IndirectColumn {
 public:
  T& operator[](std::size_t at) noexcept { return slots_[order_[at]]; }
  const T& operator[](std::size_t at) const noexcept { return slots_[order_[at]]; }

  void append(std::size_t size, T&& item) noexcept { slots_.fill(order_[size], std::move(item)); }
  void insert(std::size_t at, std::size_t /*size*/, T&& item) noexcept {
    slots_.fill(order_.claim(at), std::move(item));
  }
  void replace(std::size_t at, std::size_t /*size*/, T&& item) noexcept {
    slots_.clear(order_[at]);
    slots_.fill(order_[at], std::move(item));
  }
  void erase(std::size_t at, std::size_t /*size*/) noexcept { slots_.clear(order_.release(at)); }
  void erase(std::size_t at, std::size_t count, std::size_t /*size*/) noexcept {
    for (std::size_t i = 0; i < count; ++i) slots_.clear(order_[at + i]);
    order_.release(at, count);
  }
  void take(IndirectColumn& source, const Transfer& transfer) noexcept {
    const auto [to, size, from, source_size, count] = transfer;
    if (to < size) order_.claim(to, count);
    for (std::size_t i = 0; i < count; ++i) append(to + i, std::move(source[from + i]));
    source.erase(from, count, source_size);
  }

  [[gnu::always_inline]] void prefetch() const noexcept { order_.prefetch(); }

 private:
  SlotOrder<kCapacity> order_;
  Slots<T, kCapacity> slots_;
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
