#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/results/results_file.h"

namespace skipbench {

// A results file's `context`: this machine, this build and these settings, with `complete` false.
// `arguments` follow "skipbench" in the command that repeats the run, and must name no folder.
Json make_context(std::uint64_t seed, const Json& settings,
                  const std::vector<std::string>& arguments);

// How the kind of machine or the build of `other` differs from that of `context`; empty if it does
// not. Two hosts can be of one kind.
std::string context_difference(const Json& context, const Json& other);

}  // namespace skipbench
