// Redis's sorted set over any ordered index. The table and the index hold handles into the store.
//
//   MemberTable  hash(member) -> handle ---.
//                                           >  MemberStore  [score | member] [score | member] ...
//   Index        (abbreviation, handle) ---'
//
// Invariants, which check_invariants() checks by number:
//   1. The index ascends strictly by score, then by member as unsigned bytes. No score is NaN.
//   2. A key's abbreviation is that of its record.
//   3. The table leads from each member to the handle in that member's key.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <absl/container/inlined_vector.h>

#include <skipbench/coin.h>
#include <skipbench/detail/invariant.h>
#include <skipbench/sorted_set/index.h>
#include <skipbench/sorted_set/member_store.h>
#include <skipbench/sorted_set/member_table.h>
#include <skipbench/sorted_set/order.h>
#include <skipbench/sorted_set/ranges.h>

namespace skipbench {

struct ScoredMember {
  std::string member;
  double score;

  friend bool operator==(const ScoredMember&, const ScoredMember&) = default;
};

// `Container` is described in index.h. A `range` is a RankRange, a ScoreRange or a MemberRange. A
// NaN, as a score, a sum or a bound, throws std::invalid_argument and changes nothing. A `visit` is
// called with a member and its score, and must not change the set.
template <class Container>
class BasicSortedSet {
 public:
  BasicSortedSet() : BasicSortedSet(std::in_place) {}
  // For an index that is a skip list.
  explicit BasicSortedSet(double p, std::uint64_t seed = kDefaultSeed)
      : BasicSortedSet(std::in_place, p, seed) {}

  // The copy's index has the default p and seed.
  BasicSortedSet(const BasicSortedSet& other) : BasicSortedSet() {
    other.scan(RankRange{}, {}, [&](std::string_view member, double score) { add(member, score); });
  }
  BasicSortedSet(BasicSortedSet&& other) noexcept : BasicSortedSet() { swap(other); }
  BasicSortedSet& operator=(BasicSortedSet other) noexcept {
    swap(other);
    return *this;
  }
  ~BasicSortedSet() = default;

  void swap(BasicSortedSet& other) noexcept {
    store_.swap(other.store_);
    std::swap(table_, other.table_);
    index_.swap(other.index_);
    std::swap(abbreviate_, other.abbreviate_);
  }

  std::size_t size() const noexcept { return index_.size(); }
  [[nodiscard]] bool empty() const noexcept { return size() == 0; }

  // ---- One member ----

  // Adds `member` or changes its score. Returns whether it is new.
  bool add(std::string_view member, double score) {
    const std::size_t before = size();
    update(member, [=](std::optional<double> /*old*/) { return score; });
    return size() > before;
  }

  // Returns the new score. An absent member is added, with `amount` as its score.
  double increment(std::string_view member, double amount) {
    update(member, [&](std::optional<double> old) { return old ? amount += *old : amount; });
    return amount;
  }

  // Calls decide(the member's score, or nullopt) and gives the member the score that it returns,
  // unless that is nullopt. If memory runs out while a score changes, the member is removed.
  void update(std::string_view member, auto decide) {
    const MemberTable::Hash hash = MemberTable::hash(member);
    const Handle handle = table_.find(member, hash, *store_);
    const std::optional<double> old = score_of(handle);
    const std::optional<double> score = decide(old);
    if (!score || score == old) return;
    require_number(*score);
    if (old) return rescore(handle, *score);
    if (empty()) abbreviate_ = sorted_set::Abbreviator(member);
    table_.make_room(size(), *store_);
    const Handle added = store_->add(member, *score);
    table_.insert(added, hash);
    enter(added);
  }

  // Returns whether `member` was present.
  bool remove(std::string_view member) {
    const Handle handle = find(member);
    if (handle == kNoHandle) return false;
    index_.erase(key_of(handle));
    forget(handle);
    return true;
  }

  bool contains(std::string_view member) const { return find(member) != kNoHandle; }
  std::optional<double> score(std::string_view member) const { return score_of(find(member)); }

  // The number of entries before `member`, or after it.
  std::optional<std::size_t> rank(std::string_view member) const {
    const Handle handle = find(member);
    if (handle == kNoHandle) return std::nullopt;
    return index_.rank(key_of(handle));
  }
  std::optional<std::size_t> reverse_rank(std::string_view member) const {
    const std::optional<std::size_t> before = rank(member);
    return before ? std::optional(size() - 1 - *before) : std::nullopt;
  }

