// The heads of strings (see heads.h). A tag is a hash, which finds a key that is present.
//
// Neighbouring strings begin alike, so their first bytes would tell nothing. An entry's head is its
// fork: the depth at which it parts from the entry before, and the byte that it has there.
//
//   key    /usr/bin/cc    /usr/lib/a.so   /usr/lib/m.so   /usr/share
//   fork   none           5, l            9, m            5, s
//
// The forks are the branches of a trie. A search follows those whose bytes the key has, and skips
// the bytes between. That leads to an entry which shares as much with the key as any does, and
// reading that one string tells where the key belongs.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <skipbench/blocked/byte_lookup.h>
#include <skipbench/blocked/heads.h>

namespace skipbench::blocked {

template <class Text>
class TextHeads {
  using Fork = std::int16_t;

 public:
  [[gnu::always_inline]] static Mark mark(Text key) noexcept {
    return mark_for(tag_of_hash(hash_of(key.bytes)));
  }

  [[gnu::always_inline]] Placement place(auto isa, const Mark* /*marks*/, std::size_t size,
                                         Text key, auto key_at) const noexcept {
    const std::size_t nearest = follow_forks(isa, size, key);
    const Parting parting = key.parting_from(key_at(nearest), kDeepest);
    const std::uint64_t later = ~std::uint64_t{1} << nearest;
    const auto next_fork_below = [&](Fork fork) {
      return std::min<std::size_t>(std::countr_zero(forks_below(isa, fork) & later), size);
    };

    // The entries that share as much with the key lie together, from `first` on.
    const Fork shallowest = fork(parting.depth, 0xff);
    const std::size_t first = std::bit_width((forks_below(isa, shallowest) & ~later) | 1) - 1;
    if (parting.depth == kDeepest) {
      return {{{first, next_fork_below(shallowest)}, kDeepest}, {mark(key)}};
    }
    // A key that comes before them all takes over the first one's fork, and gives it a new one.
    const bool is_first = parting.ours < parting.theirs;
    const Fork added = fork(parting.depth, std::max(parting.ours, parting.theirs));
    const std::size_t after = next_fork_below(added);
    const std::size_t at = after + ((first - after) & -std::size_t{is_first});
    return {{{at, at}}, {mark(key), added, static_cast<std::uint8_t>(at + is_first)}};
  }

  // A fork does not depend on the rest of the leaf.
  static void fit(Mark* /*marks*/, std::size_t /*size*/, auto /*key_at*/) noexcept {}

  [[gnu::always_inline]] void insert(auto isa, Mark* marks, std::size_t size, std::size_t at,
                                     Label label, auto key_at) noexcept {
    const bool is_known = label.fork_at != 0;
    open_gap<kMarks>(isa, forks_.data(), at, size - 1);
    if (!is_known) return adopt(marks, size, {at, at + 1}, key_at);
    forks_[label.fork_at] = label.fork;
  }
  void append(Mark* marks, std::size_t size, Label /*label*/, auto key_at) noexcept {
    adopt(marks, size, {size - 1, size}, key_at);
  }

  // Of the forks between two entries, the least is the one at which those two part.
  [[gnu::always_inline]] void erase(auto isa, std::size_t at, std::size_t size) noexcept {
    const Fork least = std::min(forks_[at], forks_[(at + 1) % kMarks]);
    close_gap<kMarks>(isa, forks_.data(), at, size);
    forks_[at] = least;
  }
  void erase(Range range, std::size_t size) noexcept {
    if (range.end == size) return;
    forks_[range.end] = *std::min_element(&forks_[range.begin], &forks_[range.end] + 1);
    copy({range.end, size}, *this, range.begin);
  }

  void copy(Range range, TextHeads& other, std::size_t to) const noexcept {
    std::memmove(other.forks_.data() + to, forks_.data() + range.begin,
                 (range.end - range.begin) * sizeof(Fork));
  }
  // Only the forks at the two ends are new.
  [[gnu::noinline]] void adopt(Mark* /*marks*/, std::size_t size, Range range,
                               auto key_at) noexcept {
    for (const std::size_t at : {range.begin, range.end}) {
      if (at == 0 || at == size) continue;
      const Parting parting = key_at(at).parting_from(key_at(at - 1), kDeepest);
      forks_[at] = fork(parting.depth, parting.ours);
    }
  }

 private:
  // Strings that agree this far tie.
  static constexpr std::size_t kDeepest = kTextReach - 1;

  // [ depth: 7 bits | 255 - byte ], so a lesser fork leads further from the entry before.
  static Fork fork(std::size_t depth, std::uint8_t byte) noexcept {
    return static_cast<Fork>(depth << 8 | (0xff - byte));
  }
  [[gnu::always_inline]] std::uint64_t forks_below(auto isa, Fork fork) const noexcept {
    return mask_below<kMarks>(isa, forks_.data(), fork);
  }

  // The entry that is reached by taking each fork whose byte the key has.
  [[gnu::always_inline]] std::size_t follow_forks(auto isa, std::size_t size,
                                                  Text key) const noexcept {
    std::uint64_t matches =
        look_up_bytes(isa, key.bytes.substr(0, kTextReach), forks_.data(), Text::kFlipped ^ 0xff);
    matches &= (std::uint64_t{2} << (size - 1)) - 2;

    std::size_t reached = 0;
    for (; matches != 0; matches &= matches - 1) {
      // A shallower fork on the way begins a branch that was not taken, and this one is inside it.
      const auto at = static_cast<std::size_t>(std::countr_zero(matches));
      const std::uint64_t shallower = forks_below(isa, forks_[at] & ~0xff) >> 1 >> reached;
      const bool is_taken = reached + std::countr_zero(shallower) >= at;
      reached += (at - reached) & -std::size_t{is_taken};
    }
    return reached;
  }

  std::array<Fork, kMarks> forks_{};  // The first means nothing.
};

}  // namespace skipbench::blocked
