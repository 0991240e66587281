// The plan lists a run's cells in groups. A group's cells are measured in the same rounds, on the
// same streams, so they can be compared; a group is also what is saved, resumed and sharded.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "harness/plan/cell.h"
#include "harness/plan/settings.h"
#include "workloads/session.h"

namespace skipbench {

// The cells of a group that one process measures in each round.
struct Job {
  Contender contender;
  std::vector<std::size_t> cells;  // Positions in the group's `cells`.
};

struct Group {
  Conditions conditions;
  Chain chain;
  int rounds = 0;
  std::vector<Cell> cells;  // In the chain's order; unsupported ones too.

  std::vector<Job> jobs() const;
};

struct Plan {
  std::string id;  // The same for every shard, and different for any other plan.
  std::vector<Group> groups;
  std::vector<std::string> notes;
  std::optional<Study> levels{};  // With a whole preset, in its first shard.
};

// Throws InputError if nothing can be measured.
Plan make_plan(const Settings& settings);

}  // namespace skipbench
