// Which keys get an abbreviation, and that none contradicts its comparator.
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <gtest/gtest.h>
#include <skipbench/blocked/abbreviation.h>

namespace skipbench::tests {

enum class Suit : std::int8_t { kClubs = -1, kHearts, kSpades };
enum class ByOperator { kLow, kHigh };
bool operator<(ByOperator a, ByOperator b) { return static_cast<int>(a) > static_cast<int>(b); }
enum class ByLess { kLow, kHigh };
enum class AceHigh { kJoker, kAce, kTwo };
enum Plain { kFirst, kSecond };

}  // namespace skipbench::tests

template <>
struct std::less<skipbench::tests::ByLess> {
  bool operator()(skipbench::tests::ByLess a, skipbench::tests::ByLess b) const { return a > b; }
};
template <>
struct std::less<skipbench::tests::AceHigh> {
  using Card = skipbench::tests::AceHigh;
  constexpr bool operator()(Card a, Card b) const {
    return a != Card::kAce && (b == Card::kAce || a < b);
  }
};

namespace skipbench::tests {
namespace {

using blocked::KeyOrder;
using blocked::NoAbbreviation;

template <class Abbreviation>
bool precedes(Abbreviation a, Abbreviation b) {
  if constexpr (blocked::IsText<Abbreviation>) {
    return a.compare(b, 0) < 0;
  } else {
    return a < b;
  }
}

template <bool kExact, class Key, class Compare>
void expect_agreement(const std::vector<Key>& keys, Compare less) {
  using Order = KeyOrder<Key, Compare>;
  static_assert(Order::kExact == kExact);
  std::size_t told_apart = 0;
  for (const Key& a : keys) {
    for (const Key& b : keys) {
      const bool before = precedes(Order::abbreviate(a), Order::abbreviate(b));
      told_apart += before;
      ASSERT_TRUE(kExact ? before == less(a, b) : !before || less(a, b));
    }
  }
  EXPECT_GT(told_apart, 0);
}

template <bool kExact = true, class Key>
void expect_known_order(const std::vector<Key>& keys) {
  expect_agreement<kExact>(keys, std::less<Key>());
  expect_agreement<kExact>(keys, std::greater<>());
}

template <class T>
std::vector<T> extremes() {
  using Limits = std::numeric_limits<T>;
  return {Limits::lowest(),
          Limits::max(),
          T(0),
          T(1),
          T(-1),
          T(-T(0)),
          Limits::min(),
          Limits::infinity(),
          T(-Limits::infinity()),
          Limits::denorm_min()};
}

template <class Key, class A, class B>
std::vector<Key> all_pairs(const std::vector<A>& firsts, const std::vector<B>& seconds) {
  std::vector<Key> keys;
  for (const A& first : firsts) {
    for (const B& second : seconds) keys.push_back(Key{first, second});
  }
  return keys;
}

// Each has one telling item, at each position in turn.
template <class T, std::size_t kSize>
std::vector<std::array<T, kSize>> arrays() {
  std::vector<std::array<T, kSize>> keys(3 * kSize);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    keys[i][i / 3] = static_cast<T>(std::array{1, 0x80, 0xff}[i % 3]);
  }
  return keys;
}

const std::vector<std::string> kStrings = {"",
                                           std::string(1, '\0'),
                                           "a",
                                           "ab",
                                           "\xff",
                                           "abcdefgh",
                                           "abcdefghi",
                                           std::string(40, 'z') + 'a',
                                           std::string(40, 'z') + 'b'};

TEST(BlockedKeys, Numbers) {
  expect_known_order(extremes<std::int8_t>());
  expect_known_order(extremes<int>());
  expect_known_order(extremes<std::uint64_t>());
  expect_known_order(extremes<std::int64_t>());
  expect_known_order(extremes<float>());
  expect_known_order(extremes<double>());
  constexpr auto kHuge = blocked::SignedWidest{1} << (8 * sizeof(blocked::Widest) - 2);
  expect_known_order(std::vector<blocked::SignedWidest>{-kHuge, -1, 0, 1, kHuge, kHuge + 1});
  expect_known_order(std::vector{Suit::kClubs, Suit::kHearts, Suit::kSpades});
  using Day = std::chrono::sys_days;
  expect_known_order(std::vector{Day::min(), Day(), Day::max()});
}

TEST(BlockedKeys, ArraysPairsAndTuples) {
  expect_known_order(arrays<unsigned char, 16>());
  expect_known_order(arrays<signed char, 11>());
  expect_known_order(arrays<short, 3>());
  expect_known_order<false>(arrays<std::byte, 20>());
  using Mixed = std::pair<double, int>;
  const auto mixed = all_pairs<Mixed>(extremes<double>(), extremes<int>());
  expect_known_order(mixed);
  expect_known_order<false>(
      all_pairs<std::tuple<std::int64_t, Mixed>>(std::vector<std::int64_t>{-1, 0}, mixed));
}

TEST(BlockedKeys, Strings) {
  expect_known_order(kStrings);
  expect_known_order<false>(all_pairs<std::pair<std::string, int>>(kStrings, extremes<int>()));
  expect_known_order<false>(all_pairs<std::pair<int, std::string>>(extremes<int>(), kStrings));
}

struct Point {
  int x;
  int y;
  friend auto operator<=>(const Point&, const Point&) = default;
};
struct PointOrder : std::less<Point> {
  static auto abbreviate(const Point& point) { return std::pair(point.x, point.y); }
};

TEST(BlockedKeys, AComparatorMayAbbreviate) {
  expect_agreement<false>(all_pairs<Point>(extremes<int>(), extremes<int>()), PointOrder());
}

template <class Key, class Compare = std::less<Key>, class Probe = Key>
constexpr bool kUnknown =
    std::is_same_v<decltype(KeyOrder<Key, Compare>::abbreviate(std::declval<const Probe&>())),
                   NoAbbreviation>;

template <class T>
struct ConvertsTo {
  operator T() const;
};

static_assert(kUnknown<Point> && kUnknown<std::pair<int, Point>> && kUnknown<long double>);
static_assert(kUnknown<ByOperator> && kUnknown<ByLess> && kUnknown<AceHigh>);
static_assert(!kUnknown<Plain>);
static_assert(kUnknown<std::string, std::less<>, ConvertsTo<std::string_view>>);
static_assert(kUnknown<Point, PointOrder, ConvertsTo<Point>>);
static_assert(kUnknown<int, std::less<>, double>);
static_assert(!kUnknown<std::string, std::less<>, std::string_view>);
static_assert(!kUnknown<std::string, std::less<>, std::remove_cvref_t<decltype("literal")>>);

}  // namespace
}  // namespace skipbench::tests
