// A small sorted set: its records back to back in one buffer, in order, and found by reading them
// all. A hash table and an index would be many times the size of a few members, and no faster.
//
//   [ score: 8 bytes | length: 1 byte | the member ] [ score | length | member ] ...
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <optional>
#include <string_view>
#include <vector>

#include <skipbench/detail/invariant.h>
#include <skipbench/detail/require.h>
#include <skipbench/sorted_set/ranges.h>

namespace skipbench::sorted_set {

// IndexedSet has the same members, and basic_sorted_set.h says what they mean.
class PackedSet {
 public:
  static constexpr std::size_t kMostMembers = 16;
  static constexpr std::size_t kLongestMember = 64;

  std::size_t size() const noexcept { return size_; }
  bool has_room_for(std::string_view member) const noexcept {
    return size_ < kMostMembers && member.size() <= kLongestMember;
  }

  std::optional<double> score(std::string_view member) const noexcept {
    const Place place = find(member);
    return place.rank < size_ ? std::optional(read(place.offset).score) : std::nullopt;
  }
  std::optional<std::size_t> rank(std::string_view member) const noexcept {
    const Place place = find(member);
    return place.rank < size_ ? std::optional(place.rank) : std::nullopt;
  }
  std::size_t rank(const Boundary& boundary) const noexcept { return find(boundary).rank; }
  Entry at(std::size_t rank) const noexcept { return read(find(rank).offset); }

  void walk(const Ranks& ranks, bool reverse, auto& visit) const {
    std::array<std::size_t, kMostMembers + 1> offsets;
    find_if([&](Place place, const Entry&) {
      offsets[place.rank] = place.offset;
      return place.rank == ranks.to;
    });
    for (std::size_t i = ranks.from; i < ranks.to; ++i) {
      const Entry entry = read(offsets[reverse ? ranks.from + ranks.to - 1 - i : i]);
      visit(entry.member, entry.score);
    }
  }

  // Replaces the entry for `member` if it `is_present`. Requires: if it is not, there is room.
  void assign(std::string_view member, double score, bool is_present) {
    SKIPBENCH_REQUIRE(is_present || has_room_for(member), "a packed set is full");
    // `member` may lie in the buffer, so the record is made before anything moves.
    std::array<char, kHeader + kLongestMember> record;
    std::memcpy(record.data(), &score, sizeof score);
    record[sizeof score] = static_cast<char>(member.size());
    const auto end = std::ranges::copy(member, record.begin() + kHeader).out;
    member = {record.data() + kHeader, member.size()};

    if (is_present) remove(member);  // This leaves room, so the insert cannot fail.
    const Place place = find(Boundary{score, member, Boundary::kBeforeMember});
    bytes_.insert(bytes_.begin() + place.offset, record.begin(), end);
    ++size_;
  }

  bool remove(std::string_view member) noexcept {
    const Place place = find(member);
    if (place.rank == size_) return false;
    const auto record = bytes_.begin() + place.offset;
    bytes_.erase(record, record + kHeader + member.size());
    --size_;
    return true;
  }
  std::size_t remove(const Ranks& ranks) noexcept {
    bytes_.erase(bytes_.begin() + find(ranks.from).offset, bytes_.begin() + find(ranks.to).offset);
    size_ -= ranks.to - ranks.from;
    return ranks.to - ranks.from;
  }

  // Each member is present once, and the records fill the buffer.
  void check_invariants() const {
    for (std::size_t i = 0; i < size_; ++i) detail::require_invariant(rank(at(i).member) == i, 2);
    detail::require_invariant(find(size_).offset == bytes_.size(), 2);
  }

 private:
  static constexpr std::size_t kHeader = sizeof(double) + 1;

  struct Place {
    std::size_t rank = 0;
    std::size_t offset = 0;
  };

  Entry read(std::size_t offset) const noexcept {
    const char* record = bytes_.data() + offset;
    double score = 0;
    std::memcpy(&score, record, sizeof score);
    return {{record + kHeader, static_cast<unsigned char>(record[sizeof score])}, score};
  }

  // The first place for which stop(place, entry) holds, or the end.
  Place find_if(auto stop) const noexcept {
    Place place;
    for (; place.rank < size_; ++place.rank) {
      const Entry entry = read(place.offset);
      if (stop(place, entry)) break;
      place.offset += kHeader + entry.member.size();
    }
    return place;
  }
  Place find(std::size_t rank) const noexcept {
    return find_if([=](Place place, const Entry&) { return place.rank == rank; });
  }
  Place find(std::string_view member) const noexcept {
    // Members tend to begin alike, so their ends are compared first.
    constexpr std::size_t kEnd = 4;
    return find_if([=](Place, const Entry& entry) {
      const std::size_t size = member.size();
      return entry.member.size() == size &&
             (size < kEnd ||
              std::memcmp(&entry.member[size - kEnd], &member[size - kEnd], kEnd) == 0) &&
             entry.member == member;
    });
  }
  Place find(const Boundary& boundary) const noexcept {
    return find_if([&](Place, const Entry& entry) { return !boundary.is_after(entry); });
  }

  std::vector<char> bytes_;
  std::size_t size_ = 0;
};

}  // namespace skipbench::sorted_set
