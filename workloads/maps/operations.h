// The operations on ordered maps. Operation i of a stream goes with key i, used or not, and every
// stream starts on container 0.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "workloads/random.h"
#include "workloads/stream.h"

namespace skipbench {

// Each comment ends with the answer that goes into the checksum. Values are from 1 to 2^63-1.
enum class MapOp : std::uint16_t {
  kUse,             // Later operations go to container `argument`. No answer.
  kInsert,          // Adds key -> argument unless present. 1 if it was new, else 0.
  kPut,             // Sets key -> argument. 1 if it was new, else 0.
  kErase,           // 1 if the key was present, else 0.
  kFind,            // The value.
  kFindDependent,   // Like kFind, but cannot start until the one before has its value.
  kFindBatch,       // Like kFind; a structure may work on several neighbours at once.
  kModify,          // Adds `argument` to the value, if present. The old value.
  kFloor,           // The last entry at or before the key.
  kPopFirst,        // Removes the first entry. That entry.
  kScan,            // Up to `argument` entries from the first at or after the key.
  kIterate,         // Every entry.
  kIterateReverse,  // Every entry, last first.
  kRank,            // The number of smaller keys.
  kSelect,          // The entry with `argument` smaller keys.
  kDestroy,         // Destroys the container and leaves a new, empty one. No answer.
};

constexpr bool takes_key(MapOp kind) {
  return (kind >= MapOp::kInsert && kind <= MapOp::kFloor) || kind == MapOp::kScan ||
         kind == MapOp::kRank;
}
constexpr bool changes_map(MapOp kind) {
  return (kind >= MapOp::kInsert && kind <= MapOp::kErase) || kind == MapOp::kModify ||
         kind == MapOp::kPopFirst || kind == MapOp::kDestroy;
}

class MapStreamBuilder {
 public:
  explicit MapStreamBuilder(bool text_keys) : text_keys_(text_keys) {}

  void add(MapOp kind, std::uint64_t key, std::uint32_t argument = 0) {
    stream_.keys.add(key);
    count(kind, argument);
  }
  void add(MapOp kind, std::string_view key, std::uint32_t argument = 0) {
    stream_.keys.add(key);
    count(kind, argument);
  }
  void add(MapOp kind, const KeyList& keys, std::size_t index, std::uint32_t argument = 0) {
    stream_.keys.add_from(keys, index);
    count(kind, argument);
  }
  void add_keyless(MapOp kind, std::uint32_t argument = 0) {
    if (text_keys_) return add(kind, std::string_view(), argument);
    add(kind, std::uint64_t{0}, argument);
  }
  void use(std::size_t container) {
    stream_.containers = std::max(stream_.containers, container + 1);
    add_keyless(MapOp::kUse, static_cast<std::uint32_t>(container));
  }

  // The stream's `operations` counts all but kUse.
  Stream finish() { return std::move(stream_); }

 private:
  void count(MapOp kind, std::uint32_t argument) {
    stream_.ops.push_back({static_cast<std::uint32_t>(kind), argument});
    if (kind != MapOp::kUse) ++stream_.operations;
  }

  bool text_keys_;
  Stream stream_;
};

// A value for a new entry.
inline std::uint32_t random_value(Random& random) {
  return static_cast<std::uint32_t>(random.bits()) | 1;
}

}  // namespace skipbench
