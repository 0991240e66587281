// A key's abbreviation stands in for it in a search. It is an unsigned number or a Text, and if one
// key's abbreviation comes before another's, so does the key. It is exact if keys whose
// abbreviations tie are equivalent; otherwise the comparator settles ties. docs/keys.md has the
// table of which key gets what.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <climits>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include <skipbench/blocked/text.h>

namespace skipbench::blocked {

#ifdef __SIZEOF_INT128__
__extension__ using Widest = unsigned __int128;
__extension__ using SignedWidest = __int128;
#else
using Widest = std::uint64_t;
using SignedWidest = std::int64_t;
#endif

// For a key whose order only its comparator knows.
struct NoAbbreviation {};

template <class T>
concept IsText = std::same_as<T, Text<false>> || std::same_as<T, Text<true>>;
template <class T>
concept IsNumber = std::same_as<T, std::uint64_t> || std::same_as<T, Widest>;

namespace encoding {

inline constexpr int kMostBits = CHAR_BIT * sizeof(Widest);

// A value's order under `<`, as a number of `kBitCount` bits.
template <int kBitCount, bool kIsExact>
struct Bits {
  static constexpr int kCount = kBitCount;
  static constexpr bool kExact = kIsExact;
  using Number = std::conditional_t<kCount <= 64, std::uint64_t, Widest>;
  Number number;
};
// The same, as a string.
template <bool kIsExact>
struct Bytes {
  static constexpr bool kExact = kIsExact;
  std::string_view bytes;
};
struct Unknown {
  static constexpr bool kExact = false;
};

template <class T>
concept IsBytes = requires(T encoded) { encoded.bytes; };

// The order of a pair, from those of its parts. What follows an inexact part cannot be used.
template <class First, class Second>
constexpr auto join(First first, Second second) noexcept {
  if constexpr (std::same_as<First, Unknown> || std::same_as<Second, Unknown>) {
    return Unknown();
  } else if constexpr (IsBytes<First>) {
    return Bytes<false>{first.bytes};
  } else if constexpr (!First::kExact || First::kCount == kMostBits) {
    return Bits<First::kCount, false>{first.number};
  } else if constexpr (IsBytes<Second>) {
    return join(first, Bits<64, false>{bytes_at(second.bytes, 0)});
  } else {
    constexpr int kTaken = std::min(Second::kCount, kMostBits - First::kCount);
    using Both = Bits<First::kCount + kTaken, Second::kExact && kTaken == Second::kCount>;
    return Both{typename Both::Number{first.number} << kTaken |
                second.number >> (Second::kCount - kTaken)};
  }
}
constexpr auto join_all(auto first, auto... rest) noexcept {
  if constexpr (sizeof...(rest) == 0) {
    return first;
  } else {
    return join(first, join_all(rest...));
  }
}

template <class T, template <class...> class Template>
inline constexpr bool kIsA = false;
template <template <class...> class Template, class... Parts>
inline constexpr bool kIsA<Template<Parts...>, Template> = true;

template <class T>
inline constexpr bool kIsArray = false;
template <class T, std::size_t kSize>
inline constexpr bool kIsArray<std::array<T, kSize>> = kSize > 0;

template <class T>
concept Integer = std::integral<T> || std::same_as<T, Widest> || std::same_as<T, SignedWidest>;
template <class T>
concept String = std::same_as<T, std::string> || std::same_as<T, std::string_view>;
template <class T>
concept Byte = std::same_as<T, std::byte> || (std::integral<T> && sizeof(T) == 1);

// A program may give its enum an order of its own, by an operator or by specialising std::less.
template <class T>
concept HasOwnOperator = requires(T value) { operator<(value, value); } ||
                         requires(T value) { operator<=>(value, value); };
// Nothing tells a specialised std::less from the standard one, so it is tried on many numbers: the
// enum's first 256 and its powers of two, on both sides of zero, or 0 and 1 if it may have no more.
template <class T>
constexpr bool compares_as_numbers() {
  using Number = std::underlying_type_t<T>;
  const auto agrees = [](Number a, Number b) {
    return std::less<T>()(T(a), T(b)) == (a < b) && std::greater<T>()(T(a), T(b)) == (a > b);
  };
  bool all_agree = agrees(0, 1) && agrees(1, 0);
  if constexpr (requires { T{Number{0}}; }) {
    for (std::uint64_t n = 1; n != 0; n += n < 256 ? 1 : n) {
      const std::uint64_t before = n <= 256 ? n - 1 : n / 2;
      all_agree =
          all_agree && agrees(Number(before), Number(n)) && agrees(Number(-n), Number(-before));
    }
  }
  return all_agree;
}
template <class T>
concept PlainEnum = std::is_enum_v<T> && !HasOwnOperator<T> &&
                    requires { typename std::enable_if_t<compares_as_numbers<T>()>; };

template <class T>
auto encode(const T& value) noexcept;

template <class T>
auto encode_integer(T value) noexcept {
  using Result = Bits<CHAR_BIT * sizeof(T), true>;
  using Number = typename Result::Number;
  constexpr Number kTop = Number{1} << (Result::kCount - 1);
  constexpr Number kLowest = static_cast<T>(-1) < T{0} ? -kTop : 0;
  return Result{static_cast<Number>(value) - kLowest};
}

// Subtracting a negative number's magnitude makes -0 equal to 0.
template <class T>
auto encode_float(T value) noexcept {
  using Word = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  constexpr Word kSign = Word{1} << (CHAR_BIT * sizeof(T) - 1);
  const auto bits = std::bit_cast<Word>(value);
  const Word negative = -(bits / kSign);
  return encode_integer<Word>(kSign + ((bits % kSign ^ negative) - negative));
}

// Items from kFrom on. Bytes are taken eight at a time.
template <std::size_t kFrom, class T, std::size_t kSize>
auto encode_array(const std::array<T, kSize>& items) noexcept {
  constexpr std::size_t kTaken = Byte<T> && kSize - kFrom >= 8 ? 8 : 1;
  const auto first = [&] {
    if constexpr (kTaken == 8) {
      constexpr std::uint64_t kSigns = std::is_signed_v<T> ? 0x8080808080808080 : 0;
      return encode_integer(big_endian<std::uint64_t>(&items[kFrom]) ^ kSigns);
    } else {
      return encode(items[kFrom]);
    }
  }();
  if constexpr (kFrom + kTaken == kSize) {
    return first;
  } else if constexpr (CHAR_BIT * kFrom >= kMostBits) {
    return join(first, Bits<1, false>{});
  } else {
    return join(first, encode_array<kFrom + kTaken>(items));
  }
}

template <class T>
auto encode(const T& value) noexcept {
  if constexpr (Integer<T>) {
    return encode_integer(value);
  } else if constexpr (PlainEnum<T>) {
    return encode_integer(static_cast<std::underlying_type_t<T>>(value));
  } else if constexpr (std::same_as<T, float> || std::same_as<T, double>) {
    return encode_float(value);
  } else if constexpr (String<T>) {
    return Bytes<true>{value};
  } else if constexpr (kIsA<T, std::chrono::duration>) {
    return encode(value.count());
  } else if constexpr (kIsA<T, std::chrono::time_point>) {
    return encode(value.time_since_epoch());
  } else if constexpr (kIsArray<T>) {
    return encode_array<0>(value);
  } else if constexpr ((kIsA<T, std::pair> || kIsA<T, std::tuple>) && !std::is_empty_v<T> &&
                       !requires { operator<(value, value); }) {
    return std::apply([](const auto&... parts) { return join_all(encode(parts)...); }, value);
  } else {
    return Unknown();
  }
}

template <bool kDescending, class Encoded>
auto to_abbreviation(Encoded encoded) noexcept {
  if constexpr (std::same_as<Encoded, Unknown>) {
    return NoAbbreviation();
  } else if constexpr (IsBytes<Encoded>) {
    return Text<kDescending>{encoded.bytes};
  } else {
    // Searches look at a wide number's high word first, so that should be full.
    const auto number = encoded.number << (Encoded::kCount > 64 ? kMostBits - Encoded::kCount : 0);
    return kDescending ? ~number : number;
  }
}

// Whether the comparator abbreviates this very type, not some other that it converts to.
template <class Compare, class Probe>
concept Abbreviates = requires(const Probe& probe) { Compare::abbreviate(probe); } && (requires {
  static_cast<decltype(Compare::abbreviate(std::declval<const Probe&>())) (*)(const Probe&)>(
      &Compare::abbreviate);
} || requires {
  static_cast<decltype(Compare::abbreviate(std::declval<const Probe&>())) (*)(std::decay_t<Probe>)>(
      &Compare::abbreviate);
});

}  // namespace encoding

// What is known of the order that `Compare` gives to `Key`.
template <class Key, class Compare>
class KeyOrder {
  static constexpr bool kHooked = requires(const Key& key) { Compare::abbreviate(key); };
  static constexpr bool kDescending = std::same_as<Compare, std::greater<Key>> ||
                                      std::same_as<Compare, std::greater<>> ||
                                      std::same_as<Compare, std::ranges::greater>;
  static constexpr bool kStandard = kDescending || std::same_as<Compare, std::less<Key>> ||
                                    std::same_as<Compare, std::less<>> ||
                                    std::same_as<Compare, std::ranges::less>;

