// A vector for what may grow to many megabytes. It asks the kernel for huge pages, without which page faults
// and misses of the TLB take much of the time of a large table or sort.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <vector>

namespace stratfold {

template <class T>
struct HugePageAllocator {
  using value_type = T;

  HugePageAllocator() = default;
  template <class Other>
  HugePageAllocator(const HugePageAllocator<Other>& /*other*/) {}
  bool operator==(const HugePageAllocator&) const = default;

  T* allocate(std::size_t count) {
    constexpr std::size_t page = std::size_t{2} << 20;
    T* const memory = std::allocator<T>().allocate(count);
    void* begin = memory;
    // It is only advice, so a refusal does not matter.
    if (std::size_t bytes = count * sizeof(T); std::align(page, page, begin, bytes))
      madvise(begin, bytes - bytes % page, MADV_HUGEPAGE);
    return memory;
  }
  void deallocate(T* memory, std::size_t count) { std::allocator<T>().deallocate(memory, count); }
};

template <class T>
using LargeVector = std::vector<T, HugePageAllocator<T>>;

}  // namespace stratfold
