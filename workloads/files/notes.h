#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace skipbench {

// What a reader tells the user about a file. Notes go into results files, so they quote none of it.
using Notes = std::vector<std::string>;

// "1 row", "2 rows".
inline std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace skipbench
