// A stream is a list of operations as plain data, made before any clock starts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "workloads/keys/key_list.h"

namespace skipbench {

// Each family of subjects has its own kinds of operation, and its own way to use `keys`.
struct Op {
  std::uint32_t kind;
  std::uint32_t argument;
};

struct StreamView {
  std::span<const Op> ops;
  KeyView keys;
  std::size_t containers;
};

struct Stream {
  std::vector<Op> ops;
  KeyList keys;
  std::size_t containers = 1;    // The operations refer to containers numbered below this.
  std::uint64_t operations = 0;  // What the time is divided by.

  StreamView view() const { return {ops, keys.view(), containers}; }
};

// What replaying a stream must come to.
struct Outcome {
  std::uint64_t checksum = 0;  // Of this stream's answers.
  std::uint64_t entries = 0;   // In all containers afterwards.

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

// A simple implementation whose answers count as right. It keeps its state between streams.
class Model {
 public:
  virtual ~Model() = default;
  virtual Outcome replay(const Stream& stream) = 0;
};

}  // namespace skipbench
