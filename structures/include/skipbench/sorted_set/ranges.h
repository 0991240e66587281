// The ways to name part of a sorted set. Each range covers the whole set by default.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>

namespace skipbench {

// Ranks `start` to `stop`, both included. -1 is the last, and ranks out of bounds are clipped.
struct RankRange {
  std::int64_t start = 0;
  std::int64_t stop = -1;
};

struct ScoreBound {
  double score;
  bool open = false;  // An open bound leaves out its own score.
};

struct ScoreRange {
  ScoreBound min{-std::numeric_limits<double>::infinity()};
  ScoreBound max{std::numeric_limits<double>::infinity()};
};

struct MemberBound {
  enum Kind : std::uint8_t { kClosed, kOpen, kBelowAll, kAboveAll };

  std::string_view member;
  Kind kind = kClosed;
};

// Meant for a set whose members ascend, as they do when all have one score. In any other set, each
// bound falls where a binary search for it ends.
struct MemberRange {
  MemberBound min{{}, MemberBound::kBelowAll};
  MemberBound max{{}, MemberBound::kAboveAll};
};

// Which entries of a range to read.
struct RangeOptions {
  bool reverse = false;  // Highest first. A RankRange then counts from the highest, too.
  std::size_t offset = 0;
  std::size_t limit = std::numeric_limits<std::size_t>::max();
};

}  // namespace skipbench
