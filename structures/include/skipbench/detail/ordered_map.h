// std::map's interface, written once over the small core that each list provides.
//
// A core has public size() and clear(), and these protected members:
//
//   coin_, less_             which are also its constructor's parameters
//   Cursor                   a position (see map_iterator.h)
//   first(), past_last()     the ends
//   seek(key)                the first entry that is not below `key`
//   locate(key)              the entry for `key`, or past_last()
//   seek_past(is_before)     the first entry whose key fails `is_before`
//   seek_floor(key)          the last entry that is not above `key`, or past_last()
//   place(key, args...)      inserts unless present; returns the entry and whether it is new
//   remove(key, last_look)   erases, after showing the value to `last_look`; false if absent
//   remove_range(from, to)   erases, and returns the position that followed
//   visit_from(key, limit, visit), copy_entries(other), swap_contents(other)
//   rank_of(key), at_rank(i) if it has spans
//   locate_each(keys, visit) if it finds batches
#pragma once

#include <algorithm>
#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <limits>
#include <optional>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include <skipbench/coin.h>
#include <skipbench/detail/map_iterator.h>

namespace skipbench::detail {

template <class Compare>
concept Transparent = requires { typename Compare::is_transparent; };

// Picks the parameter type of a lookup: anything under a transparent comparator, else the key. The
// alias resolves to a bare `Probe`, so that it is still deduced.
template <bool kTransparent>
struct LookupBy {
  template <class Probe, class Key>
  using Type = Key;
};
template <>
struct LookupBy<true> {
  template <class Probe, class Key>
  using Type = Probe;
};

template <class Core>
class OrderedMap : public Core {
  using Key = typename Core::key_type;
  using Value = typename Core::mapped_type;
  using Compare = typename Core::key_compare;
  using Cursor = typename Core::Cursor;
  template <class Probe>
  using Lookup = typename LookupBy<Transparent<Compare>>::template Type<Probe, Key>;

 public:
  using value_type = std::pair<const Key, Value>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using iterator = MapIterator<Cursor, Key, Value, false>;
  using const_iterator = MapIterator<Cursor, Key, Value, true>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;
  using reference = typename iterator::reference;
  using const_reference = typename const_iterator::reference;

  static constexpr bool kReversible = requires(Cursor cursor) { cursor.retreat(); };

  // ---- Construction ----

  OrderedMap() : OrderedMap(Compare()) {}
  explicit OrderedMap(const Compare& less) : OrderedMap(Core::kDefaultP, kDefaultSeed, less) {}
  // Throws std::invalid_argument unless 0 < p < 1.
  explicit OrderedMap(double p, std::uint64_t seed = kDefaultSeed, const Compare& less = Compare())
      : Core(typename Core::CoinType(p, seed), less) {}

  template <std::input_iterator Iterator>
  OrderedMap(Iterator from, Iterator to, const Compare& less = Compare()) : OrderedMap(less) {
    insert(from, to);
  }
  OrderedMap(std::initializer_list<value_type> entries, const Compare& less = Compare())
      : OrderedMap(entries.begin(), entries.end(), less) {}

  OrderedMap(const OrderedMap& other) : Core(other.coin_, other.less_) {
    this->copy_entries(other);
  }
  OrderedMap(OrderedMap&& other) noexcept(std::is_nothrow_copy_constructible_v<Compare>)
      : Core(other.coin_, other.less_) {
    this->swap_contents(other);
  }
  OrderedMap& operator=(const OrderedMap& other) {
    if (this != &other) OrderedMap(other).swap(*this);
    return *this;
  }
  OrderedMap& operator=(OrderedMap&& other) noexcept(
      std::is_nothrow_copy_constructible_v<Compare>) {
    OrderedMap(std::move(other)).swap(*this);
    return *this;
  }
  OrderedMap& operator=(std::initializer_list<value_type> entries) {
    this->clear();
    insert(entries);
    return *this;
  }
  ~OrderedMap() = default;

