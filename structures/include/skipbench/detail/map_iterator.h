// The one iterator of every list, built on that list's cursor.
#pragma once

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

namespace skipbench {

// Stands in for `std::pair<const Key, Value>&` where keys and values are stored apart.
template <class Key, class Value>
struct EntryRef : std::pair<const Key&, Value&> {
  using std::pair<const Key&, Value&>::pair;

  template <class K, class V>
  friend bool operator==(const EntryRef& left, const std::pair<K, V>& right) {
    return left.first == right.first && left.second == right.second;
  }
  friend bool operator==(const EntryRef& left, const EntryRef& right) {
    return left.first == right.first && left.second == right.second;
  }
};

namespace detail {

template <class Core>
class OrderedMap;

// A cursor is a position in a list. It has key(), value(), advance() and ==. It has retreat() if
// the list links backwards, and entry() if the list stores real pairs.
template <class Cursor, class Key, class Value, bool kConst>
class MapIterator {
  static constexpr bool kBidirectional = requires(Cursor cursor) { cursor.retreat(); };
  static constexpr bool kStoresPairs = requires(Cursor cursor) { cursor.entry(); };

  template <class T>
  using MaybeConst = std::conditional_t<kConst, const T, T>;
  using Proxy = EntryRef<Key, MaybeConst<Value>>;

  struct ProxyPointer {
    Proxy proxy;
    const Proxy* operator->() const noexcept { return &proxy; }
  };

 public:
  using iterator_category = std::conditional_t<kBidirectional, std::bidirectional_iterator_tag,
                                               std::forward_iterator_tag>;
  using difference_type = std::ptrdiff_t;
  using value_type = std::pair<const Key, Value>;
  using reference = std::conditional_t<kStoresPairs, MaybeConst<value_type>&, Proxy>;
  using pointer = std::conditional_t<kStoresPairs, MaybeConst<value_type>*, ProxyPointer>;

  MapIterator() = default;
  template <bool kOtherConst>
    requires(kConst && !kOtherConst)
  MapIterator(const MapIterator<Cursor, Key, Value, kOtherConst>& other) : cursor_(other.cursor_) {}

  reference operator*() const {
    if constexpr (kStoresPairs) {
      return cursor_.entry();
    } else {
      return Proxy(cursor_.key(), cursor_.value());
    }
  }
  pointer operator->() const {
    if constexpr (kStoresPairs) {
      return &**this;
    } else {
      return ProxyPointer{**this};
    }
  }

  MapIterator& operator++() {
    cursor_.advance();
    return *this;
  }
  MapIterator& operator--()
    requires kBidirectional
  {
    cursor_.retreat();
    return *this;
  }
  MapIterator operator++(int) {
    const MapIterator before = *this;
    ++*this;
    return before;
  }
  MapIterator operator--(int)
    requires kBidirectional
  {
    const MapIterator before = *this;
    --*this;
    return before;
  }

  friend bool operator==(const MapIterator&, const MapIterator&) = default;

 private:
  template <class>
  friend class OrderedMap;
  friend class MapIterator<Cursor, Key, Value, !kConst>;

  explicit MapIterator(Cursor cursor) : cursor_(cursor) {}

  Cursor cursor_{};
};

}  // namespace detail
}  // namespace skipbench

// std::ranges asks for a type that both an iterator's reference and its value convert to.
template <class K, class V, class PairKey, class PairValue, template <class> class Q1,
          template <class> class Q2>
struct std::basic_common_reference<skipbench::EntryRef<K, V>, std::pair<PairKey, PairValue>, Q1,
                                   Q2> {
  using type = std::pair<const K&, const V&>;
};
template <class K, class V, class PairKey, class PairValue, template <class> class Q1,
          template <class> class Q2>
struct std::basic_common_reference<std::pair<PairKey, PairValue>, skipbench::EntryRef<K, V>, Q1,
                                   Q2> {
  using type = std::pair<const K&, const V&>;
};

// Lets std::get, std::views::keys and structured bindings treat the proxy as a pair.
template <class K, class V>
struct std::tuple_size<skipbench::EntryRef<K, V>> : std::integral_constant<std::size_t, 2> {};
template <std::size_t kIndex, class K, class V>
struct std::tuple_element<kIndex, skipbench::EntryRef<K, V>>
    : std::tuple_element<kIndex, std::pair<const K&, V&>> {};
