#pragma once

#include <stdexcept>
#include <string>

namespace skipbench::detail {

// `number` refers to the list of invariants at the top of the structure's file.
inline void require_invariant(bool holds, int number) {
  if (!holds) throw std::logic_error("skipbench: invariant " + std::to_string(number) + " broken");
}

}  // namespace skipbench::detail
