#pragma once

#include <cstring>

// Vector kernels, chosen at run time. A kernel is a struct with one function, written once for
// every vector width:
//
//   struct Sum {
//     template <int Bytes>
//     FEATSEMBLE_KERNEL double run(const double* values, int count) { ... Vector<double, Bytes> }
//   };
//   dispatch<Sum>(values, count);
//
// A kernel must give the same bits at every width. So its lanes hold separate results, or a fixed
// number of partial sums, and multiplications are never fused with additions. Vectors cross
// function boundaries by reference only, since their calling convention depends on the target.

#define FEATSEMBLE_KERNEL [[gnu::always_inline]] static inline
#define FEATSEMBLE_UNROLL _Pragma("GCC unroll 16")

#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#define FEATSEMBLE_UNFUSED
#else
#define FEATSEMBLE_UNFUSED [[gnu::optimize("fp-contract=off")]]
#endif

// GCC cannot align the stack for wide vectors on Windows (GCC bug 54412).
#if defined(__x86_64__) && !defined(_WIN32)
#define FEATSEMBLE_WIDE_VECTORS
#endif

namespace featsemble {

template <class T, int Bytes>
struct VectorOf {
  // GCC drops the attribute from a dependent `using`.
  typedef T Type __attribute__((vector_size(Bytes)));  // NOLINT(modernize-use-using)
};

template <class T, int Bytes>
using Vector = typename VectorOf<T, Bytes>::Type;

template <class V, class T>
FEATSEMBLE_KERNEL void load(V& vector, const T* values) {
  std::memcpy(&vector, values, sizeof vector);
}

template <class V, class T>
FEATSEMBLE_KERNEL void store(T* values, const V& vector) {
  std::memcpy(values, &vector, sizeof vector);
}

// The width in use: 16, 32 or 64.
int vector_bytes();

// Uses the widest vectors that the processor has, up to `bytes`. Tests reach each width this way.
void limit_vector_bytes(int bytes);

template <class Kernel, class... Args>
FEATSEMBLE_UNFUSED auto run_baseline(Args... args) {
  return Kernel::template run<16>(args...);
}

#ifdef FEATSEMBLE_WIDE_VECTORS
template <class Kernel, class... Args>
FEATSEMBLE_UNFUSED [[gnu::target("avx2,popcnt")]] auto run_avx2(Args... args) {
  return Kernel::template run<32>(args...);
}

template <class Kernel, class... Args>
FEATSEMBLE_UNFUSED [[gnu::target("avx512f,avx512bw,avx512dq,avx512vl,popcnt")]] auto run_avx512(
    Args... args) {
  return Kernel::template run<64>(args...);
}
#endif

template <class Kernel, class... Args>
auto dispatch(Args... args) {
#ifdef FEATSEMBLE_WIDE_VECTORS
  const int bytes = vector_bytes();
  if (bytes == 64) return run_avx512<Kernel>(args...);
  if (bytes == 32) return run_avx2<Kernel>(args...);
#endif
  return run_baseline<Kernel>(args...);
}

}  // namespace featsemble
