// The replay loop: the only template that is compiled for each structure and key type.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "harness/replay/counting_less.h"
#include "harness/replay/lines.h"
#include "harness/replay/map_concepts.h"
#include "harness/replay/map_operations.h"
#include "harness/replay/map_stream.h"
#include "harness/replay/subject.h"

namespace skipbench {

template <class Map, class Key, class Value, class Less>
  requires OrderedMap<Map, Key, Value> || PointMap<Map, Key, Value> || KeySet<Map, Key>
class MapReplayer final : public Replayer {
  static constexpr bool kOrdered = OrderedMap<Map, Key, Value>;
  static constexpr bool kHasValues = kOrdered || PointMap<Map, Key, Value>;
  static constexpr bool kCounting = std::same_as<Less, CountingLess<Key>>;

 public:
  static constexpr Family kFamily = Family::kMap;
  static constexpr bool kTakesP = requires { Map::kDefaultP; };
  static constexpr Capabilities kCapabilities = {
      .rank = kOrdered && Ranked<Map, Key>,
      .reverse = kOrdered && Reversible<Map>,
      .floor = kOrdered && (Reversible<Map> || FindsFloor<Map, Key>),
      .erase = true,
      .form = kOrdered ? Form::kOrderedMap : (kHasValues ? Form::kPointMap : Form::kSet)};

  MapReplayer(const SubjectInfo& info, const ReplaySettings& settings)
      : linear_updates_(info.linear_updates), takes_p_(info.takes_p), coin_(settings) {}
  ~MapReplayer() override {
    std::destroy(maps_.begin(), maps_.end());
    std::allocator<Map>().deallocate(maps_.data(), maps_.size());
  }

  void load(const StreamView& stream, bool measured) override {
    streams_.emplace_back(stream, linear_updates_ && !measured);
  }

  // Raw storage, so that a map need not be movable and is charged only its own size.
  void create(std::size_t containers) override {
    maps_ = {std::allocator<Map>().allocate(containers), containers};
    for (Map& map : maps_) construct(map);
  }

  std::size_t begin(std::size_t stream) override {
    stream_ = &streams_[stream];
    position_ = 0;
    checksum_ = {};
    return stream_->steps.size();
  }

  // Reads are repeated by the very loop that will be timed.
  void warm_up(std::size_t turn, std::size_t most) override {
    const std::size_t position = position_;
    const Checksum checksum = checksum_;
    for (const auto& [from, to] : stream_->warm_up_for(position, turn, most)) {
      for (position_ = from; position_ < to;) {
        const MapOp kind = stream_->steps[position_].kind;
        changes_map(kind) ? replay_run(MapOp::kFind, position_ + 1) : replay_run(kind, to);
      }
    }
    position_ = position;
    checksum_ = checksum;
  }

  bool advance(std::size_t count) override {
    const std::size_t end = position_ + std::min(count, stream_->steps.size() - position_);
    while (position_ < end) replay_run(stream_->steps[position_].kind, end);
    return position_ < stream_->steps.size();
  }

  Outcome outcome() const override {
    Outcome outcome{checksum_.value(), Outcome::kUncounted};
    if constexpr (kHasValues) {
      outcome.entries = 0;
      for (Map& map : maps_) outcome.entries += map.size();
    }
    return outcome;
  }

  std::optional<double> lines_per_lookup(std::size_t stream) override {
    if constexpr (kOrdered && std::integral<Key> && (kTraces || kCounting)) {
      constexpr std::size_t kLookups = 5'000;
      const auto& [steps, keys] = streams_[stream];
      const std::size_t stride = std::max<std::size_t>(1, steps.size() / kLookups);
      double lines = 0;
      double lookups = 0;
      for (std::size_t i = 0; i < steps.size(); i += stride, ++lookups) {
        lines += static_cast<double>(lines_read(maps_[steps[i].container], keys[i]));
      }
      return lines / lookups;
    }
    return std::nullopt;
  }

 private:
  static constexpr bool kTraces =
      requires(Map map, Key key, ListLines seen) { map.trace(key, seen); };

  void construct(Map& map) {
    if constexpr (kTakesP) {
      std::construct_at(&map, takes_p_ ? coin_.p : Map::kDefaultP, coin_.seed++);
    } else {
      std::construct_at(&map);
    }
  }

