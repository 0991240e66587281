#include <skipbench/skip_list.h>

#include "harness/replay/register_map.h"

namespace skipbench {
namespace {

template <class Key, class Value, class Less>
using List = BasicSkipList<Key, Value, Less, kCachedKeyLinks, Arena>;

const RegisterMap<List> kSubject(
    {.name = "pugh-cached",
     .description = "pugh-arena, and each link holds its successor's key",
     .takes_p = true,
     .slowness = 2});

}  // namespace
}  // namespace skipbench
