// Facts about the machine that a run is on.
#pragma once

#include <cstddef>
#include <string>

namespace skipbench {

// What this process could still take: the least of the free memory, its control group's limit and
// its own limits.
std::size_t available_bytes();

std::string cpu_model();
// The kernel's mode for transparent huge pages: "always", "madvise", "never" or "unknown".
std::string huge_page_mode();

}  // namespace skipbench
