// Numbers as Redis reads and prints them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace skipbench::redis {

// Only the spelling that Redis would print: no plus sign, leading zero or "-0".
std::optional<std::int64_t> parse_integer(std::string_view text);

// What strtod reads, less NaN, leading space, and numbers too large or too small for a double.
std::optional<double> parse_score(std::string_view text);

// The end of a range is read more loosely: only NaN and trailing text are refused, so "" is 0.
std::optional<double> parse_score_bound(std::string_view text);

// The shortest digits that read back as `score`, laid out as Redis 8 does: 0.00001, 1e-7, 1e+21.
std::string format_score(double score);

}  // namespace skipbench::redis
