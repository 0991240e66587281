#include "harness/results/cases.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <absl/container/flat_hash_map.h>
#include <nlohmann/json.hpp>

#include "harness/plan/cell.h"
#include "harness/results/rows.h"

namespace skipbench {

const Series* Case::find(const std::string& label) const {
  const auto found = series.find(label);
  return found == series.end() ? nullptr : &found->second;
}

std::vector<Case> collect_cases(const Json& results) {
  absl::flat_hash_map<std::string, std::map<std::size_t, double>> rounds_of;
  for (const Json& sample : results["benchmarks"]) {
    rounds_of[sample["name"].get<std::string>()][sample["repetition_index"]] = sample["real_time"];
  }
  std::vector<Case> cases;
  absl::flat_hash_map<std::string, std::size_t> positions;
  for (std::size_t index = 0; index < results["summary"].size(); ++index) {
    const Json& row = results["summary"][index];
    const Json variant = {row.value("pattern", Json()), row.value("skew", Json()),
                          row.value("value_bytes", Json())};
    const auto [position, is_new] = positions.emplace(
        Json{row["workload"], row["keys"], row["size"], variant}.dump(), cases.size());
    if (is_new) {
      cases.push_back({row["workload"], row["keys"], row["size"],
                       variant == Json{nullptr, nullptr, nullptr}, row.value("baseline", "")});
    }
    Case& home = cases[position->second];
    ++home.planned;

    Series series{.structure = row["structure"], .row = index};
    if (row.value("p", Json()).is_number()) series.p = row["p"].get<double>();
    for (const auto& [round, ns] : rounds_of[row["name"].get<std::string>()])
      series.ns.push_back(ns);
    if (row["status"] == "ok" && !series.ns.empty()) {
      home.series.emplace(structure_label(series.structure, series.p), series);
    }
  }
  return cases;
}

std::optional<Estimate> paired_speedup(std::span<const Case* const> cases, const std::string& from,
                                       const std::string& to) {
  std::vector<double> log_ratios;
  for (const Case* one : cases) {
    const Series* slow = one->find(from.empty() ? one->baseline : from);
    const Series* fast = one->find(to);
    if (slow == nullptr || fast == nullptr) return std::nullopt;
    const std::size_t rounds = std::min(slow->ns.size(), fast->ns.size());
    if (log_ratios.empty() || rounds < log_ratios.size()) log_ratios.resize(rounds);
    for (std::size_t round = 0; round < log_ratios.size(); ++round) {
      log_ratios[round] += std::log(slow->ns[round] / fast->ns[round]);
    }
  }
  if (log_ratios.empty()) return std::nullopt;
  for (double& ratio : log_ratios) ratio = std::exp(ratio / static_cast<double>(cases.size()));
  return estimate_median(log_ratios);
}

bool ties_with(std::span<const Case* const> cases, const std::string& fastest,
               const std::string& label) {
  const std::optional<Estimate> speedup = paired_speedup(cases, fastest, label);
  return speedup && (!speedup->interval || speedup->interval->high >= 1);
}

void put_estimate(const std::optional<Estimate>& estimate, Json& row, const char* median,
                  const char* low, const char* high) {
  row[median] = row[low] = row[high] = nullptr;
  if (!estimate) return;
  row[median] = rounded(estimate->median);
  if (!estimate->interval) return;
  row[low] = rounded(estimate->interval->low);
  row[high] = rounded(estimate->interval->high);
}

}  // namespace skipbench
