#include "workloads/session.h"

#include <algorithm>
#include <memory>

#include "workloads/maps/model.h"
#include "workloads/sorted_sets/model.h"

namespace skipbench {
namespace {

// The recipe that fills the structure, whether or not it is the measured one.
const Recipe& build_of(const Workload& workload) {
  return workload.setup.name.empty() ? workload.measured : workload.setup;
}

int place_in_chain(const Workload* workload) {
  if (workload->setup.name.empty()) return 0;
  return workload->mutates ? 2 : 1;
}

bool can_follow(const Workload& next, const Workload& last, const KeySource& keys) {
  return place_in_chain(&last) < 2 && next.setup.name == build_of(last).name &&
         holds_out_keys(next, keys) == holds_out_keys(last, keys);
}

std::unique_ptr<Model> make_model(Family family, const KeySource& keys) {
  if (family == Family::kSortedSet) return make_sorted_set_model();
  return make_map_model(keys.is_text());
}

}  // namespace

bool holds_out_keys(const Workload& workload, const KeySource& keys) {
  return workload.needs_absent_keys && !keys.is_endless();
}

std::vector<Chain> chain_workloads(std::span<const Workload* const> workloads,
                                   const KeySource& keys) {
  Chain ordered(workloads.begin(), workloads.end());
  std::ranges::stable_sort(ordered, {}, place_in_chain);
  std::vector<Chain> chains;
  for (const Workload* workload : ordered) {
    const auto open = std::ranges::find_if(
        chains, [&](const Chain& chain) { return can_follow(*workload, *chain.back(), keys); });
    (open == chains.end() ? chains.emplace_back() : *open).push_back(workload);
  }
  return chains;
}

std::vector<Step> make_session(const Chain& chain, Inputs inputs) {
  const Workload& first = *chain.front();
  inputs.holds_out = holds_out_keys(first, inputs.keys);
  const std::unique_ptr<Model> model = make_model(first.family, inputs.keys);

  std::vector<Step> steps;
  const auto add_step = [&](const Workload* workload, const Recipe& recipe) {
    Random random(derive_seed(inputs.seed, recipe.name));
    Step& step = steps.emplace_back(Step{workload, recipe.make(inputs, random), {}});
    step.expected = model->replay(step.stream);
  };
  if (!first.setup.name.empty()) add_step(nullptr, first.setup);
  for (const Workload* workload : chain) add_step(workload, workload->measured);
  return steps;
}

}  // namespace skipbench