  // ---- Ranges ----

  std::size_t count(const auto& range) const {
    const Ranks ranks = ranks_of(resolve(range));
    return ranks.to - ranks.from;
  }

  void scan(const auto& range, const RangeOptions& options, auto visit) const {
    walk(resolve(range, options.reverse), options,
         [&](Handle handle) { visit(store_->member(handle), store_->score(handle)); });
  }
  std::vector<ScoredMember> range(const auto& range, const RangeOptions& options = {}) const {
    std::vector<ScoredMember> entries;
    scan(range, options, [&](std::string_view member, double score) {
      entries.push_back({std::string(member), score});
    });
    return entries;
  }

  // Returns how many entries were removed.
  std::size_t remove_range(const auto& range) { return remove_all(resolve(range)); }

  // Removes up to `count` entries from the low end, or the high one, and visits them in that order.
  void pop(std::size_t count, bool highest, auto visit) {
    scan(RankRange{}, {.reverse = highest, .limit = count}, visit);
    count = std::min(count, size());
    remove_all(highest ? Ranks{size() - count, size()} : Ranks{0, count});
  }
  std::optional<ScoredMember> pop_min() { return pop_one(/*highest=*/false); }
  std::optional<ScoredMember> pop_max() { return pop_one(/*highest=*/true); }

  // Throws std::logic_error, naming the invariant that does not hold. Takes O(n) time.
  void check_invariants() const {
    std::optional<std::pair<double, std::string_view>> previous;
    for (auto at = index_.begin(); at != index_.end(); ++at) {
      const Key key = Index::key(at);
      const std::pair entry(store_->score(key.handle), store_->member(key.handle));
      detail::require_invariant(!std::isnan(entry.first) && previous < entry, 1);
      detail::require_invariant(key.abbreviation == key_of(key.handle).abbreviation, 2);
      detail::require_invariant(find(entry.second) == key.handle, 3);
      previous = entry;
    }
  }

 private:
  using Index = sorted_set::Index<Container>;
  using Cut = sorted_set::Cut;
  using Handle = sorted_set::Handle;
  using Key = sorted_set::Key;
  using MemberTable = sorted_set::MemberTable;
  static constexpr Handle kNoHandle = sorted_set::kNoHandle;

  explicit BasicSortedSet(std::in_place_t /*tag*/, auto... settings)
      : index_(settings..., order()) {}

  sorted_set::Order order() const noexcept { return {store_.get()}; }
  static void require_number(double score) {
    if (std::isnan(score)) throw std::invalid_argument("skipbench: a score cannot be NaN");
  }

  // ---- Members ----

  Handle find(std::string_view member) const {
    return table_.find(member, MemberTable::hash(member), *store_);
  }
  std::optional<double> score_of(Handle handle) const noexcept {
    return handle == kNoHandle ? std::nullopt : std::optional(store_->score(handle));
  }
  Key key_of(Handle handle) const noexcept {
    return {abbreviate_(store_->score(handle), store_->member(handle)), handle};
  }

  // The index may read the record while it looks for the old key, so the score changes in between.
  void rescore(Handle handle, double score) {
    index_.erase(key_of(handle));
    store_->set_score(handle, score);
    enter(handle);
  }
  void enter(Handle handle) {
    try {
      index_.insert(key_of(handle));
    } catch (...) {
      forget(handle);
      throw;
    }
  }
  // Requires: the handle has left the index.
  void forget(Handle handle) noexcept {
    table_.erase(handle, MemberTable::hash(store_->member(handle)));
    store_->erase(handle);
  }

  std::optional<ScoredMember> pop_one(bool highest) {
    std::optional<ScoredMember> popped;
    pop(1, highest, [&](std::string_view member, double score) {
      popped = ScoredMember{std::string(member), score};
    });
    return popped;
  }

  // ---- Every range comes down to two ranks or two cuts ----

  struct Ranks {
    std::size_t from, to;  // from <= to <= size(), and `to` is left out.
  };
  struct Cuts {
    Cut from, to;  // In either order; the wrong one holds nothing.
  };