  void replay_run(MapOp kind, std::size_t end) {
    using enum MapOp;
    // clang-format off
    switch (kind) {
      case kInsert:         return replay<kInsert>(end);
      case kPut:            return replay<kPut>(end);
      case kErase:          return replay<kErase>(end);
      case kFind:           return replay<kFind>(end);
      case kFindDependent:  return replay<kFindDependent>(end);
      case kFindBatch:      return replay_batch(end);
      case kModify:         return replay<kModify>(end);
      case kFloor:          return replay<kFloor>(end);
      case kPopFirst:       return replay<kPopFirst>(end);
      case kScan:           return replay<kScan>(end);
      case kIterate:        return replay<kIterate>(end);
      case kIterateReverse: return replay<kIterateReverse>(end);
      case kRank:           return replay<kRank>(end);
      case kSelect:         return replay<kSelect>(end);
      case kDestroy:        return replay<kDestroy>(end);
      case kUse:            std::abort();
    }
    // clang-format on
  }

  template <MapOp kOp>
  void replay(std::size_t end) {
    if constexpr (kCounting) {
      replay_while<kOp>(end);
    } else {
      replay_inlined<kOp>(end);
    }
  }

  // Each timed kind has a loop of its own, with everything inlined that may be. Otherwise the
  // compiler's inlining budget for a file would run out at a different point for each structure.
  template <MapOp kOp>
  [[gnu::noinline, gnu::flatten]] void replay_inlined(std::size_t end) {
    replay_while<kOp>(end);
  }

  // Replays the next step as a kOp, and then those before `end` for as long as they are of that
  // kind.
  template <MapOp kOp>
  void replay_while(std::size_t end) {
    const MapStep* steps = stream_->steps.data();
    const Key* keys = stream_->keys.data();
    Map* maps = maps_.data();
    Checksum checksum = checksum_;
    std::uint64_t last_value = 0;
    std::size_t i = position_;
    do {
      // Reading each operation's kind and container would add a tenth to the fastest searches.
      Map& map = maps[steps[i].container];
      const std::size_t stop = std::min(end, i + steps[i].alike);
      do {
        if constexpr (kOp == MapOp::kFindDependent && kHasValues) {
          // The offset is 0 for every real value, but the processor cannot know until it has it.
          HeldKey<Key> key = keys[i - (last_value >> 63)];
          last_value = map_operations::value_of<Map, Key, Value>(map, key);
          checksum.add(last_value);
        } else if constexpr (kOp == MapOp::kDestroy) {
          std::destroy_at(&map);
          construct(map);
        } else {
          constexpr MapOp kWork = kOp == MapOp::kFindBatch ? MapOp::kFind : kOp;
          HeldKey<Key> key = keys[i];
          map_operations::apply<kWork, Value>(map, key, steps[i].argument, checksum);
        }
      } while (++i < stop);
    } while (i < end && steps[i].kind == kOp);
    position_ = i;
    checksum_ = checksum;
  }

  void replay_batch(std::size_t end) {
    if constexpr (kOrdered && FindsBatches<Map, Key>) {
      constexpr std::size_t kBatch = 256;
      const MapStep& step = stream_->steps[position_];
      const std::size_t count = std::min({kBatch, end - position_, std::size_t{step.alike}});
      Map& map = maps_[step.container];
      Checksum checksum = checksum_;
      map.find_batch(std::span(stream_->keys).subspan(position_, count), [&](const auto& found) {
        checksum.add(map_operations::value_at(map, found));
      });
      position_ += count;
      checksum_ = checksum;
    } else {
      replay<MapOp::kFindBatch>(end);
    }
  }

  // Our lists show all that they read. Of any other map, only the compared keys can be seen.
  std::size_t lines_read(Map& map, const Key& key) {
    lines_.clear();
    if constexpr (kTraces) {
      map.trace(key, lines_);
    } else {
      Comparisons::lines = &lines_;
      Comparisons::sought = &key;
    }
    const auto found = map.find(key);
    Comparisons::lines = nullptr;
    if (found != map.end()) lines_.read(&found->second, sizeof(std::uint64_t));
    return lines_.count();
  }

  bool linear_updates_;
  bool takes_p_;
  ReplaySettings coin_;
  std::vector<MapStream<Key>> streams_;
  std::span<Map> maps_;
  const MapStream<Key>* stream_ = nullptr;
  std::size_t position_ = 0;
  Checksum checksum_;
  ListLines lines_;
};

}  // namespace skipbench
