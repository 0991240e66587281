// How the map workloads spread a stream over containers, and which keys a container holds.
#pragma once

#include <cstddef>
#include <vector>

#include "workloads/workload.h"

namespace skipbench {

// How many containers of this size a setup fills.
std::size_t container_count(std::size_t size);

// Enough lookups for a sample of some milliseconds. A turn warms up on the others, so it takes more
// to bring a whole small map into the inner caches, or a large one's upper levels.
std::size_t query_count(std::size_t size);

// How many containers share those lookups, one after another. A small map gets 25 an entry, so
// that it is measured while it is in the cache. Two skip lists of one size differ in cost, so a
// few are used even where that leaves each of them less.
std::size_t queried_containers(std::size_t size);

// Of a stream of `query_count` operations after a setup.
Extent some_queries(std::size_t size);

// One container's keys: `present` of them are inserted, and the rest are absent.
struct ContainerKeys {
  KeyList list;
  std::size_t present;

  std::size_t any_present(Random& random) const { return random.below(present); }
  std::size_t any_absent(Random& random) const {
    return present + random.below(list.size() - present);
  }
};

// Keys that are held out take the place of the `absent_wanted`, and may be fewer.
ContainerKeys keys_of(const Inputs& inputs, std::size_t container, std::size_t absent_wanted = 0);

// The indices of the first `count` keys, smallest key first.
std::vector<std::size_t> ascending_order(const KeyList& keys, std::size_t count);

}  // namespace skipbench
