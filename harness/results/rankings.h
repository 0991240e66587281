// Who is fastest, with ties called ties.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/results/cases.h"

namespace skipbench {

// The label of the eligible series with the least median time; empty if there is none.
std::string quickest(const Case& one, const std::function<bool(const Series&)>& eligible);

// The `rankings` section: for each kind of workload, key type and baseline, every structure's
// speed-up over the same cases, fastest first.
Json rank_structures(const std::vector<Case>& cases, const Json& workloads);

// The `best_p` section.
Json find_best_p(const std::vector<Case>& cases);

}  // namespace skipbench
