// A subject is a structure under test, with its type erased. The virtual calls are per stream, not
// per operation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "workloads/stream.h"
#include "workloads/workload.h"

namespace skipbench {

// Some containers of one type, and streams to replay on them.
class Replayer {
 public:
  virtual ~Replayer() = default;

  // Copies a stream into the form that the structure takes. Streams are numbered in loading order.
  // A stream that is not `measured` may be replayed in any way that has the same outcome.
  virtual void load(const StreamView& stream, bool measured) = 0;
  // Makes the empty containers. Called once, after the last load().
  virtual void create(std::size_t containers) = 0;

  virtual void begin(std::size_t stream) = 0;
  // Replays up to `count` more operations of the stream begun. Returns whether any are left.
  virtual bool advance(std::size_t count) = 0;
  virtual Outcome outcome() const = 0;

  // The mean number of cache lines read by the stream's lookups, where that can be observed.
  virtual std::optional<double> lines_per_lookup(std::size_t /*stream*/) { return std::nullopt; }
};

inline constexpr std::size_t kNarrowValue = 8;
inline constexpr std::size_t kWideValue = 64;

// Which instantiation of a structure is wanted.
struct Shape {
  bool text_keys = false;
  std::size_t value_bytes = kNarrowValue;
  bool counting = false;  // With CountingLess.
};

struct CoinSettings {
  double p = 0;
  std::uint64_t seed = 0;
};

// What a structure's file says about it.
struct SubjectInfo {
  std::string name;
  std::string description;  // One line.
  bool takes_p = false;     // It runs once for each --p.
  // Inserting takes O(n): it sits out large mutating workloads, and is built in ascending order.
  bool linear_updates = false;
  double slowness = 2;  // About how many times absl-btree's time it takes; only for estimates.
};

struct Subject : SubjectInfo {
  Family family = Family::kMap;
  Capabilities capabilities;
  // Null for a shape that the structure does not support.
  std::function<std::unique_ptr<Replayer>(const Shape&, const CoinSettings&)> make;

  bool supports(const Shape& shape) const { return make(shape, {}) != nullptr; }
};

// The subject that does nothing, and so measures the replay loop. Users cannot choose it.
inline constexpr std::string_view kIdleSubject = "idle";

// One name may be registered once in each family.
void register_subject(Subject subject);
// By family, then name; without the idle subject.
std::vector<const Subject*> all_subjects();
// Null if there is none.
const Subject* find_subject(Family family, std::string_view name);

}  // namespace skipbench
