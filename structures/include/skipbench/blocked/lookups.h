// A blocked list's state, and all that reads it. inserts.h and list.h change it; levels.h has the
// picture and the invariants.
//
// A small list is one allocation of Entries, which doubles as it fills. Past 16 numbers or 32
// other keys, a leaf is quicker to search, and the list gets Levels.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include <skipbench/blocked/balance.h>
#include <skipbench/blocked/invariants.h>
#include <skipbench/coin.h>

namespace skipbench::blocked {

// The coin of a list in which every split promotes. It takes no room.
struct NoCoin {
  NoCoin(double p, std::uint64_t seed) { Coin<>(p, seed).p(); }  // Refuses what a coin would.
  static double p() noexcept { return 0.5; }
  static int heads_in_a_row(int limit) noexcept { return limit; }
};

// In place of an instruction set, where none has been chosen yet.
struct AnyVectors {};

template <class Layout>
class Lookups {
 protected:
  using Key = typename Layout::Key;
  using Compare = typename Layout::Compare;
  using Entries = blocked::Entries<Layout>;
  using Leaf = blocked::Leaf<Layout>;
  using Index = blocked::Index<Layout>;
  using Levels = BalancedLevels<Layout>;
  using Slot = typename Layout::Slot;

 public:
  std::size_t size() const noexcept { return size_; }

  // ---- For studying the list ----

  int height() const noexcept { return levels_ != nullptr ? levels_->height() : size_ > 0; }
  std::size_t bytes_held() const noexcept {
    if (levels_ != nullptr) return sizeof(Levels) + levels_->bytes_held();
    return last_ == nullptr ? 0 : Entries::bytes_for(last_->capacity);
  }
  // Calls observer.read(address, bytes) for the parts of each block that a lookup of `key` reads.
  void trace(const Key& key, auto& observer) const {
    const auto probe = probe_for(key);
    if (levels_ != nullptr) {
      const Leaf* leaf = levels_->descend(
          NoVectors(), toward(probe),
          [&](int /*level*/, const Index* block, std::size_t at) { block->trace(at, observer); });
      observer.read(leaf, Leaf::kMarkedBytes);
    }
    const Cursor found = find_entry(key);
    if (found != past_last()) observer.read(std::addressof(found.key()), sizeof(Key));
  }
  // Throws std::logic_error, naming the invariant that does not hold.
  void check_invariants() const {
    if (levels_ != nullptr) Checker<Layout>(*levels_, less_).check(last_);
    std::size_t count = 0;
    for (Cursor at = first(), before; at != past_last(); before = at, at.advance(), ++count) {
      detail::require_invariant(count == 0 || less_(before.key(), at.key()), 1);
      detail::require_invariant(find_entry(at.key()) == at && first_not_below(at.key()) == at, 6);
    }
    detail::require_invariant(count == size_, 2);
  }

 protected:
  using CoinType = std::conditional_t<Layout::kByCoin, Coin<>, NoCoin>;
  using Cursor = blocked::Cursor<Layout>;

  Lookups(const CoinType& coin, const Compare& less) : coin_(coin), less_(less) {}

  Cursor first() const noexcept { return {levels_ != nullptr ? levels_->first() : last_, 0}; }
  Cursor past_last() const noexcept {
    return {last_, last_ == nullptr ? 0 : std::size_t{last_->size}};
  }

  Cursor find_entry(const auto& key) const {
    return run(
        AnyVectors(),
        [](auto isa, const auto& probe, const Lookups* list) {
          const Place place = list->template find_place<Goal::kEntry>(isa, probe, Unwatched());
          return place.equal ? place.cursor : list->past_last();
        },
        probe_for(key), this);
  }
  Cursor first_not_below(const auto& key) const { return seek(probe_for(key)); }
  Cursor first_failing(auto is_before) const {
    return seek(PredicateProbe<decltype(is_before)>{{}, is_before});
  }
  Cursor last_not_above(const Key& key) const {
    Path<Layout> path;
    auto [cursor, equal, label] = place_of(AnyVectors(), probe_for(key), path);
    if (equal) return cursor;
    if (cursor == first()) return past_last();
    cursor.retreat();
    return cursor;
  }

  // Several searches descend together, a level at a time, and each asks for its next block before
  // any of them needs it.
  void find_entries(std::span<const Key> keys, auto&& visit) const {
    if (Layout::kByCoin || levels_ == nullptr || size_ < kCachedEntries / 4) {
      for (const Key& key : keys) visit(find_entry(key));
      return;
    }
    using Probe = decltype(probe_for(keys[0]));
    for (; !keys.empty(); keys = keys.subspan(std::min(kGroup, keys.size()))) {
      const std::size_t count = std::min(kGroup, keys.size());
      std::array<Probe, kGroup> probes;
      std::array<Cursor, kGroup> found;
      for (std::size_t i = 0; i < count; ++i) probes[i] = probe_for(keys[i]);
      run(
          AnyVectors(),
          [&](auto isa, const Probe& /*first*/) { find_group(isa, probes, count, found); },
          probes[0]);
      for (std::size_t i = 0; i < count; ++i) visit(found[i]);
    }
  }

