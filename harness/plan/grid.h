// A grid is a cross product of choices, and a preset is a list of grids.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/levels/study.h"
#include "harness/replay/subject.h"
#include "workloads/keys/key_source.h"
#include "workloads/workload.h"

namespace skipbench {

struct Grid {
  std::vector<std::string> structures{};  // Empty: all of each workload's family.
  std::vector<double> ps = {0.25, 0.5};
  std::vector<const Workload*> workloads{};
  std::vector<KeySource> keys{};  // Empty: each workload's default.
  std::vector<KeyPattern> patterns = {KeyPattern::kUniform};
  std::vector<std::size_t> sizes{};
  bool sizes_are_users = false;  // They then replace a workload's own size too.
  std::vector<std::optional<double>> skews = {std::nullopt};
  std::vector<std::size_t> value_bytes = {kNarrowValue};
  bool latency = false;
};

struct Preset {
  Grid main;                // What runs when options name some of its axes.
  std::vector<Grid> whole;  // What runs when they name none.
  int (*rounds)(std::size_t size);
  Study levels;
};

// Throws InputError for an unknown name.
Preset find_preset(std::string_view name);
const Workload& find_workload(std::string_view name);

}  // namespace skipbench
