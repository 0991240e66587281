#include <skipbench/skip_list.h>

#include "harness/replay/register_map.h"

namespace skipbench {
namespace {

template <class Key, class Value, class Less>
using List = BasicSkipList<Key, Value, Less, kPlainLinks, Heap>;

const RegisterMap<List> kSubject({.name = "pugh",
                                  .description = "Pugh's skip list, one heap allocation a node",
                                  .takes_p = true,
                                  .slowness = 2.5});

}  // namespace
}  // namespace skipbench
