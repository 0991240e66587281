// SOSD's key files: a 64-bit count, then that many sorted little-endian keys of 32 or 64 bits.
#pragma once

#include <cstddef>
#include <string>

#include "workloads/files/key_file.h"
#include "workloads/files/notes.h"
#include "workloads/files/sample.h"

namespace skipbench {

// Whether the name ends in _uint32 or _uint64, or else the file has the size that its count
// implies.
bool is_sosd(const std::string& path);

// Reads the file once, in memory proportional to `wanted`.
KeySample read_sosd(const KeyFileOptions& options, std::size_t wanted, Notes& notes);

}  // namespace skipbench
