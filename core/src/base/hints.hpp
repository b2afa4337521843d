#pragma once

// Hints to the compiler, for the few hot paths where its own choices were measured to be slower.

#if defined(_MSC_VER) && !defined(__clang__)
#define SCREE_INLINE __forceinline
#define SCREE_INLINE_LAMBDA
#define SCREE_NOINLINE __declspec(noinline)
#define SCREE_FLATTEN
#define SCREE_UNROLL
#define SCREE_KEEP_LOOP
#define SCREE_IN_MEMORY(array)
#else
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SCREE_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SCREE_SANITIZED
#endif
#endif
#if defined(__OPTIMIZE__) && !defined(SCREE_SANITIZED)
#define SCREE_INLINE_LAMBDA __attribute__((always_inline))
/// Inlines all that a function calls, down to what is marked SCREE_NOINLINE.
#define SCREE_FLATTEN __attribute__((flatten))
#else
// Without optimisation, or with a sanitizer, inlining takes long to compile, and much stack.
#define SCREE_INLINE_LAMBDA
#define SCREE_FLATTEN
#endif
#define SCREE_INLINE SCREE_INLINE_LAMBDA inline
#define SCREE_NOINLINE __attribute__((noinline))
#define SCREE_UNROLL _Pragma("GCC unroll 4")
#define SCREE_KEEP_LOOP _Pragma("GCC unroll 1")
/// Or GCC takes a vector apart in registers, which costs three times as much as loads.
#define SCREE_IN_MEMORY(array) asm("" : "+m"(array))
#endif

namespace scree::detail {

/// For baseline files; the kernels have their own.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
    asm volatile(""); // Or GCC drops the calls of a function that only prefetches.
#endif
}

} // namespace scree::detail
