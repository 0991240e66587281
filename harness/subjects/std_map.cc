#include <map>

#include "harness/replay/arena_allocator.h"
#include "harness/replay/register_map.h"

namespace skipbench {
namespace {

template <class Key, class Value, class Less>
using Map = std::map<Key, Value, Less>;

template <class Key, class Value, class Less>
using ArenaMap = OnArena<std::map<Key, Value, Less, ArenaAllocator<std::pair<const Key, Value>>>>;

const RegisterMap<Map> kSubject({.name = "std-map", .description = "std::map, a red-black tree"});
const RegisterMap<ArenaMap> kOnArena({.name = "std-map-arena",
                                      .description = "std::map on the skip lists' arena"});

}  // namespace
}  // namespace skipbench
