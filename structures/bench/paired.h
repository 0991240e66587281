// Paired timing for the two small programs in this folder, which use the library as a user would.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include <skipbench/coin.h>

namespace skipbench::bench {

struct Timing {
  double ns;  // In all.
  std::uint64_t answer;
};

// `work` returns a number that depends on all that it did.
Timing time(auto work) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  const std::uint64_t answer = work();
  return {std::chrono::duration<double, std::nano>(Clock::now() - start).count(), answer};
}

struct Comparison {
  double ours_ns;
  double theirs_ns;
  double speedup;
};

// Medians over rounds that alternate which side goes first. Each side is called with the round's
// number and returns a Timing. Exits if their answers differ.
Comparison compare(int rounds, auto ours, auto theirs) {
  std::vector<Comparison> samples;
  for (int round = 0; round < rounds; ++round) {
    Timing their_timing{};
    if (round % 2 == 1) their_timing = theirs(round);
    const Timing our_timing = ours(round);
    if (round % 2 == 0) their_timing = theirs(round);
    if (our_timing.answer != their_timing.answer) {
      std::fputs("the two sides gave different answers\n", stderr);
      std::exit(EXIT_FAILURE);
    }
    samples.push_back({our_timing.ns, their_timing.ns, their_timing.ns / our_timing.ns});
  }
  const auto median = [&](double Comparison::* field) {
    std::ranges::sort(samples, {}, field);
    return samples[samples.size() / 2].*field;
  };
  return {median(&Comparison::ours_ns), median(&Comparison::theirs_ns),
          median(&Comparison::speedup)};
}

using Keys = std::vector<std::uint64_t>;

inline Keys random_keys(std::size_t count, std::uint64_t seed) {
  Keys keys(count);
  std::ranges::generate(keys, SplitMix64(seed));
  return keys;
}

inline Keys shuffled(Keys keys) {
  SplitMix64 random(keys.front());
  for (std::size_t left = keys.size(); left > 1; --left)
    std::swap(keys[left - 1], keys[random() % left]);
  return keys;
}

}  // namespace skipbench::bench
