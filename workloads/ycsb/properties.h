// Java's .properties format, in which YCSB workloads are written.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "workloads/files/line_reader.h"

namespace skipbench {

struct Property {
  std::string value;  // Without white space at either end.
  std::size_t line;   // Where its definition begins.
};

// By name, in lower case. The last definition of a name wins. Throws InputError past 1 MiB.
std::map<std::string, Property> read_properties(LineReader& lines);

}  // namespace skipbench
