// What changed between two runs, once the machine's drift is taken out.
//
// A machine that is slow for a while slows every structure that takes turns then. So each sample is
// judged against the "witnesses" in its round: the structures whose code is not ours, such as the
// usual baselines. Our own cannot vouch for each other, since one change may have slowed them all.
// docs/compare.md has the method in full.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/results/results_file.h"
#include "harness/statistics/median.h"

namespace skipbench {

inline constexpr double kUsualThreshold = 0.05;

// Every change is a fraction of the old time: 0.2 is 20% slower. A verdict is "slower", "faster",
// "unclear", "ok", "not judged" or, for a cell with no witness, "uncorrected".
struct CellChange {
  std::string name;
  double old_ns;
  double new_ns;
  Estimate change;
  std::string verdict;
};

struct StructureChange {
  std::string structure;
  std::size_t cells;
  Estimate change;
  std::string verdict;
  std::string part{};  // Which of its cells, such as "ycsb workloads"; empty for all.
};

struct Changes {
  std::vector<CellChange> cells;            // Those measured in both runs.
  std::vector<StructureChange> structures;  // Those with witnessed cells; never the control.
  std::vector<StructureChange> parts;       // Of those structures, by kind of workload and by size.
  std::set<std::string> witnesses;
  std::optional<double> drift;  // What the correction took out, typically.
};

// Throws InputError if a run is incomplete or has an impossible time, or if the two read different
// files. Requires: read_results() accepted both.
Changes find_changes(const Json& old_results, const Json& new_results,
                     double threshold = kUsualThreshold);

}  // namespace skipbench
