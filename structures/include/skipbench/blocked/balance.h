// Keeps a blocked list's blocks neither overfull nor nearly empty, and their bounds true. levels.h
// has the picture and the invariants.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include <skipbench/blocked/levels.h>

namespace skipbench::blocked {

template <class Layout>
class BalancedLevels : public Levels<Layout> {
  using Base = Levels<Layout>;
  using Base::height_, Base::is_promoted;
  using Leaf = blocked::Leaf<Layout>;
  using Index = blocked::Index<Layout>;
  using Cursor = blocked::Cursor<Layout>;
  using Path = blocked::Path<Layout>;
  using BoundSlot = typename Layout::BoundSlot;
  template <class B>
  static constexpr bool kIsLeaf = std::is_same_v<B, Leaf>;

 public:
  using Base::ends_run;

  // `leaf` is about to lose the entries in `range`. Copies a bound for every link that must change,
  // then calls `commit`, and only then changes those links: if a copy throws, nothing has changed.
  void lower_bounds(Leaf& leaf, Range range, const Path& path, auto&& commit) {
    if (range.end < leaf.size || (range.begin == 0 && leaf.previous == nullptr)) return commit();
    if (range.begin == 0 && is_promoted(leaf)) {
      const auto [parent, at] = path.links[1];
      const Index& left = at > 0 ? *parent : *parent->previous;
      return rename_last(leaf, 0, path, left.bound((at > 0 ? at : left.size) - 1), commit);
    }
    if (Layout::kBoundsOutliveKeys) return commit();
    Cursor before{&leaf, range.begin};
    before.retreat();
    rename_last(leaf, 0, path, Index::bound_for(before.key()), commit);
  }

  // ---- Growing ----

  // Takes one step towards room for a new entry at position `at` of the full `block`. Each step is
  // all or nothing. If it moves entries, it is the last: it returns where the new one belongs, and
  // keeps the path true. Otherwise the caller must search again.
  template <class B>
  [[gnu::noinline]] std::optional<Cursor> make_room(B& block, std::size_t at, int level, Path& path,
                                                    auto& coin) {
    // Keys that arrive in order never come back, so then blocks are left full, not half full.
    const bool ascending = block.next == nullptr && at == block.size;
    const bool descending = block.previous == nullptr && at <= (level == 0 ? 0 : 1);

    if constexpr (kIsLeaf<B>) block.prefetch_slots();
    const std::optional<Boundary<B>> left = boundary_before(block, level, path);
    const std::optional<Boundary<B>> right = boundary_after(block, level, path);
    const std::size_t room_left = left ? block.previous->room() : 0;
    const std::size_t room_right = right ? block.next->room() : 0;
    const std::size_t room = std::max(room_left, room_right);
    // Sharing for less would fill blocks further, but slow inserts. This fills them to about 85%.
    constexpr std::size_t kLeastRoom = std::max<std::size_t>(2, B::kCapacity / 16);
    const std::size_t moved = ascending || descending ? room : room < kLeastRoom ? 0 : room / 2;
    if (moved > 0) {
      const bool leftward = room_left > room_right;
      const Boundary<B> boundary = leftward ? *left : *right;
      if constexpr (kIsLeaf<B>) Cursor::prefetch_leaf(leftward ? block.previous : block.next);
      const std::size_t left_size = boundary.left->size;
      move_boundary(boundary, leftward ? left_size + moved : left_size - moved);
      return side_of(boundary, leftward ? left_size + at : at, path);
    }

    if (level + 1 < height_) {
      const auto [parent, link] = path.links[level + 1];
      if (parent->room() == 0) return make_room(*parent, link + 1, level + 1, path, coin);
    }
    const std::size_t kept = ascending ? block.size - (level > 0) : descending ? 1 : block.size / 2;
    return side_of(split(block, kept, level, path, coin.heads_in_a_row(1) == 1), at, path);
  }

  // ---- Shrinking ----

  // Whether a block that has gone from one size to the other should look for a merge. It looks once
  // on the way down, so of two neighbours that are both small, the later to shrink has merged them.
  template <class B>
  static bool has_dwindled(std::size_t before, std::size_t after) noexcept {
    constexpr std::size_t kSmall = B::kCapacity / 4;
    return after == 0 || (after <= kSmall && before > kSmall);
  }

  // Mends a leaf that has dwindled, and keeps `cursor` at its entry. Requires: some entry is left.
  void mend(Leaf& leaf, const Path& path, Cursor& cursor) noexcept {
    absorb(leaf, 0, path, cursor);
    this->lower_root();
  }

 private:
  // The line between `left` and the next block, where entries can cross it. That is within a run,
  // or between two links of one parent; `at` is then the left link.
  template <class B>
  struct Boundary {
    B* left;
    Index* parent = nullptr;
    std::size_t at = 0;
  };

  template <class B>
  std::optional<Boundary<B>> boundary_before(B& block, int level, const Path& path) const noexcept {
    if (!is_promoted(block)) return Boundary<B>{block.previous};
    if (level + 1 == height_) return std::nullopt;
    const auto [parent, at] = path.links[level + 1];
    if (at == 0) return std::nullopt;
    return Boundary<B>{block.previous, parent, at - 1};
  }
  template <class B>
  std::optional<Boundary<B>> boundary_after(B& block, int level, const Path& path) const noexcept {
    if (!ends_run(block)) return Boundary<B>{&block};
    if (level + 1 == height_) return std::nullopt;
    const auto [parent, at] = path.links[level + 1];
    if (at + 1 == parent->size) return std::nullopt;
    return Boundary<B>{&block, parent, at};
  }

