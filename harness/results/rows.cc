#include "harness/results/rows.h"

#include <algorithm>
#include <cmath>

#include <absl/strings/str_format.h>
#include <nlohmann/json.hpp>

namespace skipbench {
namespace {

Json identify(const Cell& cell) {
  const Conditions& conditions = cell.conditions;
  Json row = {{"name", cell.name()},
              {"workload", cell.workload->name},
              {"structure", cell.contender.structure},
              {"p", cell.contender.p ? Json(*cell.contender.p) : Json()},
              {"keys", conditions.keys.name()},
              {"size", conditions.size}};
  if (conditions.keys.pattern != KeyPattern::kUniform) {
    row["pattern"] = kKeyPatternNames[static_cast<std::size_t>(conditions.keys.pattern)];
  }
  if (conditions.skew) row["skew"] = *conditions.skew;
  if (conditions.value_bytes != kNarrowValue) row["value_bytes"] = conditions.value_bytes;
  return row;
}

Json sample_row(const Cell& cell, const std::vector<Sample>& samples, std::size_t round) {
  const auto& [operations, reply] = samples[round];
  Json row = identify(cell);
  row.update({{"run_name", cell.name()},
              {"run_type", "iteration"},
              {"repetitions", samples.size()},
              {"repetition_index", round},
              {"threads", 1},
              {"iterations", operations},
              {"real_time", rounded(reply.real_ns)},
              {"cpu_time", rounded(reply.cpu_ns)},
              {"time_unit", "ns"},
              {"checksum", absl::StrFormat("%016x", reply.outcome.checksum)},
              {"page_faults", reply.page_faults},
              {"bytes_per_key", rounded(reply.bytes_per_key)}});
  return row;
}

Json summary_row(const Cell& cell, const CellResult& result) {
  Json row = identify(cell);
  row["baseline"] = cell.baseline;
  if (!cell.unsupported.empty() || !result.failure.empty()) {
    row["status"] = result.failure.empty() ? "unsupported" : "failed";
    row["reason"] = cell.unsupported + result.failure;
    return row;
  }
  row.update({{"status", "ok"},
              {"loop_ns_per_op", rounded(result.loop_ns)},
              {"requested_bytes_per_key", rounded(result.counts->bytes_per_key)},
              {"comparisons_per_op", rounded(result.counts->comparisons)}});
  if (result.counts->lines) row["lines_per_op"] = rounded(result.counts->lines);
  if (const std::optional<Latency>& latency = result.latency) {
    row["latency"] = {{"p50", latency->p50},
                      {"p99", latency->p99},
                      {"p999", latency->p999},
                      {"max", latency->max},
                      {"clock_ns", latency->clock_ns}};
  }
  return row;
}

void add_once(Json& list, const Json& entry) {
  const auto same_name = [&](const Json& other) { return other["name"] == entry["name"]; };
  if (std::none_of(list.begin(), list.end(), same_name)) list.push_back(entry);
}

}  // namespace

Json rounded(std::optional<double> value) {
  if (!value) return nullptr;
  if (*value == 0) return 0.0;
  const double scale = std::pow(10.0, 4 - std::floor(std::log10(std::abs(*value))));
  return scale < 1 ? std::round(*value) : std::round(*value * scale) / scale;
}

void add_group(const Group& group, const std::vector<CellResult>& cells, Json& results) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    results["summary"].push_back(summary_row(group.cells[i], cells[i]));
    if (!cells[i].failure.empty()) continue;
    for (std::size_t round = 0; round < cells[i].samples.size(); ++round) {
      results["benchmarks"].push_back(sample_row(group.cells[i], cells[i].samples, round));
    }
  }
}

void describe_plan(const Plan& plan, Json& results) {
  Json& structures = results["structures"] = Json::array();
  Json& workloads = results["workloads"] = Json::array();
  for (const Group& group : plan.groups) {
    for (const Workload* workload : group.chain) {
      add_once(workloads, {{"name", workload->name},
                           {"description", workload->description},
                           {"kind", workload->kind}});
    }
    for (const Cell& cell : group.cells) {
      const auto& [name, subject, p] = cell.contender;
      if (subject == nullptr) continue;
      add_once(structures, {{"name", name},
                            {"description", name == kControl ? std::string(kControlDescription)
                                                             : subject->description}});
    }
  }
}

}  // namespace skipbench
