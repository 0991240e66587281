// The classic skip list: Pugh's, or with `spans` the one inside Redis's sorted set.
//
//   level 2   head ------------3------------> 30 ------1------> null       (spans on the links)
//   level 1   head ---1---> 10 ------2------> 30 ------1------> null
//   level 0   head ---1---> 10 --1--> 20 -1-> 30 --1--> 40 -0-> null
//
// A search moves right while the next key is too small, then down. A node of height h is on levels
// 0 to h-1, and is taller than h with probability p^h.
//
// Invariants, which check_invariants() checks by number:
//   1. Level 0 holds all size() nodes, in strictly ascending order. The head holds no key.
//   2. Each higher level is a subsequence of the level below.
//   3. Exactly the levels below height() are not empty.
//   4. With spans: a link's span is the number of nodes that it passes, plus its destination if it
//      has one.
//   5. With spans: `backward` is the previous node, and the tail is the last; null if there is
//   none.
//   6. With cached keys: a link's copy is equivalent to its destination's key.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

#include <skipbench/classic/node.h>
#include <skipbench/coin.h>
#include <skipbench/detail/invariant.h>

namespace skipbench::classic {

// Watches a search. Derive from this and hide the calls that you want to see.
struct Observer {
  // The search tested `link`, which is not null, and followed it or did not.
  void compared(int /*level*/, const auto& /*link*/, bool /*advanced*/) {}
  // The search is done with `level`. It stands at `tower`, having passed `rank` nodes (with spans).
  void left_level(int /*level*/, auto* /*tower*/, std::size_t /*rank*/) {}
};

template <class Key, class Value, class Compare, ListOptions kOptions,
          template <std::size_t, std::size_t> class Memory, class Random = SplitMix64>
class List {
 public:
  using key_type = Key;
  using mapped_type = Value;
  using key_compare = Compare;
  using Node = classic::Node<Key, Value, kOptions>;
  using Link = typename Node::Link;

  static constexpr bool kRanked = kOptions.spans;
  static constexpr int kMaxHeight = kOptions.max_height;
  static constexpr double kDefaultP = 0.25;
  static_assert(kMaxHeight >= 1);

  List(const List&) = delete;
  List& operator=(const List&) = delete;

  std::size_t size() const noexcept { return size_; }
  void clear() noexcept {
    destroy_nodes();
    NodeMemory().swap(memory_);
    std::fill_n(head_.begin(), std::exchange(height_, 0), Link{});
    size_ = 0;
    tail_ = {};
  }

  // ---- For studying the list ----

  int height() const noexcept { return height_; }
  // The head's tower, from which every level can be walked.
  const Link* head() const noexcept { return head_.data(); }
  // Shows `observer` the search that find, insert, erase and rank make for `key`.
  void trace(const Key& key, auto& observer) const { descend(below(key), observer); }
  // Shows `observer` the search that select makes.
  void trace_select(std::size_t index, auto& observer) const
    requires kRanked
  {
    descend(up_to_rank(index), observer);
  }
  // Throws std::logic_error, naming the invariant that does not hold. Takes O(n) time.
  void check_invariants() const;

 protected:
  using CoinType = Coin<Random>;
  using Cursor = classic::Cursor<Node, kRanked>;

  List(const CoinType& coin, const Compare& less) : coin_(coin), less_(less) {}
  ~List() { destroy_nodes(); }

  Cursor first() const noexcept { return cursor(head_[0].next); }
  Cursor past_last() const noexcept { return cursor(nullptr); }

  Cursor seek(const auto& key) const { return cursor(descend(below(key)).tower[0].next); }
  Cursor seek_past(auto is_before) const { return cursor(descend(keys(is_before)).tower[0].next); }
  Cursor seek_floor(const Key& key) const {
    return cursor(owner(descend(keys([&](const Key& next) { return !less_(key, next); })).tower));
  }
  Cursor locate(const auto& key) const { return cursor(match(descend(below(key)).tower, key)); }
  std::size_t rank_of(const auto& key) const { return descend(below(key)).rank; }
  Cursor at_rank(std::size_t index) const {
    return cursor(owner(descend(up_to_rank(index)).tower));
  }

  std::size_t visit_from(const auto& key, std::size_t limit, auto&& visit) const {
    std::size_t visited = 0;
    for (Cursor at = seek(key); visited < limit && at.node != nullptr; at.advance(), ++visited) {
      visit(at.key(), at.value());
    }
    return visited;
  }

  template <class K, class... Args>
  std::pair<Cursor, bool> place(K&& key, Args&&... args) {
    Path path;
    if (Node* node = match(descend(below(key), path).tower, key)) return {cursor(node), false};
    return {cursor(insert(path, std::forward<K>(key), std::forward<Args>(args)...)), true};
  }

