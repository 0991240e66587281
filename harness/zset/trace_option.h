#pragma once

#include "harness/plan/settings.h"

namespace skipbench {

// Reads --trace and gives it a grid of its own, which replaces the preset's workloads but not those
// that the user named. Throws InputError.
void add_trace(const PlanOptions& options, Settings& settings);

}  // namespace skipbench
