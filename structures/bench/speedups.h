// Times a map's basic operations against absl::btree_map's, on the same keys, turn and turn about.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include <absl/container/btree_map.h>

#include "key_kinds.h"
#include "paired.h"

namespace skipbench::bench {

// The mean is of the first four.
enum Operation { kInsert, kFind, kScan, kErase, kDependentFind, kOperations };
inline constexpr std::size_t kScanLength = 100;
using Timings = std::array<Timing, kOperations>;

template <class Key>
struct Trial {
  std::vector<Key> inserted;
  std::vector<Key> sought;  // The same keys in another order.
};

template <class Key>
void shuffle(std::vector<Key>& keys, SplitMix64& random) {
  for (std::size_t left = keys.size(); left > 1; --left) {
    std::swap(keys[left - 1], keys[random() % left]);
  }
}

// Copying the keys after a shuffle lays strings out in the order in which they will be read.
template <class Key>
Trial<Key> make_trial(Key (KeyMaker::*next)(), std::size_t size, std::uint64_t seed) {
  KeyMaker maker(seed);
  SplitMix64 random(~seed);
  std::vector<Key> keys(size);
  for (Key& key : keys) key = (maker.*next)();
  Trial<Key> trial;
  shuffle(keys, random);
  trial.inserted = keys;
  shuffle(keys, random);
  trial.sought = keys;
  return trial;
}

// Makes a scan read the key, but not the bytes that a string points to.
template <class Key>
std::uint64_t digest(const Key& key) {
  if constexpr (std::is_same_v<Key, std::string>) {
    return key.size();
  } else if constexpr (std::is_same_v<Key, Pair>) {
    return key.first;
  } else {
    std::uint32_t word;
    std::memcpy(&word, &key, sizeof word);
    return word;
  }
}

template <class Map, class Key>
std::uint64_t scan_from(const Map& map, const Key& from) {
  std::uint64_t sum = 0;
  const auto visit = [&](const Key& key, std::uint64_t value) { sum += digest(key) + value; };
  if constexpr (requires { map.scan(from, kScanLength, visit); }) {
    map.scan(from, kScanLength, visit);
  } else {
    auto at = map.lower_bound(from);
    const auto end = map.end();
    for (std::size_t i = 0; i < kScanLength && at != end; ++i, ++at) visit(at->first, at->second);
  }
  return sum;
}

// Calls call(key, index) for each key, and adds the time, in ns a call, to `timings`.
template <Operation kOperation, class Keys>
void measure(const Keys& keys, Timings& timings, auto call) {
  // Given a reference into `keys`, btree_map would read a number again at every comparison.
  using Key = typename Keys::value_type;
  using HeldKey = std::conditional_t<std::is_scalar_v<Key>, const Key, const Key&>;
  const Timing timing = time([&] {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      // The sum never reaches its top bit, but the processor must wait to see that.
      HeldKey key = keys[kOperation == kDependentFind ? i + (sum >> 63) : i];
      sum += call(key, i);
    }
    return sum;
  });
  timings[kOperation].ns += timing.ns / static_cast<double>(keys.size());
  timings[kOperation].answer += timing.answer;
}

template <class Map, class Key>
[[gnu::noinline]] void run_trial(const Trial<Key>& trial, Timings& timings) {
  const auto some =
      std::span(trial.sought).first(std::min<std::size_t>(trial.sought.size(), 500'000));
  Map map;
  const auto find = [&](const Key& key, std::size_t /*index*/) {
    const auto found = map.find(key);
    return found == map.end() ? 0 : found->second;
  };
  measure<kInsert>(trial.inserted, timings, [&](const Key& key, std::size_t index) {
    return map.try_emplace(key, index).second;
  });
  measure<kFind>(some, timings, find);
  measure<kScan>(some.first(some.size() / 5 + 1), timings,
                 [&](const Key& key, std::size_t /*index*/) { return scan_from(map, key); });
  measure<kDependentFind>(some.last(some.size() / 3 + 1), timings, find);
  measure<kErase>(trial.sought, timings,
                  [&](const Key& key, std::size_t /*index*/) { return map.erase(key); });
}

// Prints one row of medians, and returns its mean. A small size is run on many sets of keys, so
// that no pattern of branches repeats.
template <class Map, class Key>
double print_speedups(const char* name, Key (KeyMaker::*next)(), std::size_t size, int rounds) {
  using Btree = absl::btree_map<Key, std::uint64_t, typename Map::key_compare>;
  const std::size_t trials = (100'000 + size - 1) / size;
  std::vector<Timings> ours(rounds);
  std::vector<Timings> theirs(rounds);
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < trials; ++i) {
      const Trial<Key> trial = make_trial(next, size, round * trials + i);
      if ((round + i) % 2 == 1) run_trial<Btree>(trial, theirs[round]);
      run_trial<Map>(trial, ours[round]);
      if ((round + i) % 2 == 0) run_trial<Btree>(trial, theirs[round]);
    }
  }

  std::printf("%-10s %8zu", name, size);
  double product = 1;
  for (int operation = 0; operation < kOperations; ++operation) {
    const Comparison result = compare(
        rounds, [&](int round) { return ours[round][operation]; },
        [&](int round) { return theirs[round][operation]; });
    std::printf(" %5.2f (%4.0f)", result.speedup, result.ours_ns / static_cast<double>(trials));
    if (operation != kDependentFind) product *= result.speedup;
  }
  const double mean = std::pow(product, 0.25);
  std::printf(" %6.2f\n", mean);
  std::fflush(stdout);
  return mean;
}

}  // namespace skipbench::bench
