#include "harness/plan/plan.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include "harness/plan/estimate.h"
#include "workloads/input_error.h"

namespace skipbench {
namespace {

// ---- From grids to cells ----

std::vector<KeySource> keys_for(const Workload& workload, const Grid& grid) {
  const std::vector<KeyType>& types = workload.key_types;
  const KeySource own{.type = types.empty() ? KeyType::kU64 : types.front()};
  std::vector<KeySource> sources;
  for (const KeySource& source : grid.keys) {
    const bool takes_it = source.file ? workload.takes_any_keys
                                      : types.empty() || std::ranges::count(types, source.type) > 0;
    if (takes_it) sources.push_back(source);
  }
  if (sources.empty()) sources.push_back(own);

  std::vector<KeySource> patterned;
  for (KeySource source : sources) {
    for (const KeyPattern pattern : grid.patterns) {
      if (workload.takes_any_keys && !source.file) source.pattern = pattern;
      patterned.push_back(source);
    }
  }
  return patterned;
}

// An axis that a workload ignores gives it repeats, which expand() drops.
std::vector<Conditions> conditions_for(const Workload& workload, const Grid& grid) {
  const bool own_size = workload.own_size && !grid.sizes_are_users;
  std::vector<Conditions> all;
  for (const KeySource& keys : keys_for(workload, grid)) {
    for (const std::size_t size : own_size ? std::vector{*workload.own_size} : grid.sizes) {
      for (const std::optional<double>& skew : grid.skews) {
        for (const std::size_t value_bytes : grid.value_bytes) {
          all.push_back({keys, size, workload.uses_skew ? skew : std::nullopt,
                         workload.family == Family::kMap ? value_bytes : kNarrowValue});
        }
      }
    }
  }
  return all;
}

std::vector<Contender> contenders_for(const Workload& workload, const Grid& grid) {
  std::vector<std::string> names = grid.structures;
  if (names.empty()) {
    for (const Subject* subject : all_subjects()) {
      if (subject->family == workload.family) names.push_back(subject->name);
    }
  }
  std::erase(names, kControl);
  std::vector<Contender> contenders;
  for (const std::string& name : names) {
    const Subject* subject = find_subject(workload.family, name);
    if (subject == nullptr || !subject->takes_p) {
      contenders.push_back({name, subject});
      continue;
    }
    for (const double p : grid.ps) contenders.push_back({name, subject, p});
  }
  return contenders;
}

// The user's baseline where it can do the work, and otherwise the usual one that can.
Contender baseline_for(const Workload& workload, const Conditions& conditions,
                       const Settings& settings) {
  for (const std::string& name :
       std::vector<std::string>{settings.baseline, "absl-btree", "pbds-tree"}) {
    const Subject* subject = find_subject(workload.family, name);
    if (!why_unsupported(subject, workload, conditions).empty()) continue;
    if (!subject->takes_p) return {name, subject};
    return {name, subject, settings.baseline_p.value_or(settings.grids.front().ps.front())};
  }
  throw InputError(absl::StrFormat("%s cannot run on %s: %d-byte values go with integer keys only",
                                   workload.name, conditions.name(), kWideValue));
}

std::vector<Cell> expand(const Settings& settings) {
  std::vector<Cell> cells;
  std::map<std::string, std::size_t> positions;
  for (const Grid& grid : settings.grids) {
    for (const Workload* workload : grid.workloads) {
      for (const Conditions& conditions : conditions_for(*workload, grid)) {
        const Contender baseline = baseline_for(*workload, conditions, settings);
        std::vector<Contender> contenders = contenders_for(*workload, grid);
        contenders.push_back(baseline);
        contenders.push_back({std::string(kControl), baseline.subject, baseline.p});
        for (const Contender& contender : contenders) {
          Cell cell{workload, conditions, contender, baseline.label(),
                    why_unsupported(contender.subject, *workload, conditions)};
          const auto [at, is_new] = positions.emplace(cell.name(), cells.size());
          if (is_new) cells.push_back(std::move(cell));
          cells[at->second].latency |= grid.latency;
        }
      }
    }
  }
  return cells;
}

// ---- From cells to groups ----

// The distinct values of `of(cell)`, in order of first appearance, each with its cells.
template <class Projection>
auto partition(const std::vector<Cell>& cells, Projection of) {
  std::vector<std::pair<std::invoke_result_t<Projection, Cell>, std::vector<Cell>>> parts;
  for (const Cell& cell : cells) {
    const auto value = of(cell);
    auto part = std::ranges::find_if(parts, [&](const auto& p) { return p.first == value; });
    if (part == parts.end()) part = parts.insert(parts.end(), {value, {}});
    part->second.push_back(cell);
  }
  return parts;
}

std::vector<Group> form_groups(const std::vector<Cell>& all, const Settings& settings) {
  std::vector<Group> groups;
  for (const auto& [name, cells] :
       partition(all, [](const Cell& c) { return c.conditions.name(); })) {
    const Conditions& conditions = cells.front().conditions;
    std::vector<const Workload*> workloads;
    std::map<const Workload*, std::vector<Cell>> cells_of;
    for (auto& [workload, own] : partition(cells, [](const Cell& c) { return c.workload; })) {
      workloads.push_back(workload);
      cells_of[workload] = std::move(own);
    }
    for (const Chain& chain : chain_workloads(workloads, conditions.keys)) {
      Group group{conditions, chain,
                  settings.rounds.value_or(settings.preset.rounds(conditions.size))};
      for (const Workload* workload : chain) {
        group.cells.insert(group.cells.end(), cells_of[workload].begin(), cells_of[workload].end());
      }
      groups.push_back(std::move(group));
    }
  }
  return groups;
}

std::string identify(const std::vector<Group>& groups, const Settings& settings) {
  std::uint64_t hash = derive_seed(settings.seed, settings.file_fingerprint);
  for (const Group& group : groups) {
    hash = derive_seed(hash, group.rounds);
    for (const Cell& cell : group.cells) {
      hash = derive_seed(derive_seed(hash, cell.latency), cell.name() + cell.baseline);
    }
  }
  return absl::StrFormat("%016x", hash);
}

// Deals the groups out, longest first, each to the shard with the least work so far.
std::vector<Group> take_shard(std::vector<Group> groups, const Shard& shard) {
  std::ranges::stable_sort(groups, std::greater(),
                           [](const Group& g) { return estimate_seconds(g); });
  std::vector<double> work(std::min(shard.count, groups.size()));
  std::vector<Group> mine;
  for (Group& group : groups) {
    const std::size_t idlest = std::ranges::min_element(work) - work.begin();
    work[idlest] += estimate_seconds(group);
    if (idlest + 1 == shard.index) mine.push_back(std::move(group));
  }
  std::ranges::reverse(mine);
  return mine;
}

std::vector<std::string> notes_on(const std::vector<Cell>& cells, const Settings& settings) {
  const std::vector<KeySource>& asked = settings.grids.front().keys;
  std::set<std::string> holding_out;
  std::set<std::string> on_own_keys;
  for (const Cell& cell : cells) {
    const KeySource& keys = cell.conditions.keys;
    if (holds_out_keys(*cell.workload, keys)) holding_out.insert(cell.workload->name);
    if (!asked.empty() && std::ranges::count(asked, keys.type, &KeySource::type) == 0) {
      on_own_keys.insert(cell.workload->name);
    }
  }
  std::vector<std::string> notes = settings.notes;
  if (!holding_out.empty()) {
    notes.push_back(absl::StrJoin(holding_out, ", ") +
                    ": a seeded tenth of the keys is held out, to serve as the absent ones.");
  }
  if (!on_own_keys.empty()) {
    notes.push_back(absl::StrJoin(on_own_keys, ", ") +
                    ": cannot use the keys asked for, so the workload's own are used.");
  }
  return notes;
}

}  // namespace

std::vector<Job> Group::jobs() const {
  std::vector<Job> jobs;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (!cells[i].unsupported.empty()) continue;
    auto job = std::ranges::find(jobs, cells[i].contender, &Job::contender);
    if (job == jobs.end()) job = jobs.insert(jobs.end(), Job{cells[i].contender});
    job->cells.push_back(i);
  }
  return jobs;
}

Plan make_plan(const Settings& settings) {
  const std::vector<Cell> cells = expand(settings);
  Plan plan{.groups = form_groups(cells, settings), .notes = notes_on(cells, settings)};
  plan.id = identify(plan.groups, settings);
  if (settings.shard) plan.groups = take_shard(std::move(plan.groups), *settings.shard);
  if (settings.whole_preset && (!settings.shard || settings.shard->index == 1)) {
    plan.levels = settings.preset.levels;
    plan.levels->seed = settings.seed;
  }
  return plan;
}

}  // namespace skipbench
