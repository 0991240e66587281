#include "harness/replay/map_stream.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <type_traits>

namespace skipbench {
namespace {

template <class Key>
auto key_at(const KeyView& keys, std::size_t index) {
  if constexpr (std::is_same_v<Key, std::string>) {
    return keys.text(index);
  } else {
    return keys.numbers[index];
  }
}

template <class Key>
std::vector<std::uint32_t> order_with_sorted_inserts(const StreamView& stream) {
  std::vector<std::uint32_t> order(stream.ops.size());
  std::iota(order.begin(), order.end(), 0);
  const auto is_insert = [&](std::size_t index) {
    return static_cast<MapOp>(stream.ops[index].kind) == MapOp::kInsert;
  };
  for (auto end = order.begin(); end != order.end();) {
    const auto begin = std::find_if(end, order.end(), is_insert);
    end = std::find_if_not(begin, order.end(), is_insert);
    std::ranges::sort(begin, end, {}, [&](std::size_t i) { return key_at<Key>(stream.keys, i); });
  }
  return order;
}

}  // namespace

template <class Key>
MapStream<Key>::MapStream(const StreamView& stream, bool sort_inserts) {
  std::vector<std::uint32_t> order;
  if (sort_inserts) order = order_with_sorted_inserts<Key>(stream);
  steps.reserve(stream.ops.size());
  keys.reserve(stream.ops.size());
  std::uint32_t container = 0;
  for (std::size_t position = 0; position < stream.ops.size(); ++position) {
    const std::size_t index = sort_inserts ? order[position] : position;
    const auto [kind, argument] = stream.ops[index];
    if (static_cast<MapOp>(kind) == MapOp::kUse) {
      container = argument;
      continue;
    }
    steps.push_back({container, static_cast<MapOp>(kind), argument});
    keys.emplace_back(key_at<Key>(stream.keys, index));
  }
}

template struct MapStream<std::uint64_t>;
template struct MapStream<std::string>;

}  // namespace skipbench
