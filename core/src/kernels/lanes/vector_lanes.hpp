#pragma once

// The only header that includes xsimd, and the home of the differences between its versions.

#include "kernels/lanes/lanes.hpp"

#include <xsimd/xsimd.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace scree::detail {

/// The part of `Lanes` that xsimd gives alike on every architecture and in every version.
/// Each instruction set's file adds the rest: what xsimd 8.1 lacks (rounding to an integer, mask
/// bits, dot products), and what it does unlike elsewhere (float min and max, NEON's division).
template <std::default_initializable Arch> struct VectorLanes {
    using Floats = xsimd::batch<float, Arch>;
    using Ints = xsimd::batch<std::int32_t, Arch>;
    using Mask = xsimd::batch_bool<float, Arch>;
    static constexpr std::size_t width = Floats::size;

    SCREE_INLINE static Floats floats(float value) { return Floats(value); }
    SCREE_INLINE static Ints ints(std::int32_t value) { return Ints(value); }
    SCREE_INLINE static Floats load(const float* from) { return Floats::load_unaligned(from); }
    SCREE_INLINE static Ints load(const std::int32_t* from) { return Ints::load_unaligned(from); }
    SCREE_INLINE static void store(float* to, Floats value) { value.store_unaligned(to); }
    SCREE_INLINE static void store(std::int32_t* to, Ints value) { value.store_unaligned(to); }

    SCREE_INLINE static void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
        __builtin_prefetch(address);
#elif defined(_M_X64)
        _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
    }

    SCREE_INLINE static Floats to_floats(Ints value) {
        return xsimd::to_float(value);
    }
    SCREE_INLINE static Ints float_bits(Floats value) {
        return cast<std::int32_t>(value);
    }
    SCREE_INLINE static Floats from_bits(Ints value) {
        return cast<float>(value);
    }
    /// xsimd multiplies lane by lane on SSE2, where a signed product must not overflow.
    SCREE_INLINE static Ints multiply(Ints a, Ints b) {
        return cast<std::int32_t>(cast<std::uint32_t>(a) * cast<std::uint32_t>(b));
    }
    SCREE_INLINE static Floats divide(Floats a, Floats b) {
        return a / b;
    }
    SCREE_INLINE static Floats root(Floats value) {
        return xsimd::sqrt(value);
    }
    SCREE_INLINE static Floats select(Mask mask, Floats a, Floats b) {
        return xsimd::select(mask, a, b);
    }
    SCREE_INLINE static Ints ones_where(Mask mask) {
        return float_bits(select(mask, cast<float>(ints(-1)), floats(0)));
    }
    SCREE_INLINE static Ints ones_if_negative(Ints value) {
        return value >> 31;
    }

    SCREE_INLINE static Ints subtract_pairs(Ints a, Ints b) {
        return cast<std::int32_t>(cast<std::int16_t>(a) - cast<std::int16_t>(b));
    }
    SCREE_INLINE static Ints least_pairs(Ints a, Ints b) {
        return cast<std::int32_t>(xsimd::min(cast<std::int16_t>(a), cast<std::int16_t>(b)));
    }
    SCREE_INLINE static Ints greatest_pairs(Ints a, Ints b) {
        return cast<std::int32_t>(xsimd::max(cast<std::int16_t>(a), cast<std::int16_t>(b)));
    }
    SCREE_INLINE static Ints least_unsigned_pairs(Ints a, Ints b) {
        return cast<std::int32_t>(xsimd::min(cast<std::uint16_t>(a), cast<std::uint16_t>(b)));
    }

private:
    template <std::regular To, std::regular From>
    SCREE_INLINE static xsimd::batch<To, Arch> cast(xsimd::batch<From, Arch> value) {
#if XSIMD_VERSION_MAJOR >= 11
        return xsimd::bitwise_cast<To>(value);
#else
        return xsimd::bitwise_cast<xsimd::batch<To, Arch>>(value);
#endif
    }
};

} // namespace scree::detail
