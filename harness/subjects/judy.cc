// Built only where the Judy library is installed.
#include <Judy.h>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

#include "harness/replay/register_map.h"

namespace skipbench {
namespace {

// JudyL has no iterators: a position is a key, and each step searches again from the root.
class JudyMap {
 public:
  struct Entry {
    std::uint64_t first;
    std::uint64_t& second;
    Entry* operator->() { return this; }
  };

  struct Position {
    Entry operator->() const { return {key, *reinterpret_cast<std::uint64_t*>(slot)}; }
    bool operator==(const Position& other) const { return slot == other.slot; }
    Position& operator++() {
      slot = JudyLNext(array, &key, nullptr);
      return *this;
    }
    Position& operator--() {
      slot = slot == nullptr ? JudyLLast(array, &key, nullptr) : JudyLPrev(array, &key, nullptr);
      return *this;
    }

    void* array;
    Word_t key;
    void** slot;
  };

  JudyMap() = default;
  JudyMap(const JudyMap&) = delete;
  JudyMap& operator=(const JudyMap&) = delete;
  ~JudyMap() { JudyLFreeArray(&array_, nullptr); }

  std::size_t size() const { return JudyLCount(array_, 0, ~Word_t{0}, nullptr); }
  Position begin() const { return lower_bound(0); }
  Position end() const { return {array_, ~Word_t{0}, nullptr}; }
  Position find(Word_t key) const { return {array_, key, JudyLGet(array_, key, nullptr)}; }
  Position lower_bound(Word_t key) const { return search(JudyLFirst, key); }
  Position floor(Word_t key) const { return search(JudyLLast, key); }

  // JudyL marks a new slot by the value 0, which no workload stores.
  std::pair<Position, bool> try_emplace(Word_t key, std::uint64_t value) {
    void** slot = JudyLIns(&array_, key, nullptr);
    if (slot == PPJERR) throw std::bad_alloc();
    const Position position{array_, key, slot};
    const bool is_new = position->second == 0;
    if (is_new) position->second = value;
    return {position, is_new};
  }
  std::size_t erase(Word_t key) { return JudyLDel(&array_, key, nullptr); }
  void erase(const Position& position) { erase(position.key); }

 private:
  Position search(auto function, Word_t key) const {
    void** slot = function(array_, &key, nullptr);
    return {array_, key, slot};
  }

  void* array_ = nullptr;
};

template <class Key, class Value, class Less>
  requires std::same_as<Key, std::uint64_t> && std::same_as<Value, Key> && NativeOrder<Less, Key>
using Map = JudyMap;

const RegisterMap<Map> kSubject({.name = "judy",
                                 .description = "JudyL, a compressed radix tree; integer keys only",
                                 .slowness = 1.5});

}  // namespace
}  // namespace skipbench
