#include "harness/commands/compare/compare.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <random>
#include <sstream>

#include <absl/strings/str_cat.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "harness/results/changes.h"
#include "harness/statistics/shift.h"
#include "workloads/input_error.h"

namespace skipbench {
namespace {

// A simulated run on a noisy machine: rounds drift, and a quarter of samples are disturbed.
struct Simulation {
  unsigned seed = 1;
  std::vector<std::string> structures = {"absl-btree", "control", "a", "b", "c", "std-map", "judy"};
  std::map<std::string, double> slowdowns;
  double machine = 1;
  int workloads = 6;
  std::vector<unsigned> sizes = {10, 100, 1000};
  unsigned rounds = 9;
  double noise = 0.02;

  Json results() const {
    std::mt19937 random(seed);
    Json file = {{"context", {{"skipbench_schema", 1}, {"flags", "-O3"}}}};
    for (int workload = 0; workload < workloads; ++workload) {
      file["workloads"].push_back(
          {{"name", absl::StrCat("w", workload)}, {"kind", workload < 2 ? "few" : "many"}});
      for (const unsigned size : sizes) add_case(absl::StrCat("w", workload), size, random, file);
    }
    return file;
  }

  void add_case(const std::string& workload, unsigned size, std::mt19937& random,
                Json& file) const {
    const auto uniform = [&] { return static_cast<double>(random()) / std::mt19937::max(); };
    for (unsigned round = 0; round < rounds; ++round) {
      double ns = size * machine * (1 + 0.3 * uniform());
      for (const std::string& structure : structures) {
        ns *= 1.5;
        const std::string name = absl::StrCat(workload, "/", structure, "/u64/", size);
        const double disturbance = 1 + noise * uniform() * (uniform() < 0.25 ? 12 : 2);
        const double slowdown = slowdowns.contains(structure) ? slowdowns.at(structure) : 1;
        file["benchmarks"].push_back({{"name", name},
                                      {"repetition_index", round},
                                      {"real_time", ns * disturbance * slowdown}});
        if (round > 0) continue;
        file["summary"].push_back({{"name", name},
                                   {"workload", workload},
                                   {"structure", structure},
                                   {"keys", "u64"},
                                   {"size", size},
                                   {"status", "ok"},
                                   {"baseline", "absl-btree"}});
      }
    }
  }
};

class Compare : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directories(folder_); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  int status(const Json& before, const Json& after, const std::string& threshold = "5%") {
    write_results(folder_ / "old.json", before);
    write_results(folder_ / "new.json", after);
    text_.str("");
    return compare_files({folder_ / "old.json", folder_ / "new.json", threshold}, text_, text_);
  }
  bool said(const std::string& words) const { return text_.str().find(words) != std::string::npos; }

