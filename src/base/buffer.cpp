#include "base/buffer.h"

#include <memory>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace featsemble {

namespace {
constexpr std::align_val_t kCacheLine{64};
}

void* allocate_bytes(std::size_t bytes) {
  void* data = ::operator new(bytes, kCacheLine);
#ifdef MADV_HUGEPAGE
  // Faulting in small pages can take longer than the work done on them.
  constexpr std::size_t kHugePage = std::size_t{1} << 21;
  void* start = data;
  if (bytes >= 2 * kHugePage && std::align(kHugePage, kHugePage, start, bytes) != nullptr) {
    madvise(start, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
  }
#endif
  return data;
}

void release_bytes(void* bytes) noexcept { ::operator delete(bytes, kCacheLine); }

}  // namespace featsemble
