#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <absl/container/flat_hash_map.h>

#include "workloads/files/line_reader.h"
#include "workloads/redis/command.h"
#include "workloads/redis/line.h"

namespace skipbench::redis {

// Reads a file of typed commands, MONITOR lines or both, and numbers the sets that they name.
class CommandReader {
 public:
  static constexpr std::size_t kLongestLine = std::size_t{256} << 20;

  // "-" is standard input. Throws InputError if the file cannot be opened.
  explicit CommandReader(const std::string& path) : lines_(path, kLongestLine) {}

  // Moves to the next line; false at the end. Throws InputError if the file is not text.
  bool next();

  const Line& line() const { return line_; }
  // Requires: the line has words.
  const Command& command() const { return command_; }
  // Whether this is a MONITOR line that the end of the file has left malformed or short of words.
  bool cut_off() const;
  const LineReader& source() const { return lines_; }
  std::size_t bytes_read() const { return bytes_read_; }
  // Of typed commands. Each MONITOR line names its own.
  std::uint32_t selected_database() const { return selected_; }

  // The number of the set with this key in the line's database, if it has one yet.
  std::optional<std::uint32_t> find_set(std::string_view key);
  // Numbers count up from 0.
  std::uint32_t number_set(std::string_view key);

 private:
  const std::string& qualified(std::string_view key);

  LineReader lines_;
  LineSplitter splitter_;
  Line line_;
  Command command_;
  std::size_t bytes_read_ = 0;
  std::uint32_t selected_ = 0;
  std::string qualified_;
  absl::flat_hash_map<std::string, std::uint32_t> sets_;
};

}  // namespace skipbench::redis