  bool remove(const Key& key, auto last_look) {
    Path path;
    Node* node = match(descend(below(key), path).tower, key);
    if (node == nullptr) return false;
    last_look(node->entry.second);
    erase(path, node);
    return true;
  }

  // The path to the first node is also the path to each node that takes its place.
  Cursor remove_range(Cursor from, Cursor to) {
    Path path;
    descend(below(from.key()), path);
    for (Node* node = from.node; node != to.node; node = path.link(0).next) erase(path, node);
    return to;
  }

  // Requires: this list is empty. The path to the end is kept up to date, so nothing is searched.
  void copy_entries(const List& other) {
    Path path;
    for (Cursor at = other.first(); at.node != nullptr; at.advance()) {
      Node* node = insert(path, at.key(), std::as_const(at.value()));
      for (int level = 0; level < height_ && path.link(level).next == node; ++level) {
        path.left_level(level, node->tower(), size_);
      }
    }
  }

  void swap_contents(List& other) noexcept {
    std::swap_ranges(head_.begin(), head_.begin() + std::max(height_, other.height_),
                     other.head_.begin());
    std::swap(height_, other.height_);
    std::swap(size_, other.size_);
    std::swap(tail_, other.tail_);
    memory_.swap(other.memory_);
  }

  CoinType coin_;
  [[no_unique_address]] Compare less_;

 private:
  using NodeMemory = Memory<kMaxHeight, alignof(Node)>;

  // ---- Searching ----

  struct Stop {
    Link* tower;
    std::size_t rank;
  };

  // Where a search left each level below height(): the links that an insert or erase rewires.
  struct Path : Observer {
    void left_level(int level, Link* tower, std::size_t rank) {
      towers[level] = tower;
      if constexpr (kRanked) ranks[level] = rank;
    }
    Link& link(int level) const { return towers[level][level]; }

    std::array<Link*, kMaxHeight> towers;
    std::array<std::size_t, kMaxHeight> ranks;
  };

  // The only search. It follows each link for which should_advance(link, rank) holds.
  template <class Watcher = Observer>
  Stop descend(auto should_advance, Watcher&& observer = {}) const {
    Link* tower = const_cast<Link*>(head_.data());
    std::size_t rank = 0;
    for (int level = height_ - 1; level >= 0; --level) {
      while (tower[level].next != nullptr) {
        const Link& link = tower[level];
        const bool advance = should_advance(link, rank);
        observer.compared(level, link, advance);
        if (!advance) break;
        rank += link.steps();
        tower = link.next->tower();
      }
      observer.left_level(level, tower, rank);
    }
    return {tower, rank};
  }

  static auto keys(auto is_before) {
    return [=](const Link& link, std::size_t /*rank*/) { return is_before(link.next_key()); };
  }
  auto below(const auto& key) const {
    return keys([this, &key](const Key& next) { return less_(next, key); });
  }
  static auto up_to_rank(std::size_t index) {
    return [=](const Link& link, std::size_t rank) { return rank + link.span <= index + 1; };
  }

  // The node after `tower`, where a search for `key` stopped, if it holds that key.
  Node* match(const Link* tower, const auto& key) const {
    return tower->next != nullptr && !less_(key, tower->next_key()) ? tower->next : nullptr;
  }
  Node* owner(Link* tower) const noexcept {
    return tower == head_.data() ? nullptr : Node::of_tower(tower);
  }
  Cursor cursor(Node* node) const noexcept {
    if constexpr (kRanked) {
      return {node, &tail_};
    } else {
      return {node};
    }
  }

  // ---- Linking ----

  template <class... Args>
  Node* insert(Path& path, Args&&... args) {
    const int height = 1 + coin_.heads_in_a_row(kMaxHeight - 1);
    Node* node = create_node(height, std::forward<Args>(args)...);
    for (; height_ < height; ++height_) {
      path.left_level(height_, head_.data(), 0);
      if constexpr (kRanked) head_[height_].span = size_;
    }
    // The new tower's links lead to the node itself, so a swap splices it into a level.
    for (int level = 0; level < height; ++level) std::swap(node->tower()[level], path.link(level));
    if constexpr (kRanked) count_in(path, node, height);
    ++size_;
    return node;
  }

  void erase(const Path& path, Node* node) noexcept {
    if constexpr (kRanked) count_out(path, node);
    int height = 0;
    for (; height < height_ && path.link(height).next == node; ++height) {
      path.link(height) = std::move(node->tower()[height]);
    }
    while (height_ > 0 && head_[height_ - 1].next == nullptr) --height_;
    --size_;
    destroy_node(node, height, height);
  }

