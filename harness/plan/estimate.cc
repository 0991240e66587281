#include "harness/plan/estimate.h"

#include <algorithm>
#include <cmath>

#include <skipbench/sorted_set/packed_set.h>

#include "workloads/shared/generators.h"

namespace skipbench {
namespace {

// ---- Time ----

constexpr double kProcessSeconds = 0.004;
constexpr double kWarmUpFactor = 2;

// A lookup in absl-btree on a recent server: comparisons, then cache misses as the map grows.
double lookup_seconds(const Conditions& conditions) {
  const auto size = static_cast<double>(conditions.size);
  const double ns = 7 + 3 * std::log2(size) + 30 * std::log2(1 + size / 150'000);
  return 1e-9 * ns * (conditions.keys.is_text() ? 2.5 : 1);
}

double build_seconds(const Workload& workload, const Conditions& conditions) {
  return static_cast<double>(workload.extent(conditions.size).entries) * lookup_seconds(conditions);
}

// The steps of a search against those at p = 1/2: without bound towards 0 and 1. A list that has
// hardly any levels is searched from end to end, and so is the top level of one whose levels run
// out. Its nodes are then tall, and fall out of the cache sooner.
double slowness(const Cell& cell) {
  if (!cell.p) return cell.subject->slowness;
  constexpr double kLevels = 32;
  const double p = *cell.p;
  const auto size = static_cast<double>(cell.conditions.size) + 1;
  const double steps = std::min({size / 2, std::log(size) / (p * -std::log(p)), kLevels / p});
  const double top_level = size * std::pow(p, kLevels - 1) / 2;
  const double tall_node_cost = size < 4'000 ? 0.6 : 2;
  return cell.subject->slowness *
         std::max(1.0, (steps + tall_node_cost * top_level) / (2 * std::log2(size)));
}

double operations_of(const Workload& workload, const Conditions& conditions) {
  const bool lengthens = workload.family == Family::kShared && !workload.setup.name.empty();
  return static_cast<double>(workload.extent(conditions.size).operations *
                             (lengthens ? lengthening_for(conditions.threads) : 1));
}

double total_operations(const Race& race) {
  double operations = 0;
  for (const Workload* workload : race.workloads) {
    operations += operations_of(*workload, race.conditions);
  }
  return operations;
}

// ---- Memory ----

double most_entries(const Race& race) {
  std::size_t entries = 0;
  for (const Workload* workload : race.workloads) {
    entries = std::max(entries, workload->extent(race.conditions.size).entries);
  }
  return static_cast<double>(entries);
}

double containers(const Race& race) {
  const std::size_t stated = race.workloads.front()->extent(race.conditions.size).containers;
  return stated > 0 ? static_cast<double>(stated)
                    : most_entries(race) / static_cast<double>(race.conditions.size);
}

// A classic list's head is the largest. A sorted set has no index until it has several members.
double container_bytes(const Race& race) {
  constexpr double kHead = 700;
  constexpr double kPackedSet = 80;
  constexpr double kMostPacked = sorted_set::PackedSet::kMostMembers;
  if (race.workloads.front()->family != Family::kSortedSet) return kHead;
  const double indexed = std::min(1.0, (most_entries(race) / containers(race) - 1) / kMostPacked);
  return kPackedSet + kHead * std::max(0.0, indexed);
}

double spelled_key_bytes(const Race& race) {
  return static_cast<double>(race.conditions.keys.mean_key_bytes());
}

double held_key_bytes(const Race& race) {
  const double spelled = spelled_key_bytes(race);
  if (race.conditions.types().key != KeyClass::kText) return spelled;
  return 32 + (spelled > 15 ? spelled + 16 : 0);
}

// The streams in their file, and beside them the model that answered them.
double run_bytes(const Race& race) {
  constexpr double kProgram = 30e6;
  constexpr double kModelContainer = 200;
  const double operations = most_entries(race) + total_operations(race);
  return kProgram + 2 * operations * (16 + spelled_key_bytes(race)) +
         containers(race) * kModelContainer;
}

}  // namespace

double estimate_seconds(const Cell& cell) {
  return operations_of(*cell.workload, cell.conditions) * lookup_seconds(cell.conditions) *
         slowness(cell) * kWarmUpFactor;
}

double estimate_seconds(const CellsOfStructure& cells) {
  double seconds = kProcessSeconds;
  for (const Cell* cell : cells) seconds += estimate_seconds(*cell);
  const Cell& first = *cells.front();
  const bool measures_build = first.workload->setup.name.empty();
  if (!measures_build)
    seconds += build_seconds(*first.workload, first.conditions) * slowness(first);
  return seconds;
}

double estimate_seconds(const Race& race, int rounds) {
  rounds = std::min(rounds, race.rounds());
  double seconds = rounds * (build_seconds(*race.workloads.front(), race.conditions) +
                             total_operations(race) * lookup_seconds(race.conditions));
  for (const CellsOfStructure& cells : race.by_structure([](const Cell& /*c*/) { return true; })) {
    const int its_rounds = (*std::ranges::max_element(cells, {}, &Cell::rounds))->rounds;
    const double untimed = std::ranges::any_of(cells, &Cell::latency) ? 1.5 : 0.5;
    seconds += (std::min(rounds, its_rounds) + untimed) * estimate_seconds(cells);
  }
  return seconds;
}

double estimate_process_bytes(const Race& race) {
  constexpr double kProgram = 4e6;
  constexpr double kLinksAndSlack = 64;
  double links = kLinksAndSlack;
  for (const Cell& cell : race.cells)
    links = std::max(links, 16 * std::min(32.0, 1 / (1 - cell.p.value_or(0))));
  const double key = held_key_bytes(race);
  return kProgram + (most_entries(race) + total_operations(race)) * (12 + key) +
         containers(race) * container_bytes(race) +
         most_entries(race) * (links + key + static_cast<double>(race.conditions.value_bytes));
}

double estimate_counting_bytes(const Race& race) {
  constexpr double kTallyPerAllocation = 60;
  return estimate_process_bytes(race) +
         kTallyPerAllocation * (most_entries(race) + containers(race));
}

double estimate_least_bytes(const Race& race) {
  return run_bytes(race) +
         std::max(2 * estimate_process_bytes(race), estimate_counting_bytes(race));
}

double estimate_most_bytes(const Race& race) {
  const std::size_t structures = race.by_structure([](const Cell& /*c*/) { return true; }).size();
  return std::max(estimate_least_bytes(race),
                  run_bytes(race) + static_cast<double>(structures) * estimate_process_bytes(race));
}

}  // namespace skipbench
