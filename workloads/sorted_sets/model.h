#pragma once

#include <cstdint>
#include <memory>

#include "workloads/stream.h"

namespace skipbench {

// The reference model for streams of SetOp. It shares no code with the sorted set.
std::unique_ptr<Model> make_sorted_set_model();

struct ReadCount {
  std::uint64_t reads = 0;
  std::uint64_t misses = 0;  // Reads of an empty set, or of a member that is not there.
};

// Replays `stream` on empty sets.
ReadCount count_reads(const Stream& stream);

}  // namespace skipbench
