#include <skipbench/blocked_skip_list.h>

#include <cstdint>
#include <functional>
#include <string>

#include <gtest/gtest.h>

#include "model_check.h"

namespace skipbench::tests {
namespace {

// Tiny blocks split and merge at once, on many levels. Blocks of 16 fill whole vectors.
constexpr BlockOptions kTiny{.leaf_capacity = 4, .index_capacity = 4, .slotted_leaves = false};
constexpr BlockOptions kTinySlotted{
    .spans = true, .leaf_capacity = 5, .index_capacity = 4, .slotted_leaves = true};
constexpr BlockOptions kTinyRanked{.spans = true, .leaf_capacity = 5, .index_capacity = 4};
constexpr BlockOptions kTinyCoin{
    .promotion = Promotion::kByCoin, .leaf_capacity = 4, .index_capacity = 5};
constexpr BlockOptions kSmallRanked{
    .spans = true, .leaf_capacity = 16, .index_capacity = 16, .slotted_leaves = false};

struct Nothing {};

// Many keys share an abbreviation, so the comparator has ties to settle.
struct Abbreviating {
  static std::uint64_t abbreviate(std::uint64_t key) { return key / 8; }
  bool operator()(std::uint64_t a, std::uint64_t b) const { return a < b; }
};

template <class Map>
class BlockedModel : public testing::Test {};

using Maps =
    testing::Types<BasicBlockedSkipList<std::uint64_t, std::uint64_t, std::less<>, kTiny>,
                   BasicBlockedSkipList<std::int64_t, std::string, std::less<>, kTinySlotted>,
                   BasicBlockedSkipList<std::string, std::string, std::less<>, kTinyRanked>,
                   BasicBlockedSkipList<int, std::string, std::greater<>, kTinyCoin>,
                   BasicBlockedSkipList<double, float, std::less<>, kSmallRanked>,
                   BasicBlockedSkipList<std::uint64_t, Nothing, Abbreviating, kSmallRanked>,
                   BlockedSkipList<std::int64_t, std::uint8_t>, BlockedSkipList<std::string, int>>;
TYPED_TEST_SUITE(BlockedModel, Maps);

TYPED_TEST(BlockedModel, AgreesWithStdMapAtEveryStep) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    ASSERT_NO_THROW(check_against_model(TypeParam(0.5, seed), random_bytes(seed, 2'500))) << seed;
  }
}

}  // namespace
}  // namespace skipbench::tests
