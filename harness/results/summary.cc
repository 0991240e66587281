#include "harness/results/summary.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <nlohmann/json.hpp>

#include "harness/plan/cell.h"
#include "harness/results/cases.h"
#include "harness/results/contrasts.h"
#include "harness/results/rankings.h"
#include "harness/results/rows.h"

namespace skipbench {
namespace {

void summarise_memory(Json& results) {
  struct Measures {
    std::vector<double> bytes, faults;
  };
  std::map<std::string, Measures> measures_of;
  for (const Json& sample : results["benchmarks"]) {
    Measures& measures = measures_of[sample["name"]];
    if (sample.value("bytes_per_key", Json()).is_number())
      measures.bytes.push_back(sample["bytes_per_key"]);
    measures.faults.push_back(sample.value("page_faults", 0.0) /
                              std::max(1.0, sample.value("iterations", 1.0)));
  }
  for (Json& row : results["summary"]) {
    const Measures& measures = measures_of[row["name"]];
    row["bytes_per_key"] = measures.bytes.empty() ? Json() : rounded(median(measures.bytes));
    if (!measures.faults.empty()) row["page_faults_per_op"] = rounded(median(measures.faults));
  }
}

void summarise_times(const std::vector<Case>& cases, Json& summary) {
  for (Json& row : summary) {
    row["ns_per_op"] = nullptr;
    put_estimate(std::nullopt, row, "speedup", "speedup_low", "speedup_high");
  }
  for (const Case& one : cases) {
    const std::array only = {&one};
    const std::string fastest =
        quickest(one, [](const Series& s) { return s.structure != kControl; });
    for (const auto& [label, series] : one.series) {
      Json& row = summary[series.row];
      row["rounds"] = series.ns.size();
      put_estimate(estimate_median(series.ns), row, "ns_per_op", "ns_low", "ns_high");
      put_estimate(paired_speedup(only, kOwnBaseline, label), row, "speedup", "speedup_low",
                   "speedup_high");
      row["fastest"] = series.structure != kControl && ties_with(only, fastest, label);
    }
  }
}

Json measure_noise(const Json& summary) {
  std::vector<double> distances;
  std::vector<double> widths;
  double covering = 0;
  for (const Json& row : summary) {
    if (row["structure"] != kControl || row["speedup"].is_null()) continue;
    distances.push_back(std::abs(row["speedup"].get<double>() - 1));
    if (row["speedup_low"].is_null()) continue;
    const Interval interval{row["speedup_low"], row["speedup_high"]};
    widths.push_back(interval.high - interval.low);
    covering += interval.covers(1) ? 1 : 0;
  }
  return {{"cells", distances.size()},
          {"covering_one",
           widths.empty() ? Json() : rounded(covering / static_cast<double>(widths.size()))},
          {"median_distance", distances.empty() ? Json() : rounded(median(distances))},
          {"median_width", widths.empty() ? Json() : rounded(median(widths))}};
}

}  // namespace

void summarise(Json& results) {
  const std::vector<Case> cases = collect_cases(results);
  summarise_times(cases, results["summary"]);
  summarise_memory(results);
  results["contrasts"] = find_contrasts(cases);
  results["rankings"] = rank_structures(cases, results.value("workloads", Json::array()));
  results["best_p"] = find_best_p(cases);
  results["noise"] = measure_noise(results["summary"]);
}

}  // namespace skipbench
