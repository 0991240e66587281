// The example to copy when adding a structure: see docs/adding-a-structure.md.
#include <algorithm>
#include <utility>
#include <vector>

#include "harness/replay/register_map.h"

namespace {

// begin(), end(), size() and erase(iterator) come from the vector.
template <class Key, class Value, class Less>
struct SortedVector : std::vector<std::pair<Key, Value>> {
  using std::vector<std::pair<Key, Value>>::erase;

  auto lower_bound(const Key& key) {
    return std::ranges::lower_bound(*this, key, Less(), &std::pair<Key, Value>::first);
  }
  auto find(const Key& key) {
    const auto at = lower_bound(key);
    return at == this->end() || Less()(key, at->first) ? this->end() : at;
  }
  auto try_emplace(const Key& key, const Value& value) {
    const auto at = lower_bound(key);
    const bool is_new = at == this->end() || Less()(key, at->first);
    return std::pair(is_new ? this->emplace(at, key, value) : at, is_new);
  }
  bool erase(const Key& key) {
    const auto at = find(key);
    return at != this->end() && (erase(at), true);
  }
};

const skipbench::RegisterMap<SortedVector> kSubject({.name = "sorted-vector",
                                                     .description = "A sorted std::vector",
                                                     .linear_updates = true});

}  // namespace
