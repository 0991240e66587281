// A stream of map operations in the form that the timed loop reads: real keys, in order.
#pragma once

#include <cstdint>
#include <vector>

#include "workloads/maps/operations.h"
#include "workloads/stream.h"

namespace skipbench {

// Each operation names its container, so kUse is gone.
struct MapStep {
  std::uint32_t container;
  MapOp kind;
  std::uint32_t argument;
};

// Key is std::uint64_t or std::string.
template <class Key>
struct MapStream {
  // With `sort_inserts`, neighbouring inserts into one container are put in ascending order.
  MapStream(const StreamView& stream, bool sort_inserts);

  std::vector<MapStep> steps;
  std::vector<Key> keys;
};

}  // namespace skipbench
