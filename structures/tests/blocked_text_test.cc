// A leaf of strings is searched as a trie. These keys give it every shape, in leaves of full size.
#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <iterator>
#include <map>
#include <string>
#include <utility>

#include <gtest/gtest.h>
#include <skipbench/blocked/byte_lookup.h>
#include <skipbench/blocked_skip_list.h>

#include "instruction_sets.h"

namespace skipbench::tests {
namespace {

// Few letters, so that many texts begin alike. Zero is also what a short text is padded with.
char random_letter(SplitMix64& random) { return std::array{'\0', 'a', 'b', '\xff'}[random() % 4]; }

std::string random_text(SplitMix64& random, std::size_t stem, std::size_t longest_tail) {
  std::string text(stem, 'a');
  for (std::size_t left = random() % (longest_tail + 1); left > 0; --left) {
    text += random_letter(random);
  }
  return text;
}

TEST(BlockedText, LooksUpBytesAsAPlainLoopDoes) {
  with_each_instruction_set([](std::uint64_t set) {
    SplitMix64 random(set);
    for (int trial = 0; trial < 2'000; ++trial) {
      const std::string text = random_text(random, 0, blocked::kTextReach);
      const auto flip = static_cast<std::uint8_t>(random());
      std::array<std::int16_t, 64> lanes{};
      std::uint64_t expected = 0;
      for (std::size_t i = 0; i < lanes.size(); ++i) {
        const std::size_t position = random() % blocked::kTextReach;
        const char letter = random_letter(random);
        lanes[i] =
            static_cast<std::int16_t>(position << 8 | static_cast<std::uint8_t>(letter ^ flip));
        expected |= std::uint64_t{letter == (position < text.size() ? text[position] : '\0')} << i;
      }
      const auto look_up = [&](auto isa) {
        return blocked::look_up_bytes(isa, text, lanes.data(), flip);
      };
      ASSERT_EQ(blocked::with_vectors(look_up), expected);
    }
  });
}

template <class Key, class Compare>
void expect_places_as_std_map(auto make_key) {
  BlockedSkipList<Key, int, Compare> map;
  std::map<Key, int, Compare> model;
  for (int step = 0; step < 3'000; ++step) {
    const Key key = make_key();
    const auto ours = map.lower_bound(key);
    const auto theirs = model.lower_bound(key);
    ASSERT_EQ(ours == map.end(), theirs == model.end());
    ASSERT_TRUE(ours == map.end() || ours->second == theirs->second);
    if (step % 100 == 99 && std::distance(theirs, model.end()) > 20) {
      map.erase(ours, std::next(ours, 20));
      model.erase(theirs, std::next(theirs, 20));
    } else if (step % 4 == 3 && theirs != model.end()) {
      map.erase(ours);
      model.erase(theirs);
    } else {
      step % 5 == 0 ? void(map.try_emplace(ours, key, step)) : void(map.try_emplace(key, step));
      model.try_emplace(key, step);
    }
  }
  ASSERT_TRUE(std::ranges::equal(map, model));
  map.check_invariants();
}

TEST(BlockedText, PlacesKeysAsStdMapDoes) {
  with_each_instruction_set([](std::uint64_t set) {
    SplitMix64 random(set);
    // The longer stems take the keys across the depth at which forks give out, and past it.
    for (const std::size_t stem : {0, 60, 123, 140}) {
      const auto text = [&] {
        return random_text(random, random() % 50 == 0 ? stem / 2 : stem, 8);
      };
      expect_places_as_std_map<std::string, std::less<>>(text);
      expect_places_as_std_map<std::string, std::greater<>>(text);
      expect_places_as_std_map<std::pair<std::string, int>, std::less<>>(
          [&] { return std::pair(random_text(random, stem, 3), static_cast<int>(random() % 9)); });
    }
  });
}

}  // namespace
}  // namespace skipbench::tests
