#pragma once

#include <cstdint>

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace scripted {

// As linking a fast-math module does. False where this program does not know how.
inline bool set_flush_to_zero(bool on) {
#if defined(__x86_64__) || defined(_M_X64)
    constexpr unsigned flush_inputs_and_results = 0x8040;
    _mm_setcsr(on ? _mm_getcsr() | flush_inputs_and_results
                  : _mm_getcsr() & ~flush_inputs_and_results);
    return true;
#elif defined(__aarch64__)
    const std::uint64_t control = on ? 1U << 24U : 0U;
    asm volatile("msr fpcr, %0" : : "r"(control));
    return true;
#else
    return !on;
#endif
}

} // namespace scripted
