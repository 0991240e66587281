#include <skipbench/skip_list.h>

#include "harness/replay/register_map.h"

namespace skipbench {
namespace {

template <class Key, class Value, class Less>
using List = BasicSkipList<Key, Value, Less, kSpanLinks, Heap>;

const RegisterMap<List> kSubject(
    {.name = "redis",
     .description = "Redis's skip list: spans, a backward link and a tail",
     .takes_p = true,
     .slowness = 2.8});

}  // namespace
}  // namespace skipbench
