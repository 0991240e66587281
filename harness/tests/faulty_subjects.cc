// Structures that go wrong on purpose. They are linked into a second program, skipbench_faulty, for
// the tests of how a run deals with them.
#include <unistd.h>

#include <csignal>
#include <map>
#include <new>

#include "harness/replay/register_map.h"

namespace skipbench {
namespace {

enum class Fault { kWrongNeighbour, kCrash, kHang, kHoard };

// Only lower_bound is faulty, so only scans fail.
template <Fault kFault>
struct Faulty {
  template <class Key, class Value, class Less>
    requires std::integral<Key> && std::integral<Value> && NativeOrder<Less, Key>
  struct Map : std::map<Key, Value> {
    auto lower_bound(const Key& key) {
      if (kFault == Fault::kCrash) std::raise(SIGSEGV);
      while (kFault == Fault::kHang) ::pause();
      while (kFault == Fault::kHoard) hoard = ::operator new(std::size_t{1} << 30);
      return this->upper_bound(key);
    }
    void* volatile hoard = nullptr;
  };
};

const RegisterMap<Faulty<Fault::kWrongNeighbour>::Map> kWrong({.name = "wrong"});
const RegisterMap<Faulty<Fault::kCrash>::Map> kCrashing({.name = "crashing"});
const RegisterMap<Faulty<Fault::kHang>::Map> kHanging({.name = "hanging"});
const RegisterMap<Faulty<Fault::kHoard>::Map> kHoarding({.name = "hoarding"});

}  // namespace
}  // namespace skipbench
