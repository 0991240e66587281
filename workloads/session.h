// A session is what one fresh process does to one structure: a build, then the workloads that can
// share it.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "workloads/stream.h"
#include "workloads/workload.h"

namespace skipbench {

// Workloads in the order in which one process can run them: perhaps the one that measures the
// build, then read-only ones, then at most one that changes the structure.
using Chain = std::vector<const Workload*>;

// Divides `workloads` into few chains.
std::vector<Chain> chain_workloads(std::span<const Workload* const> workloads,
                                   const KeySource& keys);

// Whether `workload` has to leave a tenth of these keys out of the container.
bool holds_out_keys(const Workload& workload, const KeySource& keys);

struct Step {
  const Workload* workload;  // Null for a build that is not measured.
  Stream stream;
  Outcome expected;
};

// Makes a chain's streams and has the reference model answer them. A workload's stream and outcome
// are the same in whichever chain it stands.
std::vector<Step> make_session(const Chain& chain, Inputs inputs);

}  // namespace skipbench
