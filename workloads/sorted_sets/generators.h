#pragma once

#include <vector>

#include "workloads/workload.h"

namespace skipbench {

// zadd, zincrby, zrank, leaderboard, rate-limiter and delay-queue. Every member has 16 bytes.
std::vector<Workload> sorted_set_workloads();

// `workload`, marked as one for sorted sets, which bring their own members.
Workload on_sorted_sets(Workload workload);

}  // namespace skipbench
