#include "workloads/maps/containers.h"

#include <algorithm>
#include <numeric>

namespace skipbench {

std::size_t container_count(std::size_t size) { return (kLeastEntries + size - 1) / size; }

std::size_t query_count(std::size_t size) {
  return size <= 32'000 || size > 500'000 ? 100'000 : 50'000;
}

std::size_t queried_containers(std::size_t size) {
  constexpr std::size_t kFewest = 4;
  return std::min(container_count(size), std::max(kFewest, query_count(size) / (25 * size)));
}

Extent some_queries(std::size_t size) { return {container_count(size) * size, query_count(size)}; }

ContainerKeys keys_of(const Inputs& inputs, std::size_t container, std::size_t absent_wanted) {
  const std::uint64_t seed = derive_seed(inputs.seed, container);
  if (!inputs.holds_out) return {inputs.keys.draw(inputs.size + absent_wanted, seed), inputs.size};
  return {inputs.keys.draw(inputs.size, seed),
          inputs.size - std::max<std::size_t>(1, inputs.size / 10)};
}

std::vector<std::size_t> ascending_order(const KeyList& keys, std::size_t count) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  if (keys.is_text()) {
    std::ranges::sort(order, {}, [&](std::size_t i) { return keys.text(i); });
  } else {
    std::ranges::sort(order, {}, [&](std::size_t i) { return keys.numbers[i]; });
  }
  return order;
}

}  // namespace skipbench
