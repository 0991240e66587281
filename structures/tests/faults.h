// Makes the n-th allocation, comparison or constructor call throw, and counts what is alive.
#pragma once

#include <new>
#include <utility>

namespace skipbench::tests {

struct Faults {
  static inline long countdown = 0;  // Calls until the one that fails; 0 for never.
  static inline long allocations = 0;
  static inline long objects = 0;

  static void may_fail() {
    if (countdown == 0) return;
    if (--countdown == 0) throw std::bad_alloc();
  }
};

// A number whose construction, copying and comparison can fail. Moving cannot.
class Fragile {
 public:
  Fragile() : Fragile(0) {}
  Fragile(int number) : number_(number) {
    Faults::may_fail();
    ++Faults::objects;
  }
  Fragile(const Fragile& other) : Fragile(other.number_) {}
  Fragile(Fragile&& other) noexcept : number_(std::exchange(other.number_, kMovedFrom)) {
    ++Faults::objects;
  }
  Fragile& operator=(const Fragile& other) { return *this = Fragile(other); }
  Fragile& operator=(Fragile&& other) noexcept {
    number_ = std::exchange(other.number_, kMovedFrom);
    return *this;
  }
  ~Fragile() { --Faults::objects; }

  int number() const { return number_; }
  friend bool operator<(const Fragile& left, const Fragile& right) {
    Faults::may_fail();
    return left.number_ < right.number_;
  }

 private:
  static constexpr int kMovedFrom = -999;
  int number_;
};

}  // namespace skipbench::tests
