// The four public maps, for typed tests that choose their own key, value and comparator.
#pragma once

#include <functional>

#include <gtest/gtest.h>
#include <skipbench/blocked_skip_list.h>
#include <skipbench/skip_list.h>

namespace skipbench::tests {

template <template <class, class, class> class Template>
struct MapKind {
  template <class Key, class Value, class Compare>
  using Map = Template<Key, Value, Compare>;
};
struct Plain : MapKind<SkipList> {};
struct Ranked : MapKind<RankedSkipList> {};
struct Blocked : MapKind<BlockedSkipList> {};
struct RankedBlocked : MapKind<RankedBlockedSkipList> {};

template <class... More>
using MapKindsAnd = testing::Types<Plain, Ranked, Blocked, RankedBlocked, More...>;
using MapKinds = MapKindsAnd<>;

template <class Kind, class Key = int, class Value = int, class Compare = std::less<Key>>
using MapOf = typename Kind::template Map<Key, Value, Compare>;

}  // namespace skipbench::tests
