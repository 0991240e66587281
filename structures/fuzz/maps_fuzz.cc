// A libFuzzer target. The first two bytes choose a map and its p; the rest are operations, which
// run beside std::map.
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include <skipbench/blocked_skip_list.h>
#include <skipbench/skip_list.h>

#include "../tests/model_check.h"

namespace skipbench {
namespace {

template <class... Maps>
void check_one_of(std::span<const std::uint8_t> bytes) {
  const std::size_t chosen = bytes[0] % sizeof...(Maps);
  const double p = (bytes[1] + 1) / 257.0;
  std::size_t index = 0;
  ((index++ == chosen ? tests::check_against_model(Maps(p, bytes[0]), bytes.subspan(2)) : void()),
   ...);
}

// On the heap, AddressSanitizer sees the bounds and lifetime of each node.
template <class Key, class Value, ListOptions kOptions>
using OnHeap = BasicSkipList<Key, Value, std::less<>, kOptions, Heap>;

// Small blocks reach several levels with few keys. Blocks of 16 still fill whole vectors.
template <class Key, class Value, Promotion kPromotion, bool kSpans, int kCapacity>
using SmallBlocks = BasicBlockedSkipList<Key, Value, std::less<>,
                                         BlockOptions{.promotion = kPromotion,
                                                      .spans = kSpans,
                                                      .leaf_capacity = kCapacity,
                                                      .index_capacity = kCapacity}>;

}  // namespace
}  // namespace skipbench

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace skipbench;
  using std::string;
  if (size < 2) return 0;
  check_one_of<SkipList<std::int64_t, string>, OnHeap<std::uint64_t, int, kSpanLinks>,
               OnHeap<string, int, ListOptions{.cached_keys = true, .max_height = 4}>,
               BlockedSkipList<std::uint64_t, int>, RankedBlockedSkipList<string, int>,
               SmallBlocks<std::int64_t, string, Promotion::kOnSplit, true, 16>,
               SmallBlocks<string, int, Promotion::kOnSplit, false, 4>,
               SmallBlocks<int, string, Promotion::kByCoin, false, 4>>({data, size});
  return 0;
}
