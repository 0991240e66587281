// A block's keys: a column that can be searched. The key and comparator types decide how.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>

#include <skipbench/blocked/column.h>
#include <skipbench/blocked/padded_column.h>
#include <skipbench/blocked/string_keys.h>
#include <skipbench/blocked/vectors.h>

namespace skipbench::blocked {

Found find_by_lower_bound(const auto& keys, const auto& key, std::size_t size, const auto& less) {
  const std::size_t at = keys.lower_bound(key, size, less);
  return {at, at < size && !less(key, keys[at])};
}

// Any key, in any order: a binary search.
//
// A comparator may have `static std::uint64_t abbreviate(const Key&)`, whose order never
// contradicts its own. Keys are then told apart without branching, and it is called only when they
// tie.
template <class Key, std::size_t kCapacity>
class AnyKeys : public StoredColumn<Key, kCapacity> {
 public:
  static constexpr std::size_t kSearchedBytes =
      CheapToShift<Key> ? kCapacity * sizeof(Key) : kCapacity;

  template <class Compare>
  std::size_t lower_bound(const auto& key, std::size_t size, const Compare& less) const {
    const auto& keys = *this;
    this->prefetch();
    std::size_t begin = 0;
    if constexpr (requires { Compare::abbreviate(key); }) {
      const auto target = Compare::abbreviate(key);
      begin = first_not(size, [&](std::size_t i) { return Compare::abbreviate(keys[i]) < target; });
      if (begin == size || !less(keys[begin], key)) return begin;
    }
    return begin +
           first_not(size - begin, [&](std::size_t i) { return less(keys[begin + i], key); });
  }

  Found find(const auto& key, std::size_t size, const auto& less) const {
    return find_by_lower_bound(*this, key, size, less);
  }
};

// Numbers in ascending order: a vector search of the whole array.
template <class Key, std::size_t kCapacity>
class NumberKeys : public PaddedColumn<Key, kCapacity> {
 public:
  static constexpr std::size_t kSearchedBytes = kCapacity * sizeof(Key);

  template <class Probe>
  std::size_t lower_bound(const Probe& key, std::size_t size, const auto& less) const {
    if constexpr (std::same_as<Probe, Key>) return this->count_below(key);
    return first_not(size, [&](std::size_t i) { return less((*this)[i], key); });
  }

  Found find(const auto& key, std::size_t size, const auto& less) const {
    return find_by_lower_bound(*this, key, size, less);
  }
};

template <class Compare, class Key>
concept Ascending = std::same_as<Compare, std::less<Key>> || std::same_as<Compare, std::less<>>;

template <class Key>
concept VectorNumber = std::is_arithmetic_v<Key> && (sizeof(Key) == 4 || sizeof(Key) == 8);

template <class Key>
concept ByteString = std::same_as<Key, std::string> || std::same_as<Key, std::string_view>;

// Whether a copy of a key can still be compared once the key itself has been erased.
template <class Key, class Compare>
concept SelfContained =
    Ascending<Compare, Key> && (std::is_arithmetic_v<Key> || std::same_as<Key, std::string>);

template <class Key, class Compare, std::size_t kCapacity>
using KeyColumn =
    std::conditional_t<Ascending<Compare, Key> && VectorNumber<Key>, NumberKeys<Key, kCapacity>,
                       std::conditional_t<Ascending<Compare, Key> && ByteString<Key>,
                                          StringKeys<Key, kCapacity>, AnyKeys<Key, kCapacity>>>;

}  // namespace skipbench::blocked
