#pragma once

#include <vector>

#include "workloads/workload.h"

namespace skipbench {

// Models of the applications in which skip lists are used.
std::vector<Workload> scenario_workloads();

}  // namespace skipbench
