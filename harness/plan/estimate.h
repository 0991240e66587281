// Rough costs, known before anything runs. They depend on the plan alone, so every machine divides
// a plan into the same shards. They never enter a result.
#pragma once

#include "harness/plan/plan.h"

namespace skipbench {

// One sample of the cell, without its setup.
double estimate_seconds(const Cell& cell);
// One process: the build and the job's cells.
double estimate_seconds(const Group& group, const Job& job);
// Every round and pass.
double estimate_seconds(const Group& group);

// The most that the run and its samples hold at once while measuring `group`.
double estimate_bytes(const Group& group);

}  // namespace skipbench
