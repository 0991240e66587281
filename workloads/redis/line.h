// One line of Redis traffic: a command as people type it, or as MONITOR prints it.
//
//   127.0.0.1:6379> ZADD board 1.5 "bob smith"
//   1700000000.000001 [0 10.0.0.7:50000] "ZADD" "board" "1.5" "bob smith"
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skipbench::redis {

using Words = std::span<const std::string_view>;

struct Line {
  Words words;                            // None on a blank line, a comment or MONITOR's "OK".
  bool monitored = false;                 // It begins like one of MONITOR's.
  std::uint32_t database = 0;             // If monitored.
  std::optional<std::string_view> fault;  // Why the line is malformed; it then has no words.
};

class LineSplitter {
 public:
  // The words are valid until the next call.
  Line split(std::string_view text);

 private:
  // Returns the fault, if there is one.
  std::optional<std::string_view> split_words(std::string_view text);

  std::string bytes_;
  std::vector<std::string_view> words_;
};

// `bytes` in double quotes, escaped as redis-cli and MONITOR print it and as split() reads it.
std::string quote(std::string_view bytes);

}  // namespace skipbench::redis
