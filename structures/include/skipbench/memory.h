// Where a list's nodes live: one heap allocation each (`Heap`), or packed into chunks (`Arena`).
//
// A list has few node sizes and numbers them from 0. It names the size class in every call, so that
// the arena needs neither a header on each node nor a search for the right free list.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <utility>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace skipbench {

inline constexpr std::size_t kCacheLine = 64;
inline constexpr std::size_t kHugePage = std::size_t{2} << 20;

namespace detail {

constexpr std::size_t round_up(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

// Free the memory with operator delete, at the alignment kHugePage.
inline void* allocate_huge_pages(std::size_t bytes) {
  void* memory = ::operator new(bytes, std::align_val_t{kHugePage});
#ifdef MADV_HUGEPAGE
  ::madvise(memory, bytes, MADV_HUGEPAGE);  // Only advice: if refused, the pages are small.
#endif
  return memory;
}

}  // namespace detail

template <std::size_t kSizeClasses, std::size_t kAlignment>
class Heap {
 public:
  static constexpr bool kFreesInBulk = false;

  void* allocate(std::size_t /*size_class*/, std::size_t bytes) {
    if constexpr (kOverAligned) return ::operator new(bytes, std::align_val_t{kAlignment});
    return ::operator new(bytes);
  }
  void deallocate(std::size_t /*size_class*/, void* node) noexcept {
    if constexpr (kOverAligned) return ::operator delete(node, std::align_val_t{kAlignment});
    ::operator delete(node);
  }
  void swap(Heap& /*other*/) noexcept {}

 private:
  static constexpr bool kOverAligned = kAlignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__;
};

// Hands out nodes from the newest chunk, and reuses erased ones first.
//
//   newest_ -> [Chunk | node node node | unused ] -> [Chunk | node node] -> [Chunk | node]
//                                      ^cursor_ ^end_
//
// The first chunk holds one node and each later one adds a fraction of what is held, so a tiny map
// stays tiny. Memory goes back to the system only when the arena is destroyed.
template <std::size_t kSizeClasses, std::size_t kAlignment>
class Arena {
 public:
  static constexpr bool kFreesInBulk = true;

  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() {
    while (newest_ != nullptr) {
      Chunk* chunk = std::exchange(newest_, newest_->older);
      if (chunk->huge) {
        ::operator delete(chunk, std::align_val_t{kHugePage});
      } else {
        ::operator delete(chunk);
      }
    }
  }

  // Requires: `bytes` is at least a pointer's size, and the same in every call for one size class.
  void* allocate(std::size_t size_class, std::size_t bytes) {
    if (void* node = erased_[size_class]) {
      std::memcpy(&erased_[size_class], node, sizeof(void*));
      return node;
    }
    bytes = detail::round_up(bytes, kAlignment);
    if (static_cast<std::size_t>(end_ - cursor_) < bytes) grow(bytes);
    return std::exchange(cursor_, cursor_ + bytes);
  }

  // An erased node's first bytes link it into its size class's free list.
  void deallocate(std::size_t size_class, void* node) noexcept {
    std::memcpy(node, &erased_[size_class], sizeof(void*));
    erased_[size_class] = node;
  }

  // All that the arena has taken from the heap, unused room included.
  std::size_t bytes_held() const noexcept { return newest_ == nullptr ? 0 : newest_->bytes_held; }

  void swap(Arena& other) noexcept {
    std::swap(cursor_, other.cursor_);
    std::swap(end_, other.end_);
    std::swap(newest_, other.newest_);
    std::swap(erased_, other.erased_);
  }

 private:
  struct Chunk {
    Chunk* older;
    std::size_t bytes_held : 63;  // By this chunk and all older ones.
    std::size_t huge : 1;
  };

  // A huge page is resident as a whole and on average half used. From here on that wastes 3% or
  // less.
  static constexpr std::size_t kHugeFrom = 16 * kHugePage;
  static constexpr std::size_t kSmallStep = 1024;

  [[gnu::noinline]] void grow(std::size_t node_bytes) {
    const std::size_t held = bytes_held();
    const std::size_t step = std::max(std::min(held / 4, kSmallStep), held / 16);
    const std::size_t padding = kAlignment > alignof(Chunk) ? kAlignment - alignof(Chunk) : 0;
    std::size_t bytes = sizeof(Chunk) + padding + detail::round_up(step + 1, node_bytes);

    const bool huge = held >= kHugeFrom;
    if (huge) bytes = detail::round_up(bytes, kHugePage);
    void* memory = huge ? detail::allocate_huge_pages(bytes) : ::operator new(bytes);
    newest_ = new (memory) Chunk{newest_, held + bytes, huge};

    auto* start = static_cast<std::byte*>(memory);
    const auto address = reinterpret_cast<std::uintptr_t>(start);
    cursor_ = start + (detail::round_up(address + sizeof(Chunk), kAlignment) - address);
    end_ = start + bytes;
  }

  std::byte* cursor_ = nullptr;
  std::byte* end_ = nullptr;
  Chunk* newest_ = nullptr;
  std::array<void*, kSizeClasses> erased_{};
};

}  // namespace skipbench