  void swap(OrderedMap& other) noexcept {
    this->swap_contents(other);
    std::swap(this->coin_, other.coin_);
    std::swap(this->less_, other.less_);
  }
  friend void swap(OrderedMap& left, OrderedMap& right) noexcept { left.swap(right); }

  // ---- Size and iteration ----

  [[nodiscard]] bool empty() const noexcept { return this->size() == 0; }
  size_type max_size() const noexcept {
    return std::numeric_limits<difference_type>::max() / sizeof(value_type);
  }
  double p() const noexcept { return this->coin_.p(); }
  Compare key_comp() const { return this->less_; }
  auto value_comp() const {
    return [less = this->less_](const auto& a, const auto& b) { return less(a.first, b.first); };
  }

  iterator begin() noexcept { return iterator(this->first()); }
  iterator end() noexcept { return iterator(this->past_last()); }
  const_iterator begin() const noexcept { return const_iterator(this->first()); }
  const_iterator end() const noexcept { return const_iterator(this->past_last()); }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }
  auto rbegin() noexcept
    requires kReversible
  {
    return reverse_iterator(end());
  }
  auto rend() noexcept
    requires kReversible
  {
    return reverse_iterator(begin());
  }
  auto rbegin() const noexcept
    requires kReversible
  {
    return const_reverse_iterator(end());
  }
  auto rend() const noexcept
    requires kReversible
  {
    return const_reverse_iterator(begin());
  }
  auto crbegin() const noexcept
    requires kReversible
  {
    return rbegin();
  }
  auto crend() const noexcept
    requires kReversible
  {
    return rend();
  }

  // Calls visit(key, value) for up to `limit` entries from lower_bound(from); returns how many.
  template <class Probe = Key, class Visit>
  size_type scan(const Lookup<Probe>& from, size_type limit, Visit visit) const {
    return this->visit_from(from, limit,
                            [&](const Key& key, const Value& value) { visit(key, value); });
  }
  template <class Probe = Key, class Visit>
  size_type scan(const Lookup<Probe>& from, size_type limit, Visit visit) {
    return this->visit_from(from, limit, visit);
  }

  // ---- Lookup ----

  template <class Probe = Key>
  iterator find(const Lookup<Probe>& key) {
    return iterator(this->locate(key));
  }
  template <class Probe = Key>
  const_iterator find(const Lookup<Probe>& key) const {
    return const_iterator(this->locate(key));
  }
  template <class Probe = Key>
  iterator lower_bound(const Lookup<Probe>& key) {
    return iterator(this->seek(key));
  }
  template <class Probe = Key>
  const_iterator lower_bound(const Lookup<Probe>& key) const {
    return const_iterator(this->seek(key));
  }
  template <class Probe = Key>
  iterator upper_bound(const Lookup<Probe>& key) {
    return iterator(bounds(key).second);
  }
  template <class Probe = Key>
  const_iterator upper_bound(const Lookup<Probe>& key) const {
    return const_iterator(bounds(key).second);
  }
  template <class Probe = Key>
  std::pair<iterator, iterator> equal_range(const Lookup<Probe>& key) {
    const auto [from, to] = bounds(key);
    return {iterator(from), iterator(to)};
  }
  template <class Probe = Key>
  std::pair<const_iterator, const_iterator> equal_range(const Lookup<Probe>& key) const {
    const auto [from, to] = bounds(key);
    return {const_iterator(from), const_iterator(to)};
  }
  // Calls visit(find(key)) for each of `keys`, in order, with a const_iterator. A large list works
  // on several at once, which is far faster. `visit` must not insert or erase.
  template <class Visit>
  void find_batch(std::span<const Key> keys, Visit visit) const
    requires Core::kFindsBatches
  {
    this->locate_each(keys, [&](Cursor found) { visit(const_iterator(found)); });
  }
  // The last entry whose key is not above `key`, or end().
  iterator floor(const Key& key) { return iterator(this->seek_floor(key)); }
  const_iterator floor(const Key& key) const { return const_iterator(this->seek_floor(key)); }

