// Turns a Redis command into operations on sorted sets, or into the error that Redis would give.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "workloads/redis/line.h"
#include "workloads/sorted_sets/operations.h"

namespace skipbench::redis {

// How the answers to a command's operations make its reply.
enum class Reply : std::uint8_t {
  kSum,           // Of integers.
  kOne,           // The only answer.
  kList,          // Every answer; of an entry, only the member.
  kScoredList,    // Each entry's member and score.
  kRankAndScore,  // Both, or nil.
  kSelected,      // No operation: SELECT.
  kError,         // No operation: Redis would refuse it.
  kUnknown,       // No operation: not one of our commands.
};

struct KeyedOp {
  std::string_view key;
  SetOp op;  // Its `set` is not filled in.
};

// Views the words that it was parsed from.
struct Command {
  Reply reply = Reply::kUnknown;
  std::string name;  // In upper case.
  std::vector<KeyedOp> ops;
  std::uint32_t database = 0;  // With kSelected.
  std::string error;           // With kError.
};

// Overwrites `command`, whose memory is reused. Requires: there is a word.
void parse_command(Words words, Command& command);

}  // namespace skipbench::redis
