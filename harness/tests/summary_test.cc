#include "harness/results/summary.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "harness/plan/cell.h"

namespace skipbench {
namespace {

// The machine's speed changes tenfold between rounds, for every structure alike.
constexpr std::array<double, 6> kDrift = {1, 10, 3, 7, 2, 5};

class Summary : public testing::Test {
 protected:
  void add(const std::string& workload, const std::string& structure, std::optional<double> p,
           std::array<double, 6> costs) {
    const std::string name = workload + "/" + structure_label(structure, p);
    results_["summary"].push_back({{"name", name},
                                   {"workload", workload},
                                   {"structure", structure},
                                   {"p", p ? Json(*p) : Json()},
                                   {"keys", "u64"},
                                   {"size", 10},
                                   {"status", "ok"},
                                   {"baseline", "absl-btree"}});
    for (std::size_t round = 0; round < costs.size(); ++round) {
      results_["benchmarks"].push_back({{"name", name},
                                        {"repetition_index", round},
                                        {"real_time", costs[round] * kDrift[round]}});
    }
  }
  Json row(const char* section, const Json& fields) {
    summarise(results_);
    for (const Json& candidate : results_[section]) {
      Json merged = candidate;
      merged.update(fields);
      if (merged == candidate) return candidate;
    }
    return "no such row";
  }

  void SetUp() override {
    for (const char* workload : {"a", "b"}) add(workload, "absl-btree", {}, {8, 8, 8, 8, 8, 8});
    add("a", "control", {}, {10, 8, 8, 8, 8, 5});
    add("a", "pugh", 0.25, {4, 4, 4, 4, 5, 2});
    add("a", "pugh", 0.5, {5, 5, 5, 5, 4, 4});
    add("a", "pugh", 0.125, {6, 6, 6, 6, 6, 6});
    add("a", "pugh-arena", 0.125, {6, 6, 6, 6, 6, 6});
    add("b", "pugh", 0.125, {32, 32, 32, 32, 32, 32});
    add("b", "pugh-arena", 0.125, {8, 8, 8, 8, 8, 8});
  }

  Json results_ = {
      {"workloads", {{{"name", "a"}, {"kind", "lookup"}}, {{"name", "b"}, {"kind", "scan"}}}}};
};

TEST_F(Summary, PairingCancelsDrift) {
  const Json cell = row("summary", {{"name", "a/pugh:p=0.25"}});
  EXPECT_EQ(cell["speedup"], 2);
  EXPECT_EQ(cell["speedup_low"], 1.6);
  EXPECT_EQ(cell["speedup_high"], 4);
}

TEST_F(Summary, NamesNoWinnerInsideTheInterval) {
  EXPECT_EQ(row("summary", {{"name", "a/pugh:p=0.25"}})["fastest"], true);
  EXPECT_EQ(row("summary", {{"name", "a/pugh:p=0.5"}})["fastest"], true);
  EXPECT_EQ(row("summary", {{"name", "a/pugh:p=0.125"}})["fastest"], false);
  const Json best = row("best_p", {{"structure", "pugh"}});
  EXPECT_EQ(best["best"], 0.25);
  EXPECT_EQ(best["tied"], Json::array({0.5}));
  EXPECT_EQ(row("rankings", {{"kind", "lookup"}, {"structure", "absl-btree"}})["fastest"], false);
}

TEST_F(Summary, RanksAKindOnceForEachOfItsBaselines) {
  results_["workloads"].push_back({{"name", "c"}, {"kind", "scan"}});
  const std::size_t first = results_["summary"].size();
  add("c", "pbds-tree", {}, {9, 9, 9, 9, 9, 9});
  add("c", "pugh-arena", 0.125, {18, 18, 18, 18, 18, 18});
  for (const std::size_t cell : {first, first + 1})
    results_["summary"][cell]["baseline"] = "pbds-tree";

  EXPECT_EQ(row("rankings", {{"structure", "pbds-tree"}})["fastest"], true);
  EXPECT_EQ(row("rankings", {{"structure", "pugh-arena"}, {"baseline", "pbds-tree"}})["speedup"],
            0.5);
  EXPECT_EQ(row("rankings", {{"structure", "pugh-arena"}, {"kind", "scan"}})["speedup"], 1);
}

TEST_F(Summary, PoolsContrastsByGeometricMean) {
  EXPECT_EQ(row("contrasts", {{"kind", "arena"}, {"workload", "b"}})["speedup"], 4);
  EXPECT_EQ(row("contrasts", {{"kind", "arena"}, {"pooled", true}, {"size", nullptr}})["speedup"],
            2);
}

TEST_F(Summary, AFailedBaselineLeavesNoSpeedup) {
  results_["summary"][0]["status"] = "failed";
  EXPECT_TRUE(row("summary", {{"name", "a/absl-btree"}})["ns_per_op"].is_null());
  EXPECT_TRUE(row("summary", {{"name", "a/pugh:p=0.25"}})["speedup"].is_null());
}

TEST_F(Summary, NoiseComesFromTheControl) {
  summarise(results_);
  EXPECT_EQ(
      results_["noise"],
      (Json{{"cells", 1}, {"covering_one", 1}, {"median_distance", 0}, {"median_width", 0.8}}));
}

}  // namespace
}  // namespace skipbench