 private:
  std::filesystem::path folder_ = absl::StrCat(testing::TempDir(), "/compare-", ::getpid());
  std::ostringstream text_;
};

TEST(Shift, MatchesTheSortedDifferencesAndThePublishedCriticalValue) {
  const std::vector<double> before = {1.1, 7.3, 2.9, 4.2, 0.4, 9.6};
  const std::vector<double> after = {3.05, 8.51, 12.77, 5.62, 6.18, 2.33};
  std::vector<double> differences;
  for (const double b : before) {
    for (const double a : after) differences.push_back(a - b);
  }
  std::ranges::sort(differences);
  const Estimate shift = estimate_shift(before, after, 0.025);
  EXPECT_NEAR(shift.median, (differences[17] + differences[18]) / 2, 1e-12);
  // Tables of the Mann-Whitney test give U = 5 for six against six.
  EXPECT_NEAR(shift.interval.value().low, differences[5], 1e-12);
  EXPECT_NEAR(shift.interval.value().high, differences[30], 1e-12);
  EXPECT_FALSE(estimate_shift({1, 2, 3}, {7, 8, 9}, 0.025).interval);
}

TEST(Changes, RecoversASlowdownOnADriftingMachine) {
  const Changes changes = find_changes(
      Simulation{.noise = 0}.results(),
      Simulation{.seed = 2, .slowdowns = {{"c", 1.2}}, .machine = 0.7, .noise = 0}.results());
  ASSERT_EQ(changes.structures.size(), 6);
  for (const StructureChange& one : changes.structures) {
    EXPECT_EQ(one.cells, 18);
    EXPECT_NEAR(one.change.median, one.structure == "c" ? 0.2 : 0, 1e-6) << one.structure;
  }
  EXPECT_NEAR(changes.drift.value(), -0.3, 0.05);
}

TEST_F(Compare, PassesNoiseAndCatchesATenPercentSlowdown) {
  int passes = 0;
  int catches = 0;
  for (unsigned seed = 0; seed < 10; ++seed) {
    const Json before = Simulation{.seed = 100 + seed}.results();
    passes += status(before, Simulation{.seed = seed, .machine = 1.25}.results()) == 0 ? 1 : 0;
    status(before, Simulation{.seed = seed, .slowdowns = {{"b", 1.1}}}.results());
    catches += said("FAIL: more than 5% slower: b.") ? 1 : 0;
  }
  EXPECT_EQ(passes, 10);
  EXPECT_GE(catches, 9);
}

TEST_F(Compare, ToleratesWhatTheThresholdAllows) {
  const Json before = Simulation{}.results();
  const Json after = Simulation{.seed = 2, .slowdowns = {{"a", 1.3}}}.results();
  EXPECT_EQ(status(before, after, "10%"), 1);
  EXPECT_EQ(status(before, after, "40%"), 0);
  for (const char* bad : {"0.5", "-1%", "nan%", "%", ""}) {
    EXPECT_THROW(status(before, after, bad), InputError) << bad;
  }
}

TEST_F(Compare, MeasuresOneStructureInOneCellAgainstTheBaseline) {
  Simulation run{
      .structures = {"absl-btree", "control", "a"}, .workloads = 1, .sizes = {10}, .noise = 0.005};
  const Json before = run.results();
  run.seed = 2;
  run.slowdowns = {{"a", 1.3}};
  EXPECT_EQ(status(before, run.results()), 1);
  run.slowdowns = {{"a", 0.5}};
  EXPECT_EQ(status(before, run.results()), 0) << "a gain must not make the baseline look slower";
}

TEST_F(Compare, FailsOnANewFailedCellButNotOnAMendedOne) {
  const Json good = Simulation{}.results();
  Json broken = good;
  broken["summary"][2].update({{"status", "failed"}, {"reason", "wrong checksum"}});
  EXPECT_EQ(status(good, broken), 1);
  EXPECT_TRUE(said("Failed in NEW (1):\n  w0/a/u64/10: wrong checksum"));
  EXPECT_EQ(status(broken, good), 0);
}

TEST_F(Compare, ListsOneSidedCellsAndWarnsOfOtherFlags) {
  Json after = Simulation{.sizes = {10, 100, 5}}.results();
  after["context"]["flags"] = "-O0";
  EXPECT_EQ(status(Simulation{}.results(), after), 0);
  EXPECT_TRUE(said("Measured only in OLD (42):\n  w0/a/u64/1000\n"));
  EXPECT_TRUE(said("Measured only in NEW (42):\n  w0/a/u64/5\n"));
  EXPECT_TRUE(said("warning: flags differs"));
}

TEST_F(Compare, RefusesToPassWhatItCannotJudge) {
  const Json one_round = Simulation{.sizes = {10}, .rounds = 1}.results();
  EXPECT_THROW(status(one_round, one_round), InputError);
  EXPECT_THROW(status(one_round, Simulation{.sizes = {20}}.results()), InputError);
  Json timeless = Simulation{}.results();
  timeless["benchmarks"][0]["real_time"] = 0;
  EXPECT_THROW(status(timeless, timeless), InputError);
}

TEST_F(Compare, OurStructuresCannotVouchForEachOther) {
  Simulation run{.structures = {"absl-btree", "control", "a", "b", "c"}};
  const Json before = run.results();
  run.seed = 2;
  run.slowdowns = {{"a", 1.15}, {"b", 1.15}, {"c", 1.15}};
  EXPECT_EQ(status(before, run.results()), 1);
  EXPECT_TRUE(said("slower: a, b, c."));
  run.slowdowns = {{"a", 0.5}, {"b", 0.5}};
  EXPECT_EQ(status(before, run.results()), 0);
}

// Other guests take the outer cache for a whole run, which slows only the larger structures.
TEST_F(Compare, PassesAMachineThatSlowsSomeStructuresMoreThanOthers) {
  Simulation run{.structures = {"absl-btree", "control", "a", "b", "judy", "std-map"},
                 .sizes = {1000},
                 .noise = 0.005};
  const Json before = run.results();
  run.seed = 2;
  run.slowdowns = {{"std-map", 1.12}, {"a", 1.08}};
  EXPECT_EQ(status(before, run.results()), 0);
  EXPECT_TRUE(said("unclear"));
  run.slowdowns["b"] = 1.3;
  EXPECT_EQ(status(before, run.results()), 1);
  EXPECT_TRUE(said("slower: b."));
  run.slowdowns = {{"std-map", 1.12}};
  EXPECT_EQ(status(before, run.results()), 1) << "nothing else moved, so it was not the machine";
  EXPECT_TRUE(said("slower: std-map."));
}

TEST_F(Compare, PassesAStructureThatFeelsABusyMachineAtEverySize) {
  Simulation run{.sizes = {10, 20, 30, 40, 50, 60, 70, 80, 90}, .noise = 0.005};
  const Json before = run.results();
  run.seed = 2;
  run.machine = 1.3;
  run.slowdowns = {{"judy", 1.08}, {"a", 1.1}};
  EXPECT_EQ(status(before, run.results()), 0);
  run.slowdowns = {{"a", 1.1}};
  EXPECT_EQ(status(before, run.results()), 1) << "the machine slowed all the others alike";
}

TEST_F(Compare, ABaselineOfOursIsNoWitness) {
  Json ours = Simulation{.structures = {"a", "control", "b"}}.results();
  for (Json& row : ours["summary"]) row["baseline"] = "a";
  EXPECT_THROW(status(ours, ours), InputError);
}

TEST_F(Compare, FailsOnOneKindOfWorkloadOrOneCell) {
  const auto slowed = [](const std::vector<std::string>& prefixes, double factor) {
    Json file = Simulation{.seed = 2}.results();
    for (Json& sample : file["benchmarks"]) {
      const auto names_it = [&](auto& prefix) {
        return sample["name"].get<std::string>().starts_with(prefix);
      };
      if (std::ranges::any_of(prefixes, names_it))
        sample["real_time"] = factor * sample["real_time"].get<double>();
    }
    return file;
  };
  EXPECT_EQ(status(Simulation{}.results(), slowed({"w3/a/u64/1000"}, 1.5)), 1);
  EXPECT_TRUE(said("slower: w3/a/u64/1000."));
  EXPECT_EQ(status(Simulation{}.results(), slowed({"w0/b/", "w1/b/"}, 1.25), "9%"), 1);
  EXPECT_TRUE(said("slower: b (few workloads)."));
}

TEST_F(Compare, FailsOnCellsThatHaveOnlyTheBaselineBesideThem) {
  const auto with_narrow_cells = [](unsigned seed, double slowdown) {
    Json file = Simulation{.seed = seed}.results();
    const Simulation narrow{.structures = {"absl-btree", "control", "a"},
                            .slowdowns = {{"a", slowdown}}};
    std::mt19937 random(seed);
    narrow.add_case("narrow", 7, random, file);
    return file;
  };
  EXPECT_EQ(status(with_narrow_cells(1, 1), with_narrow_cells(2, 1)), 0);
  EXPECT_EQ(status(with_narrow_cells(1, 1), with_narrow_cells(2, 1.5)), 1);
}

TEST_F(Compare, RefusesARunThatWasCutOffOrReadOtherFiles) {
  Json whole = Simulation{}.results();
  Json other = whole;
  other["context"]["complete"] = false;
  EXPECT_THROW(status(whole, other), InputError);
  EXPECT_THROW(status(other, whole), InputError);

  whole["context"]["settings"]["options"]["keys-file"] = "keys.txt";
  for (const char* id : {"plan_id", "input_id"}) {
    whole["context"][id] = "1";
    other = whole;
    EXPECT_EQ(status(whole, other), 0);
    other["context"][id] = "2";
    EXPECT_THROW(status(whole, other), InputError);
  }
}

}  // namespace
}  // namespace skipbench
