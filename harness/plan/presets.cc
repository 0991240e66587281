// The presets' cells are chosen for what they teach within a budget: 3 minutes for quick, an hour
// for full, on two slow cores.
#include <array>
#include <initializer_list>
#include <numbers>

#include "harness/plan/presets.h"
#include "harness/support/machine.h"
#include "harness/support/values.h"
#include "workloads/maps/containers.h"

namespace skipbench {
namespace {

std::vector<const Workload*> named(std::initializer_list<std::string_view> names) {
  std::vector<const Workload*> workloads;
  for (const std::string_view name : names) workloads.push_back(&find_workload(name));
  return workloads;
}

std::vector<const Workload*> core() {
  return named({"insert-random", "insert-sorted", "find-hit", "find-miss", "find-zipf",
                "find-dependent", "find-batch", "erase-random", "scan-100", "iterate",
                "iterate-reverse", "churn", "rank", "select"});
}

// These four share one build, so they are the cheapest way to see a structure from all sides.
std::vector<const Workload*> headline() {
  return named({"insert-random", "find-hit", "scan-100", "erase-random"});
}

std::vector<const Workload*> insert_and_find() { return named({"insert-random", "find-hit"}); }

Choices sweep_of_p(std::vector<std::string> structures, std::vector<std::size_t> sizes) {
  return {.structures = std::move(structures),
          .ps = {0.5, 1 / std::numbers::e, 0.25, 0.125, 0.0625},
          .workloads = insert_and_find(),
          .sizes = std::move(sizes),
          .rounds = {6, 6}};
}

Choices sorted_sets(std::initializer_list<std::string_view> names, std::size_t size) {
  return {.structures = {"redis", "blocked-ranked"},
          .ps = {0.25},
          .workloads = named(names),
          .sizes = {size}};
}

// The classic list at its best and the blocked one, on YCSB mixes and the five scenarios.
Choices applications(std::initializer_list<std::string_view> ycsb, std::vector<std::size_t> sizes) {
  Choices choices = {.structures = {"pugh-arena", "blocked"},
                     .ps = {0.25},
                     .workloads = named(ycsb),
                     .sizes = std::move(sizes)};
  for (const Workload& workload : built_in_workloads()) {
    if (workload.kind == "scenario") choices.workloads.push_back(&workload);
  }
  return choices;
}

std::vector<const Workload*> shared() {
  return named({"shared-load", "shared-read", "shared-95-5", "shared-50-50", "shared-churn",
                "shared-scan", "one-writer"});
}

// What any set can do, and scans for those that have an order.
Choices beside_users(std::vector<std::size_t> sizes) {
  return {
      .structures = {"textbook", "pugh", "blocked", "std-map"},
      .workloads = named({"insert-random", "find-hit", "find-miss", "scan-100", "erase-random"}),
      .sizes = std::move(sizes),
      .rounds = {9, 9}};
}

// The classic variants, the finished blocked lists, and the tree that they are set against.
std::vector<std::string> main_lists() {
  return {"pugh", "pugh-arena", "redis", "redis-arena", "blocked", "blocked-ranked", "std-map"};
}

// Those, and the rungs of the ladder between the classic list and the blocked one.
std::vector<std::string> our_lists() {
  std::vector<std::string> lists = main_lists();
  lists.insert(lists.end(), {"pugh-cached", "blocked-plain", "blocked-coin"});
  return lists;
}

Preset quick() {
  const std::vector<std::size_t> sizes = {1'000, 16'000, 256'000};
  return {
      .main = {.workloads = core(), .sizes = sizes},
      .shared = {.workloads = shared(), .sizes = {256'000}},
      .beside_users = beside_users({1'000, 16'000}),
      .whole = {{.workloads = headline(), .sizes = {1'000, 16'000}},
                {.structures = main_lists(), .workloads = core(), .sizes = {16'000}},
                {.structures = our_lists(),
                 .workloads = insert_and_find(),
                 .sizes = {256'000},
                 .rounds = {6, 6}},
                {.structures = {"pugh", "pugh-arena"},
                 .workloads = insert_and_find(),
                 .sizes = {256'000}},
                {.structures = {"redis", "redis-arena"},
                 .workloads = insert_and_find(),
                 .sizes = {256'000},
                 .rounds = {9, 9}},
                sweep_of_p({"pugh-arena"}, sizes),
                sweep_of_p({"pugh-cached"}, {1'000, 16'000}),
                applications({"ycsb-a"}, {100'000}),
                sorted_sets({"zrank", "leaderboard"}, 100'000),
                // One thread's times are far steadier than several's, so `compare` leans on them.
                {.workloads = named({"shared-50-50"}),
                 .sizes = {100'000},
                 .threads = {1},
                 .rounds = {18, 18}},
                {.workloads = named({"shared-50-50"}),
                 .sizes = {100'000},
                 .threads = {threads_up_to_cores().back()},
                 .rounds = {6}}},
      .levels = {.sizes = {1'000, 8'000, 64'000}, .keys_per_row = 400'000}};
}

// Where the differences are large and the rounds are long.
Choices briefly(Choices choices) {
  choices.rounds = {6, 6};
  return choices;
}

Preset full() {
  const std::vector<std::size_t> sizes = {1'000, 32'000, 1'000'000};
  const std::vector<std::size_t> million = {1'000'000};
  const std::vector<std::string> few = {"pugh", "blocked", "std-map"};
  const std::vector<KeySource> other_keys = {
      {KeyType::kUuid}, {KeyType::kShortString}, {KeyType::kLongString}, {KeyType::kUrl}};
  return {
      .main = {.workloads = core(), .sizes = sizes},
      .shared = {.workloads = shared(), .sizes = million},
      .beside_users = beside_users(sizes),
      .whole =
          {{.workloads = headline(), .sizes = {1'000, 32'000}},
           {.structures = our_lists(), .workloads = core(), .sizes = {1'000, 32'000}},
           briefly(
               {.structures = our_lists(), .workloads = headline(), .sizes = {256'000, 1'000'000}}),
           {.structures = {"pugh"}, .workloads = insert_and_find(), .sizes = {256'000, 1'000'000}},
           briefly({.structures = {"blocked", "blocked-ranked", "absl-btree-arena", "judy"},
                    .workloads = core(),
                    .sizes = million}),
           briefly({.structures = few,
                    .ps = {0.25},
                    .workloads = headline(),
                    .sizes = million,
                    .latency = true}),
           briefly({.structures = {"pugh", "blocked"},
                    .workloads = insert_and_find(),
                    .sizes = {4'000'000}}),
           briefly({.structures = {"blocked"}, .workloads = headline(), .sizes = {4'000'000}}),
           sweep_of_p({"pugh-arena"}, sizes),
           sweep_of_p({"pugh-cached"}, {1'000, 32'000}),
           briefly({.structures = few,
                    .ps = {0.25},
                    .workloads = headline(),
                    .keys = other_keys,
                    .sizes = {3'000, 300'000}}),
           briefly({.structures = {"blocked"},
                    .workloads = headline(),
                    .keys = other_keys,
                    .sizes = million}),
           briefly(
               applications({"ycsb-a", "ycsb-b", "ycsb-c", "ycsb-d", "ycsb-e", "ycsb-f"}, million)),
           briefly(sorted_sets(
               {"zadd", "zrank", "zincrby", "leaderboard", "rate-limiter", "delay-queue"},
               1'000'000)),
           briefly({.workloads = named({"shared-load", "shared-read", "shared-95-5", "shared-50-50",
                                        "one-writer"}),
                    .sizes = million}),
           briefly({.workloads = named({"shared-churn", "shared-scan"}), .sizes = {100'000}})},
      .levels = {.sizes = {1'000, 8'000, 64'000, 1'000'000}}};
}

}  // namespace

int Rounds::for_cell(const Cell& cell) const {
  const bool few_lists = cell.p && container_count(cell.conditions.size) < 4;
  return few_lists ? std::max(usual, of_few_lists) : usual;
}

std::vector<unsigned> threads_up_to_cores() {
  const auto cores = static_cast<unsigned>(usable_cores().size());
  std::vector<unsigned> counts;
  for (unsigned count = 1; count < cores; count *= 2) counts.push_back(count);
  counts.push_back(cores);
  return counts;
}

Preset find_preset(std::string_view name) {
  constexpr std::array<std::string_view, 2> kNames = {"quick", "full"};
  return parse_choice(name, kNames, "--preset") == 0 ? quick() : full();
}

const Workload& find_workload(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Workload& workload : built_in_workloads()) names.emplace_back(workload.name);
  return built_in_workloads()[parse_choice(name, names, "--workloads")];
}

}  // namespace skipbench
