#pragma once

#include <cstdint>

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#elif defined(_M_ARM64)
#include <intrin.h>
#endif

namespace scree::detail {

/// Puts this thread's floating point into the IEEE default (round to nearest, subnormals kept, no
/// traps) while it lives. Hosts, audio code and fast-math modules all change it.
class DefaultFloatMode {
public:
    DefaultFloatMode() : host_mode_(read()) {
        if ((host_mode_ & ~status_bits) != standard) {
            write(standard);
        }
    }
    ~DefaultFloatMode() {
        if ((host_mode_ & ~status_bits) != standard) {
            write(host_mode_);
        }
    }
    DefaultFloatMode(const DefaultFloatMode&) = delete;
    DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;

private:
#if defined(__x86_64__) || defined(_M_X64)
    static constexpr std::uint64_t standard = 0x1F80;
    static constexpr std::uint64_t status_bits = 0x3F;
    static std::uint64_t read() {
        return _mm_getcsr();
    }
    static void write(std::uint64_t mode) {
        _mm_setcsr(static_cast<unsigned>(mode));
    }
#else
    static constexpr std::uint64_t standard = 0;
    static constexpr std::uint64_t status_bits = 0;
#if defined(__aarch64__)
    static std::uint64_t read() {
        std::uint64_t mode = 0;
        __asm__ volatile("mrs %0, fpcr" : "=r"(mode) : : "memory");
        return mode;
    }
    static void write(std::uint64_t mode) {
        __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
    }
#elif defined(_M_ARM64)
    static std::uint64_t read() {
        return static_cast<std::uint64_t>(_ReadStatusReg(ARM64_FPCR));
    }
    static void write(std::uint64_t mode) {
        _WriteStatusReg(ARM64_FPCR, static_cast<__int64>(mode));
    }
#else
    static std::uint64_t read() {
        return standard;
    }
    static void write(std::uint64_t /*mode*/) {}
#endif
#endif

    std::uint64_t host_mode_;
};

} // namespace scree::detail
