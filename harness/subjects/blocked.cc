#include <skipbench/blocked_skip_list.h>

#include "harness/replay/register_map.h"

namespace skipbench {
namespace {

template <class Key, class Value, class Less>
  requires NativeOrder<Less, Key>
using ByCoin = BasicBlockedSkipList<Key, Value, Less, kPromoteByCoin>;

template <class Key, class Value, class Less>
  requires NativeOrder<Less, Key>
using OnSplit = BlockedSkipList<Key, Value, Less>;

template <class Key, class Value, class Less>
  requires NativeOrder<Less, Key>
using WithSpans = RankedBlockedSkipList<Key, Value, Less>;

const RegisterMap<ByCoin> kByCoin(
    {.name = "blocked-coin",
     .description = "Many keys a node; a fair coin decides whether a new block is promoted",
     .slowness = 1});
const RegisterMap<OnSplit> kOnSplit({.name = "blocked",
                                     .description = "Many keys a node; every new block is promoted",
                                     .slowness = 0.4});
const RegisterMap<WithSpans> kWithSpans({.name = "blocked-ranked",
                                         .description = "blocked, with spans for rank and select",
                                         .slowness = 0.5});

}  // namespace
}  // namespace skipbench
