#include "harness/results/contrasts.h"

#include <array>
#include <map>
#include <string_view>
#include <tuple>

#include <nlohmann/json.hpp>

namespace skipbench {
namespace {

struct Step {
  std::string_view kind, from, to;
};

constexpr std::array<Step, 11> kSteps = {{
    {"spans", "pugh", "redis"},
    {"spans", "pugh-arena", "redis-arena"},
    {"spans", "blocked", "blocked-ranked"},
    {"arena", "pugh", "pugh-arena"},
    {"arena", "redis", "redis-arena"},
    {"arena", "std-map", "std-map-arena"},
    {"arena", "absl-btree", "absl-btree-arena"},
    {"ladder", "pugh", "pugh-arena"},
    {"ladder", "pugh-arena", "pugh-cached"},
    {"ladder", "pugh-cached", "blocked-coin"},
    {"ladder", "blocked-coin", "blocked"},
}};

// Pugh's recommendation, which every other p is compared with if it was run.
constexpr double kUsualP = 0.25;

double reference_p(const Case& one, const std::string& structure) {
  double smallest = 1;
  for (const auto& [label, series] : one.series) {
    if (series.structure != structure) continue;
    if (series.p == kUsualP) return kUsualP;
    smallest = std::min(smallest, series.p.value_or(1));
  }
  return smallest;
}

std::vector<std::string_view> kinds_of_contrast(const Case& one, const Series& from,
                                                const Series& to) {
  std::vector<std::string_view> kinds;
  if (from.structure == to.structure && from.p != to.p &&
      from.p == reference_p(one, from.structure)) {
    kinds.emplace_back("p");
  }
  if (from.p && to.p && from.p != to.p) return kinds;
  for (const Step& step : kSteps) {
    if (step.from == from.structure && step.to == to.structure) kinds.push_back(step.kind);
  }
  return kinds;
}

Json side(const Series& series) {
  return {{"structure", series.structure}, {"p", series.p ? Json(*series.p) : Json()}};
}

// The kind, the two labels and the key type.
using Pairing = std::tuple<std::string_view, std::string, std::string, std::string>;

Json contrast_row(const Pairing& pairing, std::span<const Case* const> cases, const Json& workload,
                  const Json& size) {
  const auto& [kind, from, to, keys] = pairing;
  Json row = {{"kind", kind},
              {"from", side(*cases.front()->find(from))},
              {"to", side(*cases.front()->find(to))},
              {"pooled", workload.is_null()},
              {"cells", cases.size()},
              {"workload", workload},
              {"keys", keys},
              {"size", size}};
  put_estimate(paired_speedup(cases, from, to), row, "speedup", "low", "high");
  return row;
}

}  // namespace

Json find_contrasts(const std::vector<Case>& cases) {
  std::map<Pairing, std::vector<const Case*>> cases_of;
  for (const Case& one : cases) {
    if (!one.plain) continue;
    for (const auto& [from_label, from] : one.series) {
      for (const auto& [to_label, to] : one.series) {
        for (const std::string_view kind : kinds_of_contrast(one, from, to)) {
          cases_of[{kind, from_label, to_label, one.keys}].push_back(&one);
        }
      }
    }
  }
  Json rows = Json::array();
  for (const auto& [pairing, all] : cases_of) {
    std::map<std::size_t, std::vector<const Case*>> of_size;
    for (const Case* one : all) {
      rows.push_back(contrast_row(pairing, std::array{one}, one->workload, one->size));
      of_size[one->size].push_back(one);
    }
    for (const auto& [size, some] : of_size)
      rows.push_back(contrast_row(pairing, some, nullptr, size));
    rows.push_back(contrast_row(pairing, all, nullptr, nullptr));
  }
  return rows;
}

}  // namespace skipbench
