// Where a workload's keys come from: a generator, or a user's file.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "workloads/keys/key_list.h"

namespace skipbench {

enum class KeyType : std::uint8_t { kU64, kShortString, kLongString, kYcsb, kFileU64, kFileString };
// Indexed by KeyType. Users choose among those before the two file types.
inline constexpr std::array<std::string_view, 6> kKeyTypeNames = {
    "u64", "short-string", "long-string", "ycsb-string", "file-u64", "file-string"};

enum class KeyPattern : std::uint8_t { kUniform, kDense, kClustered, kTimestamps };
inline constexpr std::array<std::string_view, 4> kKeyPatternNames = {"uniform", "dense",
                                                                     "clustered", "timestamps"};

struct KeySource {
  KeyType type = KeyType::kU64;
  KeyPattern pattern = KeyPattern::kUniform;
  std::shared_ptr<const KeyList> file{};  // Distinct keys; set for the two file types.

  std::string_view name() const { return kKeyTypeNames[static_cast<std::size_t>(type)]; }
  bool is_text() const { return type != KeyType::kU64 && type != KeyType::kFileU64; }
  // Whether there are always more keys like the others, which lie between them. If so, a longer
  // draw from one seed begins with the shorter one.
  bool is_endless() const { return !file && pattern == KeyPattern::kUniform; }
  std::size_t mean_key_bytes() const;

  // A draw looks at no more than this many of a file's keys, which are in random order. So only
  // they need be loaded, and what a cell gets does not depend on the other sizes in its run.
  static std::size_t pool_for(std::size_t count) {
    return std::max<std::size_t>(2 * count, 1'000'000);
  }

  // `count` distinct keys in random order. Requires: a file holds that many.
  KeyList draw(std::size_t count, std::uint64_t seed) const;
  // Appends the generated key that stands for `number`. Requires: no file.
  void spell(std::uint64_t number, KeyList& keys) const;
};

}  // namespace skipbench
