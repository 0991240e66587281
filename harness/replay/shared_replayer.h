// The replay loop for maps that threads share. workloads/shared/operations.h says how the answers
// are checked.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "harness/replay/crew.h"
#include "harness/replay/map_concepts.h"
#include "harness/replay/map_stream.h"
#include "harness/replay/stopwatch.h"
#include "harness/replay/subject.h"
#include "workloads/shared/operations.h"

namespace skipbench {

template <class Map, class Key>
concept ErasesKeys = requires(Map map, const Key key) { map.erase(key); };

// What a timed scan saw. Only numbers are checked to ascend: keeping the last string would cost
// more than the scan.
template <class Key>
struct ScanSummary {
  auto visitor() {
    return [this](const Key& key, std::uint64_t value) {
      if constexpr (std::integral<Key>) {
        descents += (values != 0) & (key <= last);
        last = key;
      }
      first = values == 0 ? value : first;
      values += value;
    };
  }

  std::uint64_t first = shared::kNoValue;
  std::uint64_t values = 0;
  std::uint64_t descents = 0;
  std::uint64_t last = 0;
};

template <class Map, class Key>
  requires SharedMap<Map, Key>
class SharedReplayer final : public Replayer {
 public:
  static constexpr Family kFamily = Family::kShared;
  static constexpr bool kTakesP = false;
  static constexpr Capabilities kCapabilities = {.erase = ErasesKeys<Map, Key>};

  SharedReplayer(const SubjectInfo& /*info*/, const ReplaySettings& settings)
      : workers_(settings.threads), crew_(settings.threads) {}

  void load(const StreamView& stream, bool /*measured*/) override {
    for (unsigned thread = 0; thread < workers_.size(); ++thread) {
      workers_[thread].streams.emplace_back(stream, thread, workers_.size());
    }
  }

  void create(std::size_t containers) override {
    storage_ = std::make_unique<Map[]>(containers);
    maps_ = {storage_.get(), containers};
  }

  std::size_t begin(std::size_t stream) override {
    std::size_t operations = 0;
    for (Worker& worker : workers_) {
      worker.stream = &worker.streams[stream];
      worker.position = 0;
      worker.tally.answers = 0;
      operations += worker.stream->steps.size();
    }
    return operations;
  }

  void warm_up(std::size_t turn, std::size_t most) override {
    const auto look_up = [&](unsigned thread) {
      Worker& worker = workers_[thread];
      for (const auto& [from, to] :
           worker.stream->warm_up_for(worker.position, share(turn), most)) {
        for (std::size_t i = from; i < to; ++i) {
          const Map& map = maps_[worker.stream->steps[i].container];
          worker.tally.unchecked += map.get(worker.stream->keys[i]).value_or(0);
        }
      }
    };
    crew_.run(look_up, Crew::Then::kSpin);
  }

  bool advance(std::size_t count) override {
    crew_.run([&](unsigned thread) { replay(workers_[thread], share(count)); });
    return !workers_.front().is_done();  // No thread has more operations than the first.
  }

  // Where there are lookups, only theirs.
  std::vector<double> time_each(std::size_t count) override {
    std::vector<std::vector<double>> times(workers_.size(), std::vector<double>(share(count)));
    crew_.run([](unsigned /*thread*/) {}, Crew::Then::kSpin);
    crew_.run([&](unsigned thread) {
      for (Worker& worker = workers_[thread]; !worker.is_done();) {
        double& ns = times[thread][worker.position];
        ns = nanoseconds_for([&] { replay(worker, 1); });
      }
    });
    std::vector<double> lookups;
    std::vector<double> others;
    for (unsigned thread = 0; thread < workers_.size(); ++thread) {
      const std::vector<MapStep>& steps = workers_[thread].stream->steps;
      for (std::size_t i = 0; i < steps.size(); ++i) {
        (steps[i].kind == MapOp::kFind ? lookups : others).push_back(times[thread][i]);
      }
    }
    return std::move(lookups.empty() ? others : lookups);
  }

  // The keys that were reported inserted, less those reported erased, must be the contents.
  Outcome outcome() const override {
    Tally total;
    for (const Worker& worker : workers_) {
      total.answers += worker.tally.answers;
      total.entries += worker.tally.entries;
      total.tags += worker.tally.tags;
    }
    for (const Map& map : maps_) take_contents_from(total, map);
    if (total.entries != 0 || total.tags != 0) {
      throw std::runtime_error("the contents are not what the inserts and erases reported");
    }
    return {total.answers, Outcome::kUncounted};
  }