  // Where a new entry belongs that has `at` entries of the two leaves at a boundary before it.
  template <class B>
  static std::optional<Cursor> side_of(const Boundary<B>& boundary, std::size_t at,
                                       Path& path) noexcept {
    if constexpr (kIsLeaf<B>) {
      Leaf* left = boundary.left;
      path.links[1] = {boundary.parent, boundary.at + (at >= left->size)};
      return at < left->size ? Cursor{left, at} : Cursor{left->next, at - left->size};
    }
    return std::nullopt;
  }

  static BoundSlot copy_bound(const Leaf& leaf, std::size_t at) {
    return BoundSlot(std::in_place, Index::bound_for(leaf.key(at)));
  }
  static BoundSlot copy_bound(const Index& block, std::size_t at) {
    return BoundSlot(std::in_place, block.bound(at));
  }

  void rename_last(const auto& block, int level, const Path& path,
                   const typename Layout::Bound& bound, auto&& commit) {
    if (level + 1 == height_ || block.next == nullptr || !ends_run(block)) return commit();
    BoundSlot copy(std::in_place, bound);
    const auto [parent, at] = path.links[level + 1];
    if (at + 1 == parent->size) {
      rename_last(*parent, level + 1, path, bound, commit);
    } else {
      commit();
    }
    parent->replace_bound(at, std::move(copy));
  }

  // Moves entries or links across a boundary, and keeps the parent's spans true.
  template <class B>
  [[gnu::noinline]] static void transfer(const Boundary<B>& boundary,
                                         std::size_t left_size) noexcept {
    const auto [left, parent, at] = boundary;
    std::size_t before = 0;
    std::size_t entries = left_size;
    if constexpr (Layout::kSpans) before = parent->entries_before(at);
    if constexpr (kIsLeaf<B>) {
      left->move_boundary(left_size);
    } else {
      if constexpr (Layout::kSpans) entries = parent->entries_before(at + 1) - before;
      entries = left->move_boundary(left_size, entries);
    }
    if constexpr (Layout::kSpans) parent->set_entries_before(at + 1, before + entries);
  }

  template <class B>
  static void move_boundary(const Boundary<B>& boundary, std::size_t left_size) {
    const auto [left, parent, at] = boundary;
    if (parent != nullptr) {
      const bool stays = left_size <= left->size;
      parent->replace_bound(
          at, copy_bound(stays ? *left : *left->next, left_size - 1 - (stays ? 0 : left->size)));
    }
    transfer(boundary, left_size);
  }

  // Requires: the parent, if any, has room.
  template <class B>
  [[gnu::noinline]] Boundary<B> split(B& block, std::size_t left_size, int level, const Path& path,
                                      bool promote) {
    const bool is_top = level + 1 == height_;
    BoundSlot bound = copy_bound(block, left_size - 1);
    std::unique_ptr<B, typename Base::Discard> right(this->template create<B>(), {this});
    if (promote && is_top) this->raise_root();

    right->promoted = promote;
    this->link_after(block, *right.release());
    Boundary<B> boundary{&block};
    if (promote) {
      const auto [parent, at] =
          is_top ? typename Path::Link{&this->top(), 0} : path.links[level + 1];
      parent->split_link(at, std::move(bound), block.next);
      boundary = {&block, parent, at};
    }
    transfer(boundary, left_size);
    if constexpr (kIsLeaf<B>) block.fit();
    return boundary;
  }

  // Drops `block` if it is empty, or merges it with a neighbour if the result has room to spare.
  template <class B>
  [[gnu::noinline]] void absorb(B& block, int level, const Path& path, Cursor& cursor) noexcept {
    Index* shrunk = nullptr;
    if (block.size == 0 && is_promoted(block) && ends_run(block)) {
      this->unlink(block);
      shrunk = path.links[level + 1].block;
      shrunk->erase_link(path.links[level + 1].at);
    } else if (const auto boundary = boundary_to_close(block, level, path)) {
      B& left = *boundary->left;
      if constexpr (kIsLeaf<B>) {
        if (cursor.leaf == left.next) cursor = {&left, left.size + cursor.at};
      }
      transfer(*boundary, left.size + left.next->size);
      this->unlink(*left.next);
      shrunk = boundary->parent;
      if (shrunk != nullptr) shrunk->join_links(boundary->at);
    }
    if (shrunk != nullptr && has_dwindled<Index>(shrunk->size + 1, shrunk->size)) {
      absorb(*shrunk, level + 1, path, cursor);
    }
  }

  template <class B>
  std::optional<Boundary<B>> boundary_to_close(B& block, int level,
                                               const Path& path) const noexcept {
    for (const auto& boundary :
         {boundary_before(block, level, path), boundary_after(block, level, path)}) {
      if (!boundary) continue;
      const std::size_t total = boundary->left->size + boundary->left->next->size;
      if (block.size == 0 || total <= B::kCapacity - B::kCapacity / 8) return boundary;
    }
    return std::nullopt;
  }
};

}  // namespace skipbench::blocked
