#include "harness/results/rankings.h"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <utility>

#include <nlohmann/json.hpp>

#include "harness/plan/cell.h"

namespace skipbench {
namespace {

// A mean is fair only over the same cases for all. Cases that only a few structures were given,
// such as the largest sizes, are left out; so is a structure that lacks any of the others.
std::vector<const Case*> widely_run(std::vector<const Case*> cases) {
  const std::size_t most = (*std::ranges::max_element(cases, {}, &Case::planned))->planned;
  std::erase_if(cases, [&](const Case* one) { return 10 * one->planned < 7 * most; });
  return cases;
}

void add_ranking(const std::string& kind, const std::vector<const Case*>& cases, Json& rows) {
  const Case& first = *cases.front();
  std::vector<std::pair<std::string, Estimate>> ranked;
  for (const auto& [label, series] : first.series) {
    if (const auto speedup = paired_speedup(cases, kOwnBaseline, label))
      ranked.emplace_back(label, *speedup);
  }
  std::ranges::stable_sort(ranked, std::greater(),
                           [](const auto& entry) { return entry.second.median; });

  std::string leader;
  for (const auto& [label, speedup] : ranked) {
    const Series& series = *first.find(label);
    const bool competes = series.structure != kControl;
    if (competes && leader.empty()) leader = label;
    Json row = {{"kind", kind},
                {"keys", first.keys},
                {"structure", series.structure},
                {"p", series.p ? Json(*series.p) : Json()},
                {"baseline", first.baseline},
                {"cells", cases.size()},
                {"fastest", competes && ties_with(cases, leader, label)}};
    put_estimate(speedup, row, "speedup", "low", "high");
    rows.push_back(row);
  }
}

}  // namespace

std::string quickest(const Case& one, const std::function<bool(const Series&)>& eligible) {
  std::pair<double, std::string> best(std::numeric_limits<double>::infinity(), "");
  for (const auto& [label, series] : one.series) {
    if (eligible(series)) best = std::min(best, {median(series.ns), label});
  }
  return best.second;
}

Json rank_structures(const std::vector<Case>& cases, const Json& workloads) {
  std::map<std::string, std::string> kind_of;
  for (const Json& workload : workloads) kind_of[workload.at("name")] = workload.at("kind");
  const bool any_plain = std::ranges::any_of(cases, &Case::plain);

  using Pool = std::array<std::string, 3>;
  std::vector<Pool> order;
  std::map<Pool, std::vector<const Case*>> pools;
  for (const Case& one : cases) {
    if (any_plain && !one.plain) continue;
    const Pool pool = {kind_of[one.workload], one.keys, one.baseline};
    if (!pools.contains(pool)) order.push_back(pool);
    pools[pool].push_back(&one);
  }
  Json rows = Json::array();
  for (const Pool& pool : order) add_ranking(pool.front(), widely_run(pools[pool]), rows);
  return rows;
}

Json find_best_p(const std::vector<Case>& cases) {
  Json rows = Json::array();
  for (const Case& one : cases) {
    std::map<std::string, std::map<double, std::string>> labels_of;
    for (const auto& [label, series] : one.series) {
      if (series.p) labels_of[series.structure][*series.p] = label;
    }
    for (const auto& [structure, labels] : labels_of) {
      if (!one.plain || labels.size() < 2) continue;
      const std::string best =
          quickest(one, [&](const Series& s) { return s.structure == structure; });
      Json tied = Json::array();
      for (const auto& [p, label] : labels) {
        if (label != best && ties_with(std::array{&one}, best, label)) tied.push_back(p);
      }
      rows.push_back({{"workload", one.workload},
                      {"structure", structure},
                      {"keys", one.keys},
                      {"size", one.size},
                      {"best", *one.find(best)->p},
                      {"tied", tied}});
    }
  }
  return rows;
}

}  // namespace skipbench