  // ---- Spans and backward links ----

  // `node` has just been linked in, and its links hold the spans of those that it cut in two.
  void count_in(const Path& path, Node* node, int height) noexcept {
    for (int level = 0; level < height; ++level) {
      const std::size_t passed = path.ranks[0] - path.ranks[level];
      path.link(level).span = passed + 1;
      node->tower()[level].span -= passed;
    }
    for (int level = height; level < height_; ++level) ++path.link(level).span;
    node->backward = std::exchange(link_back_to(node), node);
  }

  // `node` is about to be unlinked, and its links to replace those that lead to it.
  void count_out(const Path& path, Node* node) noexcept {
    for (int level = 0; level < height_; ++level) {
      Link& link = path.link(level);
      --link.span;
      if (link.next == node) node->tower()[level].span += link.span;
    }
    link_back_to(node) = node->backward;
  }

  Node*& link_back_to(Node* node) noexcept {
    Node* next = node->tower()[0].next;
    return next == nullptr ? tail_ : next->backward;
  }

  // ---- Node lifetime. A node's size class is its height less one. ----

  template <class... Args>
  Node* create_node(int height, Args&&... args) {
    void* memory = memory_.allocate(height - 1, Node::bytes(height));
    Node* node = nullptr;
    int links = 0;
    try {
      node = new (memory) Node(std::in_place, std::forward<Args>(args)...);
      for (; links < height; ++links) new (node->tower() + links) Link(Link::to(node));
      return node;
    } catch (...) {
      if (node == nullptr) {
        memory_.deallocate(height - 1, memory);
      } else {
        destroy_node(node, height, links);
      }
      throw;
    }
  }

  void destroy_node(Node* node, int height, int links) noexcept {
    std::destroy_n(node->tower(), links);
    std::destroy_at(node);
    memory_.deallocate(height - 1, node);
  }

  // Heights are unknown here, so upper links are destroyed level by level and every node is then
  // freed as if it had one link. The heap ignores size classes, and an arena is about to go.
  void destroy_nodes() noexcept {
    if constexpr (NodeMemory::kFreesInBulk && std::is_trivially_destructible_v<Node>) return;
    if constexpr (!std::is_trivially_destructible_v<Link>) {
      for (int level = 1; level < height_; ++level) {
        for (Node* node = head_[level].next; node != nullptr;) {
          Link* link = node->tower() + level;
          node = link->next;
          std::destroy_at(link);
        }
      }
    }
    for (Node* node = head_[0].next; node != nullptr;) {
      destroy_node(std::exchange(node, node->tower()[0].next), 1, 1);
    }
  }

  int height_ = 0;
  std::size_t size_ = 0;
  [[no_unique_address]] OptionalField<kRanked, Node*, 4> tail_{};
  std::array<Link, kMaxHeight> head_{};
  [[no_unique_address]] NodeMemory memory_;
};

template <class Key, class Value, class Compare, ListOptions kOptions,
          template <std::size_t, std::size_t> class Memory, class Random>
void List<Key, Value, Compare, kOptions, Memory, Random>::check_invariants() const {
  using detail::require_invariant;
  // One walk along level 0, keeping for each level the link that should lead to its next node.
  std::array<const Link*, kMaxHeight> open{};
  std::array<std::size_t, kMaxHeight> opened_at{};
  for (int level = 0; level < kMaxHeight; ++level) {
    open[level] = &head_[level];
    require_invariant((head_[level].next != nullptr) == (level < height_), 3);
  }
  std::size_t rank = 0;
  const Node* previous = nullptr;
  while (const Node* node = open[0]->next) {
    const Key& key = node->entry.first;
    require_invariant(++rank <= size_ && (!previous || less_(previous->entry.first, key)), 1);
    if constexpr (kRanked) require_invariant(node->backward == previous, 5);
    for (int level = 0; level < height_ && open[level]->next == node; ++level) {
      const Link& link = *std::exchange(open[level], node->tower() + level);
      require_invariant(!kRanked || link.steps() == rank - opened_at[level], 4);
      require_invariant(!less_(link.next_key(), key) && !less_(key, link.next_key()), 6);
      opened_at[level] = rank;
    }
    previous = node;
  }
  require_invariant(rank == size_, 1);
  if constexpr (kRanked) require_invariant(tail_ == previous, 5);
  for (int level = 0; level < height_; ++level) {
    require_invariant(open[level]->next == nullptr, 2);
    require_invariant(!kRanked || open[level]->steps() == size_ - opened_at[level], 4);
  }
}

}  // namespace skipbench::classic