  template <class Probe = Key>
  bool contains(const Lookup<Probe>& key) const {
    return this->locate(key) != this->past_last();
  }
  template <class Probe = Key>
  size_type count(const Lookup<Probe>& key) const {
    if constexpr (std::same_as<Lookup<Probe>, Key>) return contains(key);
    const auto [from, to] = equal_range<Probe>(key);
    return static_cast<size_type>(std::distance(from, to));
  }

  Value& at(const Key& key) { return existing(key); }
  const Value& at(const Key& key) const { return existing(key); }
  Value& operator[](const Key& key) { return this->place(key).first.value(); }
  Value& operator[](Key&& key) { return this->place(std::move(key)).first.value(); }

  // ---- Ranks, which count from 0 ----

  // The number of keys below `key`, which need not be present.
  template <class Probe = Key>
  size_type rank(const Lookup<Probe>& key) const
    requires Core::kRanked
  {
    return this->rank_of(key);
  }
  // The entry with `index` keys below it, or end().
  iterator select(size_type index)
    requires Core::kRanked
  {
    return iterator(entry_at(index));
  }
  const_iterator select(size_type index) const
    requires Core::kRanked
  {
    return const_iterator(entry_at(index));
  }
  // The number of keys in [low, high).
  template <class Low = Key, class High = Key>
  size_type count_range(const Lookup<Low>& low, const Lookup<High>& high) const
    requires Core::kRanked
  {
    const size_type below = this->rank_of(low);
    return std::max(this->rank_of(high), below) - below;
  }

  // ---- Insertion. Hints are accepted and not used. ----

  template <class... Args>
  std::pair<iterator, bool> try_emplace(const Key& key, Args&&... args) {
    return inserted(this->place(key, std::forward<Args>(args)...));
  }
  template <class... Args>
  std::pair<iterator, bool> try_emplace(Key&& key, Args&&... args) {
    return inserted(this->place(std::move(key), std::forward<Args>(args)...));
  }
  template <class V = Value>
  std::pair<iterator, bool> insert_or_assign(const Key& key, V&& value) {
    return put(key, std::forward<V>(value));
  }
  template <class V = Value>
  std::pair<iterator, bool> insert_or_assign(Key&& key, V&& value) {
    return put(std::move(key), std::forward<V>(value));
  }
  // Like insert_or_assign, but returns the value that was replaced, if any.
  std::optional<Value> exchange(const Key& key, Value value) {
    const auto [cursor, is_new] = this->place(key, std::move(value));
    if (is_new) return std::nullopt;
    return std::exchange(cursor.value(), std::move(value));  // NOLINT(bugprone-use-after-move)
  }

  template <class... Args>
  std::pair<iterator, bool> emplace(Args&&... args) {
    std::pair<Key, Value> entry(std::forward<Args>(args)...);
    return try_emplace(std::move(entry.first), std::move(entry.second));
  }
  // With the key at hand, the value can be built in place.
  template <class K, class V>
    requires std::same_as<std::remove_cvref_t<K>, Key>
  std::pair<iterator, bool> emplace(K&& key, V&& value) {
    return try_emplace(std::forward<K>(key), std::forward<V>(value));
  }
  std::pair<iterator, bool> insert(const value_type& entry) {
    return try_emplace(entry.first, entry.second);
  }
  std::pair<iterator, bool> insert(value_type&& entry) {
    return try_emplace(entry.first, std::move(entry.second));
  }
  template <class Pair>
    requires std::constructible_from<value_type, Pair>
  std::pair<iterator, bool> insert(Pair&& entry) {
    return emplace(std::forward<Pair>(entry));
  }
  template <std::input_iterator Iterator>
  void insert(Iterator from, Iterator to) {
    for (; from != to; ++from) insert(*from);
  }
  void insert(std::initializer_list<value_type> entries) { insert(entries.begin(), entries.end()); }

