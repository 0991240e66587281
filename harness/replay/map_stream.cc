#include "harness/replay/map_stream.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>

#include <skipbench/memory.h>

#include "harness/replay/subject.h"

namespace skipbench {
namespace {

template <class Key>
auto key_at(const KeyView& keys, std::size_t index) {
  if constexpr (std::is_same_v<Key, std::string>) {
    return keys.text(index);
  } else if constexpr (std::is_same_v<Key, Uuid>) {
    Uuid uuid{};  // An operation that takes no key has an empty one.
    std::ranges::copy(keys.text(index).substr(0, uuid.size()), uuid.begin());
    return uuid;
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

void read_each_line(std::span<const std::byte> bytes) {
  for (std::size_t i = 0; i < bytes.size(); i += kCacheLine) {
    [[maybe_unused]] const std::byte byte = static_cast<const volatile std::byte&>(bytes[i]);
  }
}

void count_alike(std::span<MapStep> steps) {
  for (std::size_t i = steps.size(); i > 1; --i) {
    MapStep& step = steps[i - 2];
    const MapStep& next = steps[i - 1];
    if (step.kind == next.kind && step.container == next.container) {
      step.alike = std::min<int>(next.alike + 1, std::numeric_limits<std::uint16_t>::max());
    }
  }
}

// Appends each `stride`-th operation from the `first`, taken in `order` if that is not empty.
template <class Key>
void copy_steps(const StreamView& stream, const std::vector<std::uint32_t>& order,
                std::size_t first, std::size_t stride, MapStream<Key>& copy) {
  copy.steps.reserve(stream.ops.size() / stride + 1);
  copy.keys.reserve(stream.ops.size() / stride + 1);
  std::uint32_t container = 0;
  std::size_t to_skip = first;
  for (std::size_t position = 0; position < stream.ops.size(); ++position) {
    const std::size_t index = order.empty() ? position : order[position];
    const auto [kind, argument] = stream.ops[index];
    if (static_cast<MapOp>(kind) == MapOp::kUse) {
      container = argument;
    } else if (to_skip-- == 0) {
      copy.steps.push_back({container, static_cast<MapOp>(kind), /*alike=*/1, argument});
      copy.keys.emplace_back(key_at<Key>(stream.keys, index));
      to_skip = stride - 1;
    }
  }
  count_alike(copy.steps);
}

}  // namespace

template <class Key>
MapStream<Key>::MapStream(const StreamView& stream, bool sort_inserts) {
  std::vector<std::uint32_t> order;
  if (sort_inserts) order = order_with_sorted_inserts<Key>(stream);
  copy_steps(stream, order, 0, 1, *this);
}

template <class Key>
MapStream<Key>::MapStream(const StreamView& stream, std::size_t thread, std::size_t threads) {
  copy_steps(stream, {}, thread, threads, *this);
}

template <class Key>
std::array<std::pair<std::size_t, std::size_t>, 2> MapStream<Key>::warm_up_for(
    std::size_t position, std::size_t turn, std::size_t most) const {
  if (position >= steps.size()) return {};
  // The other processes have pushed the turn's steps and keys out of the caches too.
  const std::size_t length = std::min(turn, steps.size() - position);
  read_each_line(std::as_bytes(std::span(steps).subspan(position, length)));
  read_each_line(std::as_bytes(std::span(keys).subspan(position, length)));

  const auto same_container = [&](std::size_t other) {
    return steps[other].container == steps[position].container;
  };
  // A container's steps lie together, so its far ends need not be sought step by step.
  const std::size_t hop = std::max<std::size_t>(1, turn / 16);
  std::size_t first = position;
  std::size_t last = position;
  for (const std::size_t distance : {hop, std::size_t{1}}) {
    while (first >= distance && same_container(first - distance)) first -= distance;
    while (last + distance < steps.size() && same_container(last + distance)) last += distance;
  }
  std::size_t end = last + 1;
  if (end - first <= turn) std::tie(first, end) = std::pair(0, steps.size());

  const std::size_t before = std::min(most, position - first);
  const std::size_t after = std::min(most - before, end - std::min(end, position + turn));
  return {{{end - after, end}, {position - before, position}}};
}

template struct MapStream<std::uint64_t>;
template struct MapStream<std::string>;
template struct MapStream<Uuid>;

}  // namespace skipbench
