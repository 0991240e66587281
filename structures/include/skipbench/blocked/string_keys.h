// Strings in byte order, searched as numbers. Neighbouring strings begin alike, so the block keeps
// what they all share once, and of each string the four bytes that follow:
//
//   prefix      "/users/a"
//   fragments   "da\0\0"      "lan\0"        "lice"          "lice"
//   strings     "/users/ada"  "/users/alan"  "/users/alice"  "/users/alice2"
//
// A search reads a whole string only where the fragments tie.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

#include <skipbench/blocked/column.h>
#include <skipbench/blocked/padded_column.h>
#include <skipbench/blocked/vectors.h>

namespace skipbench::blocked {

template <class Key, std::size_t kCapacity>
class StringKeys {
  using Fragment = std::uint32_t;
  static constexpr std::size_t kLongestPrefix = 63;

 public:
  static constexpr std::size_t kSearchedBytes =
      kCapacity * (sizeof(Fragment) + 1) + kLongestPrefix + 1;

  const Key& operator[](std::size_t at) const noexcept { return strings_[at]; }

  template <class Probe>
  Found find(const Probe& probe, std::size_t size, const auto& less) const {
    if constexpr (std::convertible_to<const Probe&, std::string_view>) {
      return search(probe, size);
    } else {
      const std::size_t at =
          first_not(size, [&](std::size_t i) { return less(strings_[i], probe); });
      return {at, at < size && !less(probe, strings_[at])};
    }
  }
  std::size_t lower_bound(const auto& probe, std::size_t size, const auto& less) const {
    return find(probe, size, less).at;
  }

  void append(std::size_t size, Key&& key) noexcept {
    fragments_.append(size, admit(key, size));
    strings_.append(size, std::move(key));
  }
  void insert(std::size_t at, std::size_t size, Key&& key) noexcept {
    // A key between two others shares whatever they share.
    fragments_.insert(at, size, at > 0 && at < size ? fragment(key) : admit(key, size));
    strings_.insert(at, size, std::move(key));
  }
  void replace(std::size_t at, std::size_t size, Key&& key) noexcept {
    fragments_[at] = admit(key, size);
    strings_.replace(at, size, std::move(key));
  }
  void erase(auto... range) noexcept {
    fragments_.erase(range...);
    strings_.erase(range...);
  }
  void take(StringKeys& source, const Transfer& transfer) noexcept {
    const auto [to, size, from, source_size, count] = transfer;
    fragments_.take(source.fragments_, transfer);
    strings_.take(source.strings_, transfer);
    source.fit_prefix(source_size - count);
    if (!fit_prefix(size + count)) cut_fragments(to, to + count);
  }

 private:
  Found search(std::string_view key, std::size_t size) const noexcept {
    strings_.prefetch();
    if (const int order = key.substr(0, prefix_size_).compare(prefix()); order != 0) {
      return {order < 0 ? 0 : size, false};
    }
    const Fragment target = fragment(key);
    std::size_t begin = fragments_.count_below(target);
    if (begin == size || fragments_[begin] != target) return {begin, false};

    std::size_t end = begin + 1;
    while (end < size && fragments_[end] == target) ++end;
    // Paths and URLs tie in long runs. Asking for all of them at once overlaps the cache misses.
    if (end - begin > 1) {
      for (std::size_t i = begin; i < end; ++i) __builtin_prefetch(strings_[i].data());
    }
    while (begin < end) {
      const std::size_t middle = (begin + end) / 2;
      const int order = key.compare(strings_[middle]);
      if (order == 0) return {middle, true};
      (order < 0 ? end : begin) = middle + (order > 0);
    }
    return {begin, false};
  }

  std::string_view prefix() const noexcept { return {prefix_.data(), prefix_size_}; }

  // The bytes after the prefix as a big-endian number, with zeros past the key's end.
  Fragment fragment(std::string_view key) const noexcept {
    if (key.size() < sizeof(Fragment)) [[unlikely]] {
      std::array<char, 2 * sizeof(Fragment)> padded{};
      std::copy(key.begin(), key.end(), padded.begin());
      return big_endian(padded.data() + prefix_size_);
    }
    // Near the end, read the last four bytes and shift out those that belong to the prefix.
    const std::size_t from = std::min<std::size_t>(prefix_size_, key.size() - sizeof(Fragment));
    return static_cast<Fragment>(std::uint64_t{big_endian(key.data() + from)}
                                 << 8 * (prefix_size_ - from));
  }
  static Fragment big_endian(const char* bytes) noexcept {
    const auto word = load<Fragment>(bytes);
    return std::endian::native == std::endian::big ? word : __builtin_bswap32(word);
  }

  // Shortens the prefix until `key` has it too, and returns the key's fragment.
  Fragment admit(std::string_view key, std::size_t size) noexcept {
    if (size == 0) {
      set_prefix(key.substr(0, kLongestPrefix));
    } else if (!key.starts_with(prefix())) {
      set_prefix(common_prefix(key, prefix()));
      cut_fragments(0, size);
    }
    return fragment(key);
  }

  // Makes the prefix as long as the keys allow. Returns whether all fragments had to be cut anew.
  bool fit_prefix(std::size_t size) noexcept {
    if (size == 0) return false;
    const std::string_view longest =
        common_prefix(strings_[0], strings_[size - 1]).substr(0, kLongestPrefix);
    if (longest == prefix()) return false;
    set_prefix(longest);
    cut_fragments(0, size);
    return true;
  }

  static std::string_view common_prefix(std::string_view a, std::string_view b) noexcept {
    return a.substr(0, std::ranges::mismatch(a, b).in1 - a.begin());
  }
  void set_prefix(std::string_view text) noexcept {
    prefix_size_ = static_cast<std::uint8_t>(text.copy(prefix_.data(), kLongestPrefix));
  }
  void cut_fragments(std::size_t begin, std::size_t end) noexcept {
    for (std::size_t i = begin; i < end; ++i) fragments_[i] = fragment(strings_[i]);
  }

  PaddedColumn<Fragment, kCapacity> fragments_;
  std::uint8_t prefix_size_ = 0;
  std::array<char, kLongestPrefix> prefix_{};
  StoredColumn<Key, kCapacity> strings_;
};

}  // namespace skipbench::blocked
