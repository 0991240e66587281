#pragma once

#include <vector>

#include "workloads/workload.h"

namespace skipbench {

// The workloads that each measure one kind of operation, on any keys.
std::vector<Workload> core_workloads();

}  // namespace skipbench