  // The addresses of a batch of entries are listed first. One loop then visits them, whose length
  // does not depend on where leaves end, so that the processor can predict it. Inlined, so that
  // what `visit` adds up can stay in registers.
  [[gnu::always_inline]] std::size_t visit_from(const auto& key, std::size_t limit,
                                                auto&& visit) const {
    const auto probe = probe_for(key);
    Batch batch;
    for (std::size_t visited = 0;;) {
      const Range listed = run(
          AnyVectors(),
          [](auto isa, const auto& probe, const Lookups* list, std::size_t wanted, Batch* batch) {
            return list->list_batch(isa, probe, wanted, *batch);
          },
          probe, this, std::min(limit - visited, kBatch), &batch);
      const std::size_t count = listed.end - listed.begin;
      Slot* const* const slots = batch.slots.data() + listed.begin;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < count; ++i) visit((**slots[i]).first, (**slots[i]).second);
      visited += count;
      if (visited == limit || count < kBatch) return visited;
    }
  }

  std::size_t count_below(const auto& key) const {
    return run(
        AnyVectors(),
        [](auto isa, const auto& probe, const Lookups* list) {
          RankCounter counter;
          const Place place = list->template find_place<Goal::kPosition>(isa, probe, counter);
          return counter.rank + place.cursor.at;
        },
        probe_for(key), this);
  }
  Cursor entry_at_rank(std::size_t rank) const {
    if (levels_ == nullptr) return {last_, rank};
    return with_vectors(
        [](auto isa, const Lookups* list, ToRank guide) {
          Leaf* leaf = list->levels_->descend(isa, guide, Unwatched());
          list->prefetch_if_cold(*leaf);
          return Cursor{leaf, guide.rank};
        },
        this, ToRank{rank});
  }

  // ---- The search, for changes too ----

  // Where a key is, or where it belongs and with what label. The cursor may be at a leaf's end.
  struct Place {
    Cursor cursor;
    bool equal = false;
    Label label = {};
  };
  enum class Goal {
    kEntry,     // The key's entry. If there is none, the position means nothing.
    kPosition,  // The first entry that is not below a key, which is often present.
    kNewEntry,  // The same for a key that is probably absent, and its label.
  };

  auto probe_for(const auto& key) const { return make_probe<Layout>(key, less_); }

  // Returns operation(isa, probe, arguments...), and first chooses an instruction set if need be.
  template <class Isa, class Probe>
  [[gnu::always_inline]] static auto run(Isa isa, auto operation, const Probe& probe,
                                         auto... arguments) {
    if constexpr (!std::is_same_v<Isa, AnyVectors>) {
      return operation(isa, probe, arguments...);
    } else if constexpr (Abbreviated<Probe>) {
      return with_vectors(operation, probe, arguments...);
    } else {
      return NoVectors::run(operation, probe, arguments...);
    }
  }

  template <Goal kGoal = Goal::kNewEntry>
  [[gnu::always_inline]] Place place_of(auto isa, const auto& probe, Path<Layout>& path) const {
    return run(
        isa,
        [](auto isa, const auto& probe, const Lookups* list, Path<Layout>* path) __attribute__((
            always_inline)) { return list->template find_place<kGoal>(isa, probe, *path); },
        probe, this, &path);
  }

  template <Goal kGoal, class Probe>
  [[gnu::always_inline]] Place find_place(auto isa, const Probe& probe, auto&& observer) const {
    if (levels_ == nullptr) {
      if (last_ == nullptr) return {};
      const Found found = last_->template search_all<Probe>(probe);
      return {{last_, found.at}, found.equal};
    }
    Leaf* leaf = levels_->descend(isa, toward(probe), observer);
    // Only a new number can be placed without reading an entry.
    if (kGoal != Goal::kNewEntry || IsText<typename Layout::Abbreviation>) prefetch_if_cold(*leaf);
    for (;; leaf = leaf->next) {
      const bool cold = size_ >= kCachedEntries;
      const Found found = kGoal == Goal::kEntry      ? leaf->find(isa, probe)
                          : kGoal == Goal::kPosition ? leaf->find_or_search(isa, probe, cold)
                                                     : leaf->search(isa, probe, cold);
      if (!Layout::kByCoin || found.at < leaf->size || Levels::ends_run(*leaf)) {
        return {{leaf, found.at}, found.equal, found.label};
      }
    }
  }

  // About where a list outgrows the second level of cache.
  static constexpr std::size_t kCachedEntries = (1 << 20) / sizeof(typename Layout::Slot);

  std::unique_ptr<Levels> levels_;
  Entries* last_ = nullptr;  // The last leaf, or a small list's entries.
  std::size_t size_ = 0;
  [[no_unique_address]] CoinType coin_;
  [[no_unique_address]] Compare less_;

