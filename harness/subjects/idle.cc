// A map that does nothing, whose time is the replay loop's own cost.
#include <cstddef>
#include <utility>

#include <benchmark/benchmark.h>

#include "harness/replay/register_map.h"

namespace skipbench {
namespace {

template <class Key, class Value, class Less>
  requires NativeOrder<Less, Key>
class Idle {
 public:
  using Entry = std::pair<Key, Value>;

  std::size_t size() const { return 0; }
  Entry* begin() { return &entry_; }
  Entry* end() { return &entry_ + 1; }
  // The compiler may not drop the work of fetching a key, nor know the answer.
  Entry* find(const Key& key) {
    std::pair<const Key*, Entry*> opaque(&key, begin());
    benchmark::DoNotOptimize(opaque.first);
    benchmark::DoNotOptimize(opaque.second);
    return opaque.second;
  }
  Entry* lower_bound(const Key& key) { return find(key); }
  std::pair<Entry*, bool> try_emplace(const Key& key, const Value& /*value*/) {
    return {find(key), true};
  }
  std::size_t erase(const Key& key) { return find(key) != end(); }
  void erase(Entry* /*position*/) {}
  std::size_t rank(const Key& key) { return find(key) - begin(); }
  Entry* select(std::size_t /*index*/) { return find(entry_.first); }

 private:
  Entry entry_{};
};

const RegisterMap<Idle> kSubject({.name = std::string(kIdleSubject), .slowness = 0});

}  // namespace
}  // namespace skipbench
