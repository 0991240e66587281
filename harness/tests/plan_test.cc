#include "harness/plan/plan.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <numbers>
#include <set>

#include <gtest/gtest.h>
#include <skipbench/sorted_set.h>

#include "harness/plan/estimate.h"
#include "harness/plan/heats.h"
#include "harness/support/values.h"
#include "workloads/input_error.h"

namespace skipbench {
namespace {

using Names = std::multiset<std::string>;

Names cells_of(const PlanOptions& options) {
  Names names;
  const Settings settings = resolve(options);
  for (const Race& race : make_plan(settings).races) {
    for (const Cell& cell : race.cells)
      names.insert(cell.name() + (cell.unsupported.empty() ? "" : " (unsupported)"));
  }
  return names;
}

TEST(Values, ReadsCountsAndProbabilitiesAsPeopleTypeThem) {
  EXPECT_EQ(parse_sizes({"1M", " 64K", "1.1k", "1e3", "1000"}),
            (std::vector<std::size_t>{1'000, 1'100, 64'000, 1'000'000}));
  EXPECT_EQ(parse_count("18446744073709551615", "--seed"), UINT64_MAX);
  EXPECT_EQ(parse_probabilities({"1/2", ".25", "1/e", "0.5"}),
            (std::vector{0.5, 0.25, 1 / std::numbers::e}));
  for (const char* bad : {"0", "-1", "1.5", "k", "", "1kk", "2G", "nan", "inf"})
    EXPECT_THROW(parse_sizes({bad}), InputError) << bad;
  for (const char* bad : {"0", "1", "1/0", "2/1", "nan", "", "1/2/3", "half"})
    EXPECT_THROW(parse_probabilities({bad}), InputError) << bad;
}

TEST(Plan, NamedAxesReplaceThePresetAndTheBaselineIsAdded) {
  EXPECT_EQ(cells_of({.structures = {"pugh"},
                      .p = {"1/2"},
                      .workloads = {"find-hit", "rank"},
                      .sizes = {"1k"}}),
            (Names{"find-hit/pugh:p=0.5/u64/1000", "find-hit/absl-btree/u64/1000",
                   "find-hit/control/u64/1000", "rank/pugh:p=0.5/u64/1000 (unsupported)",
                   "rank/pbds-tree/u64/1000", "rank/control/u64/1000"}));
}

TEST(Plan, AnAxisThatAWorkloadIgnoresAddsNoCells) {
  const Names names = cells_of({.structures = {"absl-btree"},
                                .workloads = {"find-hit", "find-zipf"},
                                .sizes = {"10"},
                                .skews = {"0.5", "2"}});
  EXPECT_EQ(names.size(), 6);
  EXPECT_EQ(names.count("find-hit/control/u64/10"), 1);
  EXPECT_EQ(names.count("find-zipf/control/u64/10/skew=0.5"), 1);
}

TEST(Plan, SortedVectorSitsOutOnlyLargeMutatingWorkloads) {
  const Names names = cells_of(
      {.structures = {"sorted-vector"}, .workloads = {"churn", "find-hit"}, .sizes = {"1k", "1M"}});
  EXPECT_EQ(names.count("churn/sorted-vector/u64/1000"), 1);
  EXPECT_EQ(names.count("find-hit/sorted-vector/u64/1000000"), 1);
  EXPECT_EQ(names.count("churn/sorted-vector/u64/1000000 (unsupported)"), 1);
}

TEST(Plan, ThreadsApplyToTheSharedWorkloadsAndYcsb) {
  EXPECT_EQ(
      cells_of({.structures = {"single-writer"},
                .workloads = {"shared-churn", "one-writer", "ycsb-c"},
                .keys = {"u64"},
                .sizes = {"1k"},
                .threads = {"1"}}),
      (Names{"shared-churn/single-writer/u64/1000/threads=1 (unsupported)",
             "shared-churn/mutex-btree/u64/1000/threads=1",
             "shared-churn/control/u64/1000/threads=1",
             "one-writer/single-writer/u64/1000/threads=2",
             "one-writer/mutex-btree/u64/1000/threads=2", "one-writer/control/u64/1000/threads=2",
             "ycsb-c/single-writer/u64/1000/threads=1", "ycsb-c/mutex-btree/u64/1000/threads=1",
             "ycsb-c/control/u64/1000/threads=1"}));
  EXPECT_THROW(cells_of({.workloads = {"find-hit"}, .threads = {"2"}}), InputError);
}

TEST(Plan, ClassicListsGetMoreRoundsWhereARoundHoldsFewOfThem) {
  const Settings settings = resolve({.structures = {"pugh", "std-map"},
                                     .p = {"1/2"},
                                     .workloads = {"find-hit"},
                                     .sizes = {"1k", "1M"}});
  std::vector<int> rounds;  // Of pugh, std-map, the baseline and the control.
  for (const Race& race : make_plan(settings).races) {
    for (const Cell& cell : race.cells) rounds.push_back(cell.rounds);
  }
  EXPECT_EQ(rounds, (std::vector{9, 9, 9, 9, 12, 9, 12, 12}));
}

// At p = 0.999 a search of 1,000 keys walks about 500 nodes, where it takes 20 steps at p = 1/2.
TEST(Estimates, AllowForAListThatIsSearchedFromEndToEnd) {
  const auto seconds_at = [](const char* p) {
    const Settings settings =
        resolve({.structures = {"pugh"}, .p = {p}, .workloads = {"find-hit"}, .sizes = {"1k"}});
    const Race race = make_plan(settings).races.front();
    return estimate_seconds(*std::ranges::find(race.cells, "pugh", &Cell::structure));
  };
  EXPECT_NEAR(seconds_at("0.999") / seconds_at("0.5"), 25, 12);
}

TEST(Estimates, ChargeATraceForEachOfItsSets) {
  constexpr int kMembers = 20'000;
  const auto bytes_in = [](int sets) {
    const std::string file = testing::TempDir() + "estimated-trace.txt";
    std::ofstream trace(file);
    for (int i = 0; i < kMembers; ++i) trace << "ZADD set" << i % sets << " 1 m" << i << '\n';
    trace.close();
    const Settings settings = resolve({.trace = file});
    std::filesystem::remove(file);
    return estimate_process_bytes(make_plan(settings).races.front());
  };
  EXPECT_GT(bytes_in(kMembers) - bytes_in(1), kMembers * sizeof(SortedSet));
}

TEST(Heats, HoldWhatFitsAndEachHasTheBaseline) {
  const Settings settings = resolve({.workloads = {"find-hit"}, .sizes = {"1M"}});
  const Race race = make_plan(settings).races.front();
  const auto structures = race.by_structure([](const Cell& /*cell*/) { return true; });
  for (const std::size_t fit : {0, 2, 5, 100}) {
    std::multiset<std::string> others;
    const auto heats = form_heats(race, structures,
                                  (static_cast<double>(fit) + 0.5) * estimate_process_bytes(race));
    for (const auto& heat : heats) {
      EXPECT_LE(heat.size(), std::max<std::size_t>(fit, 2));
      EXPECT_EQ(heat.front().front()->structure, "absl-btree");
      for (const auto& cells : std::span(heat).subspan(1)) others.insert(cells.front()->label());
    }
    EXPECT_EQ(std::set(others.begin(), others.end()).size(), structures.size() - 1);
    EXPECT_EQ(others.size(), structures.size() - 1);
    EXPECT_EQ(heats.size() == 1, fit == 100);
  }
}

TEST(Plan, ShardsCoverThePlanOnceAndKeepRivalsTogether) {
  const Names whole = cells_of({.preset = "full"});
  EXPECT_EQ(std::set(whole.begin(), whole.end()).size(), whole.size());
  Names together;
  for (const char* shard : {"1/3", "2/3", "3/3"}) {
    const Names part = cells_of({.preset = "full", .shard = shard});
    EXPECT_FALSE(part.empty());
    EXPECT_EQ(part.count("find-hit/pugh:p=0.5/u64/1000"),
              part.count("find-hit/absl-btree/u64/1000"));
    together.insert(part.begin(), part.end());
  }
  EXPECT_EQ(together, whole);
}

}  // namespace
}  // namespace skipbench
