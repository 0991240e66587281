// The interface that every map under test shares: a small part of std::map's. The other concepts
// are optional.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>

namespace skipbench {

template <class Map, class Key, class Value>
concept OrderedMap = requires(Map map, const Key key, Value value) {
  { map.size() } -> std::convertible_to<std::size_t>;
  { map.try_emplace(key, value).second } -> std::convertible_to<bool>;
  { map.try_emplace(key, value).first->second } -> std::same_as<Value&>;
  { map.erase(key) } -> std::convertible_to<std::size_t>;
  { map.find(key) == map.end() } -> std::convertible_to<bool>;
  { map.lower_bound(key)->first } -> std::convertible_to<const Key&>;
  map.erase(map.begin());
  requires requires(decltype(map.begin()) position) { ++position; };
};

// Needed by the workloads that ask for it.
template <class Map>
concept Reversible = requires(Map map, decltype(map.end()) position) { --position; };

template <class Map, class Key>
concept Ranked = requires(Map map, const Key key, std::size_t index) {
  { map.rank(key) } -> std::convertible_to<std::size_t>;
  { map.select(index) == map.end() } -> std::convertible_to<bool>;
};

// Used where present; other maps do the same work with iterators or a loop.
template <class Map, class Key>
concept FindsFloor = requires(Map map, const Key key) { map.floor(key) == map.end(); };

struct AnyVisitor {
  void operator()(const auto&... /*arguments*/) const {}
};

template <class Map, class Key>
concept Scans = requires(Map map, const Key key) { map.scan(key, std::size_t{}, AnyVisitor{}); };

template <class Map, class Key>
concept FindsBatches =
    requires(Map map, std::span<const Key> keys) { map.find_batch(keys, AnyVisitor{}); };

}  // namespace skipbench
