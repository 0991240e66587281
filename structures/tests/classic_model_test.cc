// Every layout of the classic list, on random operations. Spans can be wrong for only some heights,
// so each runs under many seeds and several p.
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>

#include <gtest/gtest.h>
#include <skipbench/skip_list.h>

#include "model_check.h"

namespace skipbench::tests {
namespace {

template <class Map>
void check_many_seeds() {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    for (const double p : {0.02, 0.25, 0.5, 0.95}) {
      EXPECT_NO_THROW(check_against_model(Map(p, seed), random_bytes(seed, 1500)))
          << "seed " << seed << ", p " << p;
    }
  }
}

TEST(ClassicModel, Plain) { check_many_seeds<SkipList<std::int64_t, int>>(); }

TEST(ClassicModel, SpansInDescendingOrder) {
  check_many_seeds<RankedSkipList<std::uint64_t, std::string, std::greater<>>>();
}

TEST(ClassicModel, SpansAndCachedStringsOnTheHeapUnderALowCap) {
  constexpr ListOptions kAll{.spans = true, .cached_keys = true, .max_height = 3};
  check_many_seeds<BasicSkipList<std::string, int, std::less<>, kAll, Heap>>();
}

TEST(ClassicModel, CatchesAWrongMap) {
  struct Forgetful : SkipList<std::int64_t, int> {
    std::optional<int> take(std::int64_t key) {
      return contains(key) ? std::optional(at(key)) : std::nullopt;
    }
  };
  EXPECT_THROW(check_against_model(Forgetful(), random_bytes(1, 1500)), std::logic_error);
}

}  // namespace
}  // namespace skipbench::tests
