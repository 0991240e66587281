#pragma once

#include <string>
#include <vector>

#include "workloads/workload.h"
#include "workloads/ycsb/settings.h"

namespace skipbench {

// YCSB's load phase as the setup, and its run phase as the measured stream.
Workload ycsb_workload(const std::string& name, std::string description,
                       const YcsbSettings& settings);

// YCSB's standard workloads, A to F.
std::vector<Workload> ycsb_workloads();

}  // namespace skipbench