 private:
  // Sums that wrap around.
  struct Tally {
    std::uint64_t answers = 0;    // Of this stream.
    std::uint64_t entries = 0;    // Inserted less erased, ever.
    std::uint64_t tags = 0;       // Of those entries.
    std::uint64_t unchecked = 0;  // Keeps the compiler from dropping the reads that it sums.
  };

  // Two cache lines each, since processors fetch lines in pairs.
  struct alignas(128) Worker {
    std::vector<MapStream<Key>> streams;
    const MapStream<Key>* stream = nullptr;
    std::size_t position = 0;
    Tally tally;

    bool is_done() const { return position == stream->steps.size(); }
  };

  // A thread's part of `count` operations, rounded up.
  std::size_t share(std::size_t count) const {
    return count / workers_.size() + (count % workers_.size() != 0);
  }

  [[gnu::noinline]] void replay(Worker& worker, std::size_t count) {
    const auto& [steps, keys] = *worker.stream;
    const std::size_t end = worker.position + std::min(count, steps.size() - worker.position);
    Tally tally = worker.tally;
    for (std::size_t i = worker.position; i < end; ++i) {
      apply(maps_[steps[i].container], steps[i], keys[i], tally);
    }
    worker.position = end;
    worker.tally = tally;
  }

  static void apply(Map& map, const MapStep& step, HeldKey<Key> key, Tally& tally) {
    const std::uint64_t tag = step.argument & shared::kTagBits;
    std::uint64_t added = 0;
    if (step.kind == MapOp::kFind || step.kind == MapOp::kModify) {
      const std::uint64_t value = map.get(key).value_or(shared::kNoValue);
      tally.answers += shared::lookup_answer(step.argument, value);
      if (step.kind == MapOp::kFind || value == shared::kNoValue) return;
    }
    if (step.kind == MapOp::kPut || step.kind == MapOp::kModify) {
      added = map.insert_or_assign(key, tag | shared::kUpdated);
    } else if (step.kind == MapOp::kInsert) {
      added = map.insert(key, tag);
    } else if (step.kind == MapOp::kScan) {
      scan(map, key, step.argument, tally);
    } else if constexpr (kCapabilities.erase) {
      added -= map.erase(key);
    }
    tally.entries += added;
    tally.tags += added * tag;
  }

  // Every structure's scan is inlined, so that the summary can stay in registers.
  [[gnu::flatten]] static void scan(const Map& map, const Key& from, std::uint32_t argument,
                                    Tally& tally) {
    ScanSummary<Key> seen;
    map.scan(from, argument & shared::kTagBits, seen.visitor());
    tally.answers += shared::scan_answer(argument, seen.first) + seen.descents;
    tally.unchecked += seen.values;
  }

  // A scan is compiled anew for each type of visitor, so the checks share one.
  static void scan_untimed(const Map& map, std::size_t limit,
                           const std::function<void(const Key&, std::uint64_t)>& visit) {
    map.scan(Key{}, limit, std::cref(visit));
  }

  static void take_contents_from(Tally& total, const Map& map) {
    std::optional<Key> last;
    std::size_t entries = 0;
    bool ascends = true;
    scan_untimed(map, std::numeric_limits<std::size_t>::max(),
                 [&](const Key& key, std::uint64_t value) {
                   ascends = ascends && (!last || *last < key);
                   last = key;
                   ++entries;
                   total.tags -= value & shared::kTagBits;
                 });
    if (!ascends) throw std::runtime_error("a scan of the whole map does not ascend");
    if (entries != map.size()) throw std::runtime_error("size() is not the number of entries");
    constexpr std::size_t kLimit = 100;
    std::size_t visited = 0;
    scan_untimed(map, kLimit, [&](const Key& /*key*/, std::uint64_t /*value*/) { ++visited; });
    if (visited != std::min(kLimit, entries))
      throw std::runtime_error("a scan does not keep to its limit");
    total.entries -= entries;
  }

  std::vector<Worker> workers_;
  std::unique_ptr<Map[]> storage_;
  std::span<Map> maps_;
  Crew crew_;
};

}  // namespace skipbench