  template <class Probe>
  static constexpr bool kSpellsString =
      encoding::String<Probe> || std::same_as<std::decay_t<const Probe>, const char*> ||
      std::same_as<Probe, char*>;

  template <class Probe>
  static auto encode(const Probe& probe) noexcept {
    constexpr bool kIsKey = std::same_as<Probe, Key>;
    if constexpr (kHooked && (kIsKey || encoding::Abbreviates<Compare, Probe>)) {
      using Result = decltype(Compare::abbreviate(probe));
      static_assert(
          std::is_reference_v<Result> || std::is_trivially_destructible_v<Result>,
          "skipbench: abbreviate() must return a std::string_view, not a copy of a string");
      return encoding::encode(Compare::abbreviate(probe));
    } else if constexpr (kStandard && kIsKey) {
      return encoding::encode(probe);
    } else if constexpr (kStandard && encoding::String<Key> && kSpellsString<Probe>) {
      return encoding::encode(std::string_view(probe));
    } else {
      return encoding::Unknown();
    }
  }
  using Encoded = decltype(encode(std::declval<const Key&>()));
  static_assert(!kHooked || !std::same_as<Encoded, encoding::Unknown>,
                "skipbench: abbreviate() must return a type that docs/keys.md lists");

 public:
  // std::uint64_t, Widest, a Text or NoAbbreviation.
  using Abbreviation = decltype(encoding::to_abbreviation<kDescending>(Encoded()));
  static constexpr bool kExact = !kHooked && Encoded::kExact;

  // Abbreviates a key, or a probe for a transparent comparator. A probe gets NoAbbreviation unless
  // it is certain to be ordered as the keys are. A Text refers into the key.
  template <class Probe>
  [[gnu::always_inline]] static auto abbreviate(const Probe& probe) noexcept {
    if constexpr (std::same_as<decltype(encode(probe)), Encoded>) {
      return encoding::to_abbreviation<kDescending>(encode(probe));
    } else {
      return NoAbbreviation();
    }
  }
};

}  // namespace skipbench::blocked
