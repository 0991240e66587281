// One structure alone, in a plain loop with none of the harness: what a figure taken in turns
// should agree with. scripts/check_turns.py compares the two.
//
//   long_run STRUCTURE SIZE SEED    prints the nanoseconds of a lookup
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <random>
#include <string>
#include <vector>

#include <absl/container/btree_map.h>
#include <skipbench/blocked_skip_list.h>
#include <skipbench/skip_list.h>

namespace {

using Key = std::uint64_t;
// As in the subject of that name, each node is on the heap.
using Pugh =
    skipbench::BasicSkipList<Key, Key, std::less<Key>, skipbench::kPlainLinks, skipbench::Heap>;

// The first lookups only settle the caches.
[[gnu::noinline, gnu::flatten]] double nanoseconds_per_lookup(auto map, std::size_t size,
                                                              std::mt19937_64 random) {
  constexpr std::size_t kUntimed = 200'000;
  constexpr std::size_t kTimed = 600'000;
  std::vector<Key> keys(size);
  for (Key& key : keys) key = random();
  std::vector<Key> sought(kUntimed + kTimed);
  for (Key& key : sought) key = keys[random() % size];
  for (const Key key : keys) map.try_emplace(key, key);

  Key wrong_bits = 0;
  auto start = std::chrono::steady_clock::now();
  for (std::size_t i = 0; i < sought.size(); ++i) {
    if (i == kUntimed) start = std::chrono::steady_clock::now();
    const Key key = sought[i];
    const auto found = map.find(key);
    wrong_bits |= (found == map.end() ? 0 : found->second) ^ key;
  }
  const std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - start;
  if (wrong_bits != 0) std::abort();
  return took.count() / kTimed;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const auto run = [&](auto map) {
    const std::mt19937_64 random(std::stoull(words[2]));
    std::cout << nanoseconds_per_lookup(std::move(map), std::stoull(words[1]), random) << '\n';
    return 0;
  };
  if (words.size() == 3) {
    if (words[0] == "pugh") return run(Pugh(0.25, std::stoull(words[2])));
    if (words[0] == "blocked") return run(skipbench::BlockedSkipList<Key, Key>());
    if (words[0] == "absl-btree") return run(absl::btree_map<Key, Key>());
  }
  std::cerr << "usage: long_run pugh|blocked|absl-btree SIZE SEED\n";
  return 2;
}
