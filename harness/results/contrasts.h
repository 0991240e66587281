#pragma once

#include <vector>

#include "harness/results/cases.h"

namespace skipbench {

// The `contrasts` section: pairs of structures that differ in one thing, compared in each case and
// pooled. Only cases with the default key pattern, skew and value size take part.
Json find_contrasts(const std::vector<Case>& cases);

}  // namespace skipbench
