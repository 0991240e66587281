#pragma once

#include <string>
#include <vector>

#include "workloads/ycsb/settings.h"

namespace skipbench {

struct YcsbFile {
  YcsbSettings settings;
  // The settings used, the defaults taken and the names ignored. The values of ignored properties,
  // which include passwords and paths, are left out, so these may go into a results file.
  std::vector<std::string> notes;
};

// Reads an unedited YCSB workload file. Without `use_counts`, its record and operation counts are
// set aside for the run's own. Throws InputError, naming the line, for a value that is not valid.
YcsbFile read_ycsb_file(const std::string& path, bool use_counts = true);

}  // namespace skipbench
