#include "harness/results/changes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <numeric>
#include <set>
#include <string_view>
#include <tuple>

#include <nlohmann/json.hpp>

#include "harness/plan/cell.h"
#include "harness/results/rivals.h"
#include "harness/statistics/shift.h"
#include "harness/support/values.h"
#include "workloads/input_error.h"

namespace skipbench {
namespace {

// ---- Runs that cannot be compared ----

void check_run(const Json& results, const std::string& which) {
  if (results["context"].value("complete", Json()) == false) {
    throw InputError(which + " was cut off. Finish it with `skipbench run --resume`");
  }
  for (const Json& sample : results["benchmarks"]) {
    if (const double ns = sample["real_time"]; ns > 1e-9 && ns < 1e18) continue;
    throw InputError(which + ": " + sample["name"].dump() + " has an impossible real_time");
  }
}

bool reads_files(const Json& context) {
  return std::ranges::any_of(std::array{"keys-file", "ycsb", "trace"}, [&](const char* option) {
    return !context.value(Json::json_pointer("/settings/options") / option, "").empty();
  });
}

// Results of version 0.1 have no input_id, but their plan_id covers the files too.
void check_inputs(const Json& before, const Json& after) {
  if (!reads_files(before) || !reads_files(after)) return;
  const char* id =
      before.contains("input_id") && after.contains("input_id") ? "input_id" : "plan_id";
  if (before.value(id, Json()) != after.value(id, Json())) {
    throw InputError(
        "the runs read different keys, mixes or traces from their files. Give both the same files, "
        "and the same --sizes and --seed");
  }
}

// ---- Samples without the machine's drift ----

constexpr auto kOthersCode = std::to_array<std::string_view>(
    {"absl-btree", "absl-btree-arena", "std-map", "std-map-arena", "pbds-tree", "judy", "avl",
     "splay", "sorted-vector", "mutex-btree", "rwlock-btree", "tbb-map"});

enum Side : std::uint8_t { kOld, kNew };
template <class T>
using OldAndNew = std::array<T, 2>;

// A cell that both runs measured.
struct Match {
  std::string name;
  std::string structure;
  std::string code;  // The structure that really ran: for the control, the baseline.
  bool is_witness;
  OldAndNew<double> median_ns;
  // By round: the logarithm of the time over the cell's usual time, which both runs share.
  OldAndNew<std::vector<double>> excess;
  double shift = 0;  // From the old excess to the new.
};

double mean(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

Estimate shift_in(const OldAndNew<std::vector<double>>& logs) {
  constexpr double kRisk = 0.005;  // On each side of the interval.
  return estimate_shift(logs[kOld], logs[kNew], kRisk);
}

std::vector<Match> match_cells(const Rivals& rivals, const Json& summary,
                               const std::map<std::string, const TimedCell*>& old_cells) {
  const TimedCell* baseline = rivals.find(rivals.baseline);
  std::vector<Match> matches;
  for (const auto& [label, cell] : rivals.timed) {
    const auto old = old_cells.find(summary[cell.row]["name"]);
    if (old == old_cells.end()) continue;
    const bool is_control = baseline != nullptr && cell.structure == kControl;
    const std::string& code = is_control ? baseline->structure : cell.structure;
    Match& match =
        matches.emplace_back(Match{.name = old->first,
                                   .structure = cell.structure,
                                   .code = code,
                                   .is_witness = std::ranges::count(kOthersCode, code) > 0,
                                   .median_ns = {median(old->second->ns), median(cell.ns)}});
    const double usual = std::sqrt(match.median_ns[kOld] * match.median_ns[kNew]);
    for (const double ns : old->second->paired_ns)
      match.excess[kOld].push_back(std::log(ns / usual));
    for (const double ns : cell.paired_ns) match.excess[kNew].push_back(std::log(ns / usual));
    match.shift = shift_in(match.excess).median;
  }
  return matches;
}

// How slow the machine was in a round, if there is a witness to say. Each has one vote.
std::optional<double> drift_in(const std::vector<Match>& matches, const std::string& judged,
                               Side side, std::size_t round) {
  std::map<std::string, std::vector<double>> excesses_of;
  for (const Match& other : matches) {
    if (other.is_witness && other.code != judged && round < other.excess[side].size()) {
      excesses_of[other.code].push_back(other.excess[side][round]);
    }
  }
  std::vector<double> votes;
  votes.reserve(excesses_of.size());
  for (const auto& [code, excesses] : excesses_of) votes.push_back(mean(excesses));
  return votes.empty() ? std::nullopt : std::optional(median(votes));
}

// Rounds in which no witness ran are left out.
OldAndNew<std::vector<double>> without_drift(const Match& cell, const std::vector<Match>& matches) {
  OldAndNew<std::vector<double>> corrected;
  for (const Side side : {kOld, kNew}) {
    for (std::size_t round = 0; round < cell.excess[side].size(); ++round) {
      const std::optional<double> drift = drift_in(matches, cell.code, side, round);
      if (drift) corrected[side].push_back(cell.excess[side][round] - *drift);
    }
  }
  return corrected;
}

// A busy machine does not slow all structures alike, and may stay busy for a whole run, so no
// number of rounds shows how wrong the correction is. The others do: this is the most that it
// leaves of any one's change. Ours count only against a witness, since one change may have slowed
// them all.
double doubt_about(const Match& cell, double drift, const std::vector<Match>& matches) {
  double most = 0;
  std::set<std::string> others;
  for (const Match& other : matches) {
    if (other.code != cell.code && (other.is_witness || cell.is_witness)) {
      most = std::max(most, std::abs(other.shift - drift));
      others.insert(other.code);
    }
  }
  // A lone witness always agrees with itself, and is believed for half of what it says.
  if (others.size() == 1) most = std::abs(drift) / 2;
  // A witness's code seldom changes, and a false alarm about it helps nobody. The numbers are about
  // the least with which one build passed in all pairs of eight runs on a shared host.
  constexpr double kShare = 0.8;
  constexpr double kShareForWitness = 1.6;
  constexpr double kLeastForWitness = 0.03;
  return cell.is_witness ? kShareForWitness * most + kLeastForWitness : kShare * most;
}

// If the machine was busier for a whole run, some structures feel that more than the witnesses do,
// in all of their cells. Where the others leave no `doubt`, it has slowed them all alike.
double lasting_doubt(double drift, double doubt) {
  return std::min(std::abs(drift) / 2, 2 * doubt);
}

// ---- Verdicts ----

// Two runs of one build differ by more than their rounds do, and the fewer the cells, the less of
// that averages out. A run also has many more parts and cells than structures. So the whole of a
// part's or a cell's interval must clear the threshold by a further margin.
constexpr double kPartMargin = 0.08;
constexpr double kCellMargin = 0.20;

// Turns a shift of logarithms into a relative change, its interval wider by `doubt` on each side.
Estimate change_from(const Estimate& shift, double doubt) {
  Estimate change = shift;
  change.median = std::expm1(change.median);
  if (auto& interval = change.interval) {
    interval = Interval{std::expm1(interval->low - doubt), std::expm1(interval->high + doubt)};
  }
  return change;
}

// Slower: the estimate is above `threshold`, and the whole interval above `certain`.
const char* verdict_on(const Estimate& change, double threshold, double certain) {
  if (!change.interval) return "not judged";
  if (change.median > threshold && change.interval->low > certain) return "slower";
  if (change.median < -threshold && change.interval->high < 1 / (1 + certain) - 1) return "faster";
  return change.median > std::max(threshold, certain) ? "unclear" : "ok";
}

// Some of one structure's corrected samples. Workloads on the same keys share a process in each
// round, so their samples are not independent, and count as one observation together.
class Pool {
 public:
  void add(const Rivals& rivals, const OldAndNew<std::vector<double>>& samples, double drift,
           double doubt) {
    ++cells_;
    drifts_.insert(drifts_.end(), samples[kNew].size(), drift);
    doubts_.insert(doubts_.end(), samples[kNew].size(), doubt);
    conditions_.emplace(rivals.keys, rivals.size, rivals.threads);
    for (const Side side : {kOld, kNew}) {
      for (std::size_t round = 0; round < samples[side].size(); ++round) {
        observations_[side][{rivals.keys, rivals.size, rivals.threads, round}].push_back(
            samples[side][round]);
      }
    }
  }

  StructureChange judge(const std::string& structure, const std::string& part,
                        double threshold) const {
    OldAndNew<std::vector<double>> means;
    for (const Side side : {kOld, kNew}) {
      for (const auto& [place, samples] : observations_[side]) means[side].push_back(mean(samples));
    }
    const Estimate change = change_from(shift_in(means), doubt());
    const double certain = part.empty() ? threshold / 5 : threshold + kPartMargin;
    return {structure, cells_, change, verdict_on(change, threshold, certain), part};
  }

 private:
  // Keys, size, threads and round.
  using Place = std::tuple<std::string, std::size_t, unsigned, std::size_t>;

  // Under each set of conditions the correction errs in its own way, and that averages out.
  double doubt() const {
    return std::max(median(doubts_) / std::sqrt(conditions_.size()),
                    lasting_doubt(mean(drifts_), mean(doubts_)));
  }

  std::size_t cells_ = 0;
  std::vector<double> drifts_;  // These two have a value for each new sample.
  std::vector<double> doubts_;
  std::set<std::tuple<std::string, std::size_t, unsigned>> conditions_;
  OldAndNew<std::map<Place, std::vector<double>>> observations_;
};

}  // namespace

Changes find_changes(const Json& old_results, const Json& new_results, double threshold) {
  check_run(old_results, "the old run");
  check_run(new_results, "the new run");
  check_inputs(old_results["context"], new_results["context"]);
  const std::vector<Rivals> old_rivals = collect_rivals(old_results);
  std::map<std::string, const TimedCell*> old_cells;
  for (const Rivals& rivals : old_rivals) {
    for (const auto& [label, cell] : rivals.timed) {
      old_cells[old_results["summary"][cell.row]["name"]] = &cell;
    }
  }

  Changes changes;
  std::map<std::pair<std::string, std::string>, Pool> pools;  // By structure and part.
  std::vector<double> drifts;
  for (const Rivals& rivals : collect_rivals(new_results)) {
    const std::vector<Match> matches = match_cells(rivals, new_results["summary"], old_cells);
    for (const Match& cell : matches) {
      const OldAndNew<std::vector<double>> samples = without_drift(cell, matches);
      const bool witnessed = !samples[kOld].empty() && !samples[kNew].empty();
      const auto [old_ns, new_ns] = cell.median_ns;
      const Estimate shift = shift_in(witnessed ? samples : cell.excess);
      const double drift = cell.shift - shift.median;
      const double doubt = witnessed ? doubt_about(cell, drift, matches) : 0;
      const Estimate change = change_from(shift, std::max(doubt, lasting_doubt(drift, doubt)));
      changes.cells.push_back(
          {cell.name, old_ns, new_ns, change,
           witnessed ? verdict_on(change, threshold, threshold + kCellMargin) : "uncorrected"});
      if (cell.is_witness) changes.witnesses.insert(cell.code);
      if (!witnessed || cell.structure == kControl) continue;
      for (const std::string& part :
           {std::string(), rivals.kind + " workloads", format_count(rivals.size) + " keys"}) {
        pools[{cell.structure, part}].add(rivals, samples, drift, doubt);
      }
      drifts.push_back(new_ns / old_ns / (1 + change.median) - 1);
    }
  }
  for (const auto& [key, pool] : pools) {
    const auto& [structure, part] = key;
    (part.empty() ? changes.structures : changes.parts)
        .push_back(pool.judge(structure, part, threshold));
  }
  if (!drifts.empty()) changes.drift = median(drifts);
  return changes;
}

}  // namespace skipbench