 private:
  static constexpr std::size_t kGroup = 16;
  static constexpr std::size_t kBatch = 128;

  // Some of a scan's entries, with room for the whole leaves at both ends.
  struct Batch {
    alignas(kCacheLine) std::array<Slot*, kMarks + kBatch + kMarks> slots;
    Cursor rest;  // Where the scan goes on, once it has begun.
  };

  // Guides and observers for Levels::descend.
  template <class Probe>
  struct Toward {
    [[gnu::always_inline]] std::size_t pick(auto isa, const Index& block) const {
      return block.search(isa, probe);
    }
    const Probe& probe;
  };
  template <class Probe>
  static Toward<Probe> toward(const Probe& probe) noexcept {
    return {probe};
  }
  struct ToRank {
    [[gnu::always_inline]] std::size_t pick(auto isa, const Index& block) noexcept {
      const std::size_t at = block.link_at_rank(isa, rank);
      rank -= block.entries_before(at);
      return at;
    }
    std::size_t rank;
  };
  struct RankCounter {
    void operator()(int /*level*/, const Index* block, std::size_t at) noexcept {
      rank += block->entries_before(at);
    }
    std::size_t rank = 0;
  };
  // A scan's first leaves have links side by side, so they can all be asked for at once.
  struct ReadAhead {
    [[gnu::always_inline]] void operator()(int level, const Index* block,
                                           std::size_t at) const noexcept {
      for (std::size_t i = 0; level == 1 && i < leaves; ++i) {
        const std::size_t link = std::min<std::size_t>(at + i, block->size - 1);
        Cursor::prefetch_leaf(static_cast<const Leaf*>(block->links[link]));
      }
    }
    std::size_t leaves;
  };

  // Once the list outgrows the caches, waiting for the marks before fetching one entry costs more
  // than fetching all of them. Larger entries outgrow them sooner, but cost as much more to fetch.
  [[gnu::always_inline]] void prefetch_if_cold(const Leaf& leaf) const noexcept {
    if (size_ > 1 << 17) leaf.prefetch_slots();
  }

  Cursor seek(const auto& probe) const {
    return run(
        AnyVectors(),
        [](auto isa, const auto& probe, const Lookups* list) {
          const Cursor cursor =
              list->template find_place<Goal::kPosition>(isa, probe, Unwatched()).cursor;
          return cursor.leaf == nullptr ? cursor : cursor.settled();
        },
        probe, this);
  }

  // Lists a scan's next `wanted` entries, or all that are left, and returns where in the batch they
  // are. Leaves are listed whole, so that listing need not wait for the search within the first.
  [[gnu::always_inline]] Range list_batch(auto isa, const auto& probe, std::size_t wanted,
                                          Batch& batch) const {
    const ReadAhead ahead{
        size_ < kCachedEntries ? 0 : std::min<std::size_t>((wanted + 24) / 48, 2) + 1};
    const Cursor from = batch.rest.leaf != nullptr
                            ? batch.rest
                            : find_place<Goal::kPosition>(isa, probe, ahead).cursor;
    if (levels_ == nullptr) {
      const std::size_t end = std::min(from.at + wanted, size_);
      for (std::size_t at = from.at; at < end; ++at) batch.slots[at] = last_->slot(at);
      return {from.at, end};
    }
    std::size_t listed = 0;
    for (auto* leaf = static_cast<Leaf*>(from.leaf);; leaf = leaf->next) {
      if (wanted == kBatch) Cursor::prefetch_leaf(leaf->next);
      leaf->list_slots(&batch.slots[listed]);
      listed += leaf->size;
      if (listed >= from.at + wanted || leaf->next == nullptr) {
        const std::size_t end = std::min(from.at + wanted, listed);
        batch.rest = {leaf, leaf->size - (listed - end)};
        return {from.at, end};
      }
    }
  }

  // Requires: the list has levels, and no coin.
  [[gnu::always_inline]] void find_group(auto isa, const auto& probes, std::size_t count,
                                         std::array<Cursor, kGroup>& found) const {
    std::array<void*, kGroup> blocks;
    blocks.fill(levels_->root());
    for (int level = levels_->height() - 1; level > 0; --level) {
      for (std::size_t i = 0; i < count; ++i) {
        const Index& block = *static_cast<Index*>(blocks[i]);
        blocks[i] = block.links[block.search(isa, probes[i])];
        if (level == 1) static_cast<Leaf*>(blocks[i])->prefetch_marks();
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      static_cast<Leaf*>(blocks[i])->prefetch_candidate(isa, probes[i]);
    }
    for (std::size_t i = 0; i < count; ++i) {
      auto* leaf = static_cast<Leaf*>(blocks[i]);
      const Found entry = leaf->find(isa, probes[i]);
      found[i] = entry.equal ? Cursor{leaf, entry.at} : past_last();
    }
  }
};

}  // namespace skipbench::blocked
