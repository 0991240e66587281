// Ascending numbers that are searched by vector. Unused slots hold the largest number: that is
// below no target, so the search need not know the size, and it is still free to be a key.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>

#include <skipbench/blocked/column.h>
#include <skipbench/blocked/vectors.h>

namespace skipbench::blocked {

// The outcome of a search in one block.
struct Found {
  std::size_t at;  // The first key that is not below the one sought, or the block's size.
  bool equal;
};

template <class T>
inline constexpr T kPadding =
    std::numeric_limits<T>::has_infinity ? std::numeric_limits<T>::infinity()
                                         : std::numeric_limits<T>::max();

template <class T, std::size_t kCapacity>
class PaddedColumn : public PackedColumn<T, kCapacity> {
  using Base = PackedColumn<T, kCapacity>;

 public:
  PaddedColumn() noexcept { pad(0, kCapacity); }

  std::size_t count_below(T target) const noexcept {
    return blocked::count_below<kCapacity>(this->data(), target);
  }

  void erase(std::size_t at, std::size_t size) noexcept {
    Base::erase(at, size);
    (*this)[size - 1] = (*this)[kCapacity - 1] = kPadding<T>;
  }
  void erase(std::size_t at, std::size_t count, std::size_t size) noexcept {
    Base::erase(at, count, size);
    pad(size - count, size);
  }
  void take(PaddedColumn& source, const Transfer& transfer) noexcept {
    Base::take(source, transfer);
    source.pad(transfer.source_size - transfer.count, transfer.source_size);
  }

 private:
  void pad(std::size_t begin, std::size_t end) noexcept {
    std::fill(this->data() + begin, this->data() + end, kPadding<T>);
  }
};

}  // namespace skipbench::blocked
