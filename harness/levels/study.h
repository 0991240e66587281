// The study of the level probability: many lists at each p and size.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numbers>
#include <optional>
#include <vector>

#include "harness/levels/row.h"

namespace skipbench {

inline constexpr std::size_t kMaxLists = 1'000'000;
inline constexpr double kMaxStudySeconds = 3600;

struct Study {
  std::vector<double> ps = {0.5, 1 / std::numbers::e, 0.25, 0.125, 0.0625};
  std::vector<std::size_t> sizes = {1'000, 16'000, 256'000};
  // By default, large lists are fewer: about `keys_per_row` keys in all.
  std::optional<std::size_t> lists{};
  std::size_t keys_per_row = 4'000'000;
  std::uint64_t seed = 1;
};

double estimate_seconds(const Study& study);

// Throws InputError, with the estimate, if the study would take too long or not fit in memory.
void check_study(const Study& study);

// A row for each size and, within it, each p. Uses every core and shows its progress on stderr.
// Throws Interrupted.
std::vector<LevelsRow> run_study(const Study& study);

}  // namespace skipbench
