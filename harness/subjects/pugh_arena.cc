#include <skipbench/skip_list.h>

#include "harness/replay/register_map.h"

namespace skipbench {
namespace {

template <class Key, class Value, class Less>
using List = BasicSkipList<Key, Value, Less, kPlainLinks, Arena>;

const RegisterMap<List> kSubject({.name = "pugh-arena",
                                  .description = "Pugh's skip list, with its nodes in an arena",
                                  .takes_p = true,
                                  .slowness = 2.2});

}  // namespace
}  // namespace skipbench
