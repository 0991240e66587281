// The samples of a results file, arranged for paired comparison.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/results/results_file.h"
#include "harness/statistics/median.h"

namespace skipbench {

// A cell that was measured.
struct Series {
  std::string structure;
  std::optional<double> p;
  std::vector<double> ns;  // By round.
  std::size_t row;         // In `summary`.
};

// A case is a cell less its structure: its series saw the same operations in each round.
struct Case {
  std::string workload;
  std::string keys;
  std::size_t size;
  bool plain;  // The default key pattern, skew and value size.
  std::string baseline;
  std::size_t planned = 0;               // Cells, measured or not.
  std::map<std::string, Series> series;  // By label, such as "pugh:p=0.25".

  const Series* find(const std::string& label) const;
};

// In the order of `summary`.
std::vector<Case> collect_cases(const Json& results);

// How many times faster `to` is than `from`: the median, over rounds, of the ratio of their times
// in one round. Over several cases, a round's ratio is the geometric mean of theirs; that keeps the
// rounds independent, although workloads share processes. Nothing unless every case has both.
// With kOwnBaseline as `from`, each case uses its baseline.
inline const std::string kOwnBaseline;
std::optional<Estimate> paired_speedup(std::span<const Case* const> cases, const std::string& from,
                                       const std::string& to);

// Whether `label` could be as fast as `fastest`: the interval between them covers 1, or there is
// none.
bool ties_with(std::span<const Case* const> cases, const std::string& fastest,
               const std::string& label);

// Writes an estimate into the three named fields of `row`, null where there is nothing.
void put_estimate(const std::optional<Estimate>& estimate, Json& row, const char* median,
                  const char* low, const char* high);

}  // namespace skipbench