  template <class Pair = value_type>
    requires std::constructible_from<value_type, Pair>
  iterator insert(const_iterator /*hint*/, Pair&& entry) {
    return insert(std::forward<Pair>(entry)).first;
  }
  template <class... Args>
  iterator emplace_hint(const_iterator /*hint*/, Args&&... args) {
    return emplace(std::forward<Args>(args)...).first;
  }
  template <class K = Key, class... Args>
  iterator try_emplace(const_iterator /*hint*/, K&& key, Args&&... args) {
    return try_emplace(std::forward<K>(key), std::forward<Args>(args)...).first;
  }
  template <class K = Key, class V = Value>
  iterator insert_or_assign(const_iterator /*hint*/, K&& key, V&& value) {
    return insert_or_assign(std::forward<K>(key), std::forward<V>(value)).first;
  }

  // Moves in the entries whose keys are new. The others stay in `source`.
  void merge(OrderedMap& source) {
    erase_if(source, [this](auto& entry) {
      return this->try_emplace(entry.first, std::move(entry.second)).second;
    });
  }
  void merge(OrderedMap&& source) { merge(source); }

  // ---- Removal ----

  size_type erase(const Key& key) {
    return this->remove(key, [](Value& /*value*/) {});
  }
  iterator erase(const_iterator position) { return erase(position, std::next(position)); }
  iterator erase(iterator position) { return erase(const_iterator(position)); }
  iterator erase(const_iterator from, const_iterator to) {
    return iterator(from == to ? to.cursor_ : this->remove_range(from.cursor_, to.cursor_));
  }
  // Erases `key` and returns its value, if it was present.
  std::optional<Value> take(const Key& key) {
    std::optional<Value> taken;
    this->remove(key, [&](Value& value) { taken.emplace(std::move(value)); });
    return taken;
  }
  template <class Predicate>
  friend size_type erase_if(OrderedMap& map, Predicate doomed) {
    const size_type before = map.size();
    for (iterator it = map.begin(); it != map.end();) {
      auto&& entry = *it;
      it = doomed(entry) ? map.erase(it) : std::next(it);
    }
    return before - map.size();
  }

  // ---- Comparison ----

  friend bool operator==(const OrderedMap& left, const OrderedMap& right) {
    return left.size() == right.size() && std::equal(left.begin(), left.end(), right.begin());
  }
  friend auto operator<=>(const OrderedMap& left, const OrderedMap& right)
    requires requires(const value_type& entry) { entry <=> entry; }
  {
    using View = std::pair<const Key&, const Value&>;
    return std::lexicographical_compare_three_way(left.begin(), left.end(), right.begin(),
                                                  right.end(),
                                                  [](View a, View b) { return a <=> b; });
  }

 private:
  static std::pair<iterator, bool> inserted(std::pair<Cursor, bool> outcome) {
    return {iterator(outcome.first), outcome.second};
  }

  // place() leaves its arguments alone when the key is present, so `value` is consumed only once.
  template <class K, class V>
  std::pair<iterator, bool> put(K&& key, V&& value) {
    const auto outcome = this->place(std::forward<K>(key), std::forward<V>(value));
    // NOLINTNEXTLINE(bugprone-use-after-move)
    if (!outcome.second) outcome.first.value() = std::forward<V>(value);
    return inserted(outcome);
  }

  // A key matches at most one entry. A probe of another type may match many.
  template <class Probe>
  std::pair<Cursor, Cursor> bounds(const Probe& key) const {
    const auto not_above = [&](const Key& stored) { return !this->less_(key, stored); };
    const Cursor from = this->seek(key);
    if constexpr (!std::same_as<Probe, Key>) return {from, this->seek_past(not_above)};
    Cursor to = from;
    if (to != this->past_last() && not_above(to.key())) to.advance();
    return {from, to};
  }

  Value& existing(const Key& key) const {
    const Cursor cursor = this->locate(key);
    if (cursor == this->past_last()) throw std::out_of_range("skipbench: key not in map");
    return cursor.value();
  }

  Cursor entry_at(size_type index) const {
    return index < this->size() ? this->at_rank(index) : this->past_last();
  }
};

}  // namespace skipbench::detail
