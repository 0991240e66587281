#include <skipbench/skip_list.h>

#include "harness/replay/register_map.h"

namespace skipbench {
namespace {

template <class Key, class Value, class Less>
using List = BasicSkipList<Key, Value, Less, kSpanLinks, Arena>;

const RegisterMap<List> kSubject({.name = "redis-arena",
                                  .description = "Redis's skip list, with its nodes in an arena",
                                  .takes_p = true,
                                  .slowness = 2.5});

}  // namespace
}  // namespace skipbench
