#pragma once

#include <cstddef>
#include <memory>
#include <new>

#include <skipbench/memory.h>

namespace skipbench::sorted_set {

inline constexpr std::size_t kHugePage = std::size_t{2} << 20;

struct FreeBuffer {
  std::align_val_t alignment;
  void operator()(void* memory) const noexcept { ::operator delete(memory, alignment); }
};

template <class T>
using Buffer = std::unique_ptr<T[], FreeBuffer>;

// Room for `count` objects, not initialised. Members are reached in no order, so a large buffer
// asks for huge pages; otherwise every lookup would miss the TLB as well as the cache.
template <class T>
Buffer<T> make_buffer(std::size_t count) {
  const std::size_t bytes = count * sizeof(T);
  const std::align_val_t alignment{bytes >= kHugePage ? kHugePage : alignof(T)};
  void* memory = ::operator new(bytes, alignment);
#ifdef MADV_HUGEPAGE
  if (bytes >= kHugePage) ::madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return Buffer<T>(static_cast<T*>(memory), FreeBuffer{alignment});
}

}  // namespace skipbench::sorted_set