  Ranks resolve(const RankRange& range, bool reverse = false) const {
    const auto n = static_cast<std::int64_t>(size());
    const std::int64_t start = range.start < 0 ? range.start + n : range.start;
    const std::int64_t stop = range.stop < 0 ? range.stop + n : std::min(range.stop, n - 1);
    const auto from = static_cast<std::size_t>(std::clamp<std::int64_t>(start, 0, n));
    const auto to = static_cast<std::size_t>(std::max<std::int64_t>(stop + 1, from));
    return reverse ? Ranks{size() - to, size() - from} : Ranks{from, to};
  }
  Cuts resolve(const ScoreRange& range, bool /*reverse*/ = false) const {
    const auto cut = [&](double score, bool after) {
      require_number(score);
      return after ? abbreviate_.after(score) : abbreviate_.before(score);
    };
    return {cut(range.min.score, range.min.open), cut(range.max.score, !range.max.open)};
  }
  Cuts resolve(const MemberRange& range, bool /*reverse*/ = false) const {
    return {cut_at(range.min, range.min.kind == MemberBound::kOpen),
            cut_at(range.max, range.max.kind == MemberBound::kClosed)};
  }

  Cut cut_at(const MemberBound& bound, bool after) const {
    if (bound.kind == MemberBound::kBelowAll) return resolve(ScoreRange{}).from;
    if (bound.kind == MemberBound::kAboveAll || empty()) return resolve(ScoreRange{}).to;
    const double lowest = store_->score(Index::key(index_.begin()).handle);
    if (lowest == store_->score(Index::key(std::prev(index_.end())).handle)) {
      return abbreviate_.cut(lowest, bound.member, after ? Cut::kAfterMember : Cut::kBeforeMember);
    }
    // The members may be in no order. Bisecting gives an answer that no index's shape can change.
    const auto at = index_.bisect([&](const Key& key) {
      const std::string_view member = store_->member(key.handle);
      return after ? member <= bound.member : member < bound.member;
    });
    if (at == index_.end()) return resolve(ScoreRange{}).to;
    const Handle handle = Index::key(at).handle;
    return abbreviate_.cut(store_->score(handle), store_->member(handle), Cut::kBeforeMember);
  }

  static Ranks ranks_of(const Ranks& ranks) { return ranks; }
  Ranks ranks_of(const Cuts& cuts) const {
    const std::size_t from = index_.rank(cuts.from);
    return {from, std::max(from, index_.rank(cuts.to))};
  }

  void walk(const Ranks& ranks, const RangeOptions& options, auto visit) const {
    if (options.offset >= ranks.to - ranks.from) return;
    std::size_t left = std::min(options.limit, ranks.to - ranks.from - options.offset);
    auto at =
        index_.select(options.reverse ? ranks.to - options.offset : ranks.from + options.offset);
    for (; left > 0; --left) visit(Index::key(options.reverse ? --at : at++).handle);
  }

  // With no offset, one search finds the near end and the far one is met on the way.
  void walk(const Cuts& cuts, const RangeOptions& options, auto visit) const {
    if (options.offset > 0) return walk(ranks_of(cuts), options, visit);
    const auto end = options.reverse ? index_.begin() : index_.end();
    auto at = index_.lower_bound(options.reverse ? cuts.to : cuts.from);
    for (std::size_t left = options.limit; left > 0 && at != end; --left) {
      const Key key = Index::key(options.reverse ? --at : at++);
      if (options.reverse ? order()(key, cuts.from) : order()(cuts.to, key)) return;
      visit(key.handle);
    }
  }

  // Records outlive their keys, because the index compares while it erases.
  std::size_t remove_all(const auto& resolved) {
    absl::InlinedVector<Handle, 32> doomed;
    walk(resolved, {}, [&](Handle handle) { doomed.push_back(handle); });
    if (doomed.empty()) return 0;
    index_.erase_run(key_of(doomed.front()), doomed.size());
    for (const Handle handle : doomed) forget(handle);
    return doomed.size();
  }

  // On the heap, so that the index's comparator still finds it when the set is moved.
  std::unique_ptr<sorted_set::MemberStore> store_ = std::make_unique<sorted_set::MemberStore>();
  MemberTable table_;
  sorted_set::Abbreviator abbreviate_;
  Index index_;
};

}  // namespace skipbench
