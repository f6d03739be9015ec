#include "base/simd.h"

#include <atomic>

namespace featsemble {

namespace {

int widest_up_to([[maybe_unused]] int bytes) noexcept {
#ifdef FEATSEMBLE_WIDE_VECTORS
  __builtin_cpu_init();
  if (bytes >= 64 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
    return 64;
  }
  if (bytes >= 32 && __builtin_cpu_supports("avx2")) return 32;
#endif
  return 16;
}

std::atomic<int> bytes_in_use{widest_up_to(64)};

}  // namespace

int vector_bytes() { return bytes_in_use.load(std::memory_order_relaxed); }

void limit_vector_bytes(int bytes) { bytes_in_use = widest_up_to(bytes); }

}  // namespace featsemble
