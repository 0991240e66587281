#include "harness/plan/estimate.h"

#include <algorithm>
#include <cmath>

namespace skipbench {
namespace {

constexpr double kProcessSeconds = 0.004;

// A lookup in absl-btree on a recent server: comparisons, then cache misses as the map grows.
double lookup_seconds(const Conditions& conditions) {
  const auto size = static_cast<double>(conditions.size);
  const double ns = 7 + 4.5 * std::log2(size) + 45 * std::log2(1 + size / 150'000);
  return 1e-9 * ns * (conditions.keys.is_text() ? 2.5 : 1);
}

double build_seconds(const Group& group) {
  const Workload& first = *group.chain.front();
  return static_cast<double>(first.extent(group.conditions.size).entries) *
         lookup_seconds(group.conditions);
}

// Pugh's normalised search time: 1 at p = 1/2 and 1/4, and without bound towards 0 and 1. A list
// whose levels run out, or that has hardly any, is searched from end to end.
double slowness(const Contender& contender, const Conditions& conditions) {
  if (!contender.p) return contender.subject->slowness;
  const double p = *contender.p;
  const auto size = static_cast<double>(conditions.size) + 1;
  const double steps = std::min(size / 2, std::log(size) / (p * -std::log(p)));
  const double top_level = size * std::pow(p, 31) / 2;
  return contender.subject->slowness *
         std::max(1.0, (std::min(steps, 32 / p) + top_level) / (2 * std::log2(size)));
}

double total_operations(const Group& group) {
  double operations = 0;
  for (const Workload* workload : group.chain) {
    operations += static_cast<double>(workload->extent(group.conditions.size).operations);
  }
  return operations;
}

}  // namespace

double estimate_seconds(const Cell& cell) {
  return static_cast<double>(cell.workload->extent(cell.conditions.size).operations) *
         lookup_seconds(cell.conditions) * slowness(cell.contender, cell.conditions);
}

double estimate_seconds(const Group& group, const Job& job) {
  double seconds = kProcessSeconds;
  for (const std::size_t cell : job.cells) seconds += estimate_seconds(group.cells[cell]);
  const bool measures_build = group.cells[job.cells.front()].workload->setup.name.empty();
  if (!measures_build) seconds += build_seconds(group) * slowness(job.contender, group.conditions);
  return seconds;
}

double estimate_seconds(const Group& group) {
  const double streams =
      build_seconds(group) + total_operations(group) * lookup_seconds(group.conditions);
  double round = 0;
  for (const Job& job : group.jobs()) round += estimate_seconds(group, job);
  const bool latency = std::ranges::any_of(group.cells, &Cell::latency);
  return group.rounds * (streams + round) + round * (latency ? 2 : 0.7);
}

double estimate_bytes(const Group& group) {
  const Conditions& conditions = group.conditions;
  double entries = 0;
  for (const Workload* workload : group.chain) {
    entries = std::max(entries, static_cast<double>(workload->extent(conditions.size).entries));
  }
  const double operations = entries + total_operations(group);
  const auto spelled = static_cast<double>(conditions.keys.mean_key_bytes());
  const double key = conditions.keys.is_text() ? 32 + (spelled > 15 ? spelled + 16 : 0) : 8;

  constexpr double kProgram = 30e6;
  constexpr double kEmptyContainer = 1'400;
  constexpr double kLinksAndTally = 130;
  const double containers = entries / static_cast<double>(conditions.size);
  const double shared_streams = operations * (16 + spelled);
  const double process =
      operations * (12 + key) + containers * kEmptyContainer +
      entries * (kLinksAndTally + 2 * key + static_cast<double>(conditions.value_bytes));
  return kProgram + 2 * shared_streams + process;
}

}  // namespace skipbench
