#pragma once

#include <cstddef>
#include <memory>
#include <new>

#include <skipbench/memory.h>

namespace skipbench::sorted_set {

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
  const bool huge = bytes >= kHugePage;
  const std::align_val_t alignment{huge ? kHugePage : alignof(T)};
  void* memory = huge ? detail::allocate_huge_pages(bytes) : ::operator new(bytes, alignment);
  return Buffer<T>(static_cast<T*>(memory), FreeBuffer{alignment});
}

}  // namespace skipbench::sorted_set
