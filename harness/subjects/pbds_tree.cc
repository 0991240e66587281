#include <cstddef>
#include <ext/pb_ds/assoc_container.hpp>
#include <ext/pb_ds/tree_policy.hpp>

#include "harness/replay/register_map.h"

namespace skipbench {
namespace {

template <class Key, class Value, class Less>
struct Tree : __gnu_pbds::tree<Key, Value, Less, __gnu_pbds::rb_tree_tag,
                               __gnu_pbds::tree_order_statistics_node_update> {
  auto try_emplace(const Key& key, const Value& value) { return this->insert({key, value}); }
  std::size_t rank(const Key& key) const { return this->order_of_key(key); }
  auto select(std::size_t index) { return this->find_by_order(index); }
};

const RegisterMap<Tree> kSubject({.name = "pbds-tree",
                                  .description = "libstdc++'s order-statistics red-black tree",
                                  .slowness = 2.5});

}  // namespace
}  // namespace skipbench
