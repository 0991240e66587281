#include <string>
#include <type_traits>

#include <absl/container/btree_map.h>
#include <absl/types/compare.h>

#include "harness/replay/arena_allocator.h"
#include "harness/replay/register_map.h"

namespace skipbench {
namespace {

// With std::less, btree_map compares strings three ways and stops at a match. It must do the same
// while it is counted.
struct CountingThreeWay {
  absl::weak_ordering operator()(const std::string& left, const std::string& right) const {
    Comparisons::note(left, right);
    const int order = left.compare(right);
    if (order == 0) return absl::weak_ordering::equivalent;
    return order < 0 ? absl::weak_ordering::less : absl::weak_ordering::greater;
  }
};

template <class Less>
using Order =
    std::conditional_t<std::is_same_v<Less, CountingLess<std::string>>, CountingThreeWay, Less>;

template <class Key, class Value, class Less>
using Map = absl::btree_map<Key, Value, Order<Less>>;

template <class Key, class Value, class Less>
using ArenaMap =
    OnArena<absl::btree_map<Key, Value, Order<Less>, ArenaAllocator<std::pair<const Key, Value>>>>;

const RegisterMap<Map> kSubject({.name = "absl-btree",
                                 .description = "absl::btree_map, a B-tree with 256-byte nodes",
                                 .slowness = 1});
const RegisterMap<ArenaMap> kOnArena({.name = "absl-btree-arena",
                                      .description = "absl::btree_map on the skip lists' arena",
                                      .slowness = 1});

}  // namespace
}  // namespace skipbench
