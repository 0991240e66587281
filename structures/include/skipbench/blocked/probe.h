// A probe is what a search looks for. Its abbreviation narrows a block down to the keys that tie
// with it, and then it is asked:
//
//   position(ties, key_at)    the first of those keys that is not below it
//   matches(key)              whether a key is equivalent to it; unless kMatchesOne, several may be
#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>

#include <skipbench/blocked/abbreviation.h>
#include <skipbench/blocked/search.h>

namespace skipbench::blocked {

// Positions [begin, end) in a block.
struct Range {
  std::size_t begin;
  std::size_t end;
};

// The keys that tie with a probe.
struct Ties : Range {
  std::size_t shared_bytes = 0;  // Strings: how far they are known to agree with it.
};

// The ordinary binary search, where order_at(i) is negative for a key below the one sought, and 0
// only for that one. When comparisons are slow, it beats first_not(): the processor guesses each
// branch, and starts on the next comparison.
[[gnu::always_inline]] inline std::size_t bisect(Range range, auto order_at) {
  while (range.begin < range.end) {
    const std::size_t middle = (range.begin + range.end) / 2;
    const int order = order_at(middle);
    if (order == 0) return middle;
    if (order < 0) {
      range.begin = middle + 1;
    } else {
      range.end = middle;
    }
  }
  return range.begin;
}

template <class Order>
struct NumberProbe {
  static constexpr bool kMatchesOne = true;
  typename Order::Abbreviation abbreviation;

  // Picks one of four parts at each step. Its three reads do not wait for each other, as a binary
  // search's do. Requires: 64 keys or fewer.
  [[gnu::always_inline]] std::size_t position(Range range, auto key_at) const noexcept {
    if (range.begin == range.end) return range.begin;
    const auto below = [&](std::size_t i) -> std::size_t {
      return Order::abbreviate(key_at(std::min(i, range.end - 1))) < abbreviation;
    };
    std::size_t at = range.begin;
    if (range.end - range.begin > 16) at += 16 * (below(at + 15) + below(at + 31) + below(at + 47));
    if (range.end - range.begin > 4) at += 4 * (below(at + 3) + below(at + 7) + below(at + 11));
    return std::min(at + below(at) + below(at + 1) + below(at + 2) + below(at + 3), range.end);
  }
  [[gnu::always_inline]] bool matches(const auto& key) const noexcept {
    return Order::abbreviate(key) == abbreviation;
  }
};

template <class Order>
struct TextProbe {
  static constexpr bool kMatchesOne = true;
  typename Order::Abbreviation abbreviation;

  [[gnu::always_inline]] std::size_t position(Ties ties, auto key_at) const noexcept {
    return bisect(ties, [&](std::size_t i) {
      return Order::abbreviate(key_at(i)).compare(abbreviation, ties.shared_bytes);
    });
  }
  [[gnu::always_inline]] bool matches(const auto& key) const noexcept {
    return abbreviation.bytes == key;
  }
};

// For an abbreviation that is inexact or missing. The comparator is called out of line, so that it
// is compiled once: with AVX-512, a compiler may round its arithmetic differently.
template <class Layout, class Sought, class Abbreviation>
struct ComparingProbe {
  static constexpr bool kMatchesOne = std::is_same_v<Sought, typename Layout::Key>;
  [[no_unique_address]] Abbreviation abbreviation;
  const Sought* sought;
  const typename Layout::Compare* less;

  [[gnu::always_inline]] std::size_t position(Range range, auto key_at) const {
    if constexpr (IsNumber<Abbreviation>) {
      const NumberProbe<typename Layout::Order> number{abbreviation};
      range.begin = number.position(range, key_at);
      // Equal abbreviations are rare, so the first of them nearly always ends the search.
      if (range.begin == range.end || !number.matches(key_at(range.begin)) ||
          !is_after(key_at(range.begin))) {
        return range.begin;
      }
      ++range.begin;
    }
    return position_by_comparing(range, key_at);
  }
  [[gnu::noinline]] bool matches(const auto& key) const {
    return !(*less)(*sought, key) && !(*less)(key, *sought);
  }

 private:
  [[gnu::noinline]] bool is_after(const auto& key) const { return (*less)(key, *sought); }
  [[gnu::noinline]] std::size_t position_by_comparing(Range range, auto key_at) const {
    const auto is_before = [&](std::size_t i) -> bool { return (*less)(key_at(i), *sought); };
    if constexpr (!Layout::kPlain && std::is_trivially_destructible_v<typename Layout::Key>) {
      return first_not(range.begin, range.end, is_before);
    }
    return bisect(range, [&](std::size_t i) { return is_before(i) ? -1 : 1; });
  }
};

// Finds the first key for which `is_before` fails.
template <class IsBefore>
struct PredicateProbe {
  static constexpr bool kMatchesOne = false;
  [[no_unique_address]] NoAbbreviation abbreviation;
  IsBefore is_before;

  std::size_t position(Range range, auto key_at) const {
    return first_not(range.begin, range.end,
                     [&](std::size_t i) -> bool { return is_before(key_at(i)); });
  }
  bool matches(const auto& /*key*/) const noexcept { return false; }
};

template <class Probe>
concept Abbreviated = !std::same_as<decltype(Probe::abbreviation), NoAbbreviation>;

// The probe refers to `sought` and `less`.
template <class Layout, class Sought>
[[gnu::always_inline]] inline auto make_probe(const Sought& sought,
                                              const typename Layout::Compare& less) {
  using Order = typename Layout::Order;
  using Abbreviation = decltype(Order::abbreviate(sought));
  if constexpr (Order::kExact && IsNumber<Abbreviation>) {
    return NumberProbe<Order>{Order::abbreviate(sought)};
  } else if constexpr (Order::kExact && IsText<Abbreviation> &&
                       encoding::String<typename Layout::Key>) {
    return TextProbe<Order>{Order::abbreviate(sought)};
  } else {
    return ComparingProbe<Layout, Sought, Abbreviation>{
        Order::abbreviate(sought), std::addressof(sought), std::addressof(less)};
  }
}

}  // namespace skipbench::blocked
