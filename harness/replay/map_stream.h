// A stream of map operations in the form that the timed loop reads: real keys, in order.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "workloads/maps/operations.h"
#include "workloads/stream.h"

namespace skipbench {

// Each operation names its container, so kUse is gone.
struct MapStep {
  std::uint32_t container;
  MapOp kind;
  std::uint16_t alike;  // So many steps from this one, at least, have its kind and container.
  std::uint32_t argument;
};

// How a timed loop holds the key that it is working on. Given a reference into the stream,
// absl::btree_map reads a number again at every comparison, which costs it a tenth of its speed.
template <class Key>
using HeldKey = std::conditional_t<std::is_integral_v<Key>, const Key, const Key&>;

// Key is std::uint64_t, std::string or Uuid.
template <class Key>
struct MapStream {
  // With `sort_inserts`, neighbouring inserts into one container are put in ascending order.
  MapStream(const StreamView& stream, bool sort_inserts);
  // One thread's operations, of a stream that is dealt out to all in rotation.
  MapStream(const StreamView& stream, std::size_t thread, std::size_t threads);

  // Up to `most` steps that make a fair warm-up for the `turn` steps from `position`, as two ranges
  // of positions. They are the ones just before, going round to the end where those run out; and
  // they stay on the turn's container if it has steps to spare. None is the turn's own, whose
  // branches the processor would learn.
  std::array<std::pair<std::size_t, std::size_t>, 2> warm_up_for(std::size_t position,
                                                                 std::size_t turn,
                                                                 std::size_t most) const;

  std::vector<MapStep> steps;
  std::vector<Key> keys;
};

}  // namespace skipbench
