#pragma once

#include "kernels/lanes/lanes.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace scree::detail {

/// One lane, in plain C++. For baseline files only.
struct ScalarLanes {
    using Floats = float;
    using Ints = std::uint32_t;
    using Mask = bool;
    static constexpr std::size_t width = 1;

    static Floats floats(float value) { return value; }
    static Ints ints(std::int32_t value) { return static_cast<Ints>(value); }
    static Floats load(const float* from) { return *from; }
    static Ints load(const std::int32_t* from) { return ints(*from); }
    static Ints load_bytes(const std::uint8_t* from) { return *from; }
    static void store(float* to, Floats value) { *to = value; }
    static void store(std::int32_t* to, Ints value) { *to = static_cast<std::int32_t>(value); }
    static void prefetch(const void* /*address*/) {}

    static Ints round(Floats value) {
        return std::abs(value) < 0x1p31F ? static_cast<Ints>(std::lrint(value)) : 0x80000000U;
    }
    static Floats to_floats(Ints value) {
        return static_cast<float>(static_cast<std::int32_t>(value));
    }
    static Ints float_bits(Floats value) { return std::bit_cast<Ints>(value); }
    static Floats from_bits(Ints value) { return std::bit_cast<Floats>(value); }
    static Floats least(Floats a, Floats b) { return a < b ? a : b; }
    static Floats greatest(Floats a, Floats b) { return a > b ? a : b; }
    static Ints multiply(Ints a, Ints b) { return a * b; }
    static Floats divide(Floats a, Floats b) { return a / b; }
    static Floats root(Floats value) { return std::sqrt(value); }
    static Floats select(bool mask, Floats a, Floats b) { return mask ? a : b; }
    static Ints ones_where(bool mask) { return mask ? ~0U : 0U; }
    static Ints ones_if_negative(Ints value) { return 0U - (value >> 31U); }
    static unsigned bits(bool mask) { return mask ? 1U : 0U; }
    static unsigned nonzero_bits(Ints value) { return bits(value != 0); }

    static Ints pair_high_halves(Ints a, Ints b) { return (a >> 16U) | (b & 0xFFFF0000U); }
    static Ints subtract_pairs(Ints a, Ints b) { return pair(low(a) - low(b), high(a) - high(b)); }
    static Ints least_pairs(Ints a, Ints b) {
        return pair(std::min(low(a), low(b)), std::min(high(a), high(b)));
    }
    static Ints greatest_pairs(Ints a, Ints b) {
        return pair(std::max(low(a), low(b)), std::max(high(a), high(b)));
    }
    static Ints least_unsigned_pairs(Ints a, Ints b) {
        return std::min(a & 0xFFFFU, b & 0xFFFFU) | std::min(a & 0xFFFF0000U, b & 0xFFFF0000U);
    }
    static Ints dot_pairs(Ints a, Ints b) {
        return ints(low(a) * low(b)) + ints(high(a) * high(b));
    }

private:
    static std::int32_t low(Ints pairs) { return static_cast<std::int16_t>(pairs); }
    static std::int32_t high(Ints pairs) { return static_cast<std::int16_t>(pairs >> 16U); }
    static Ints pair(std::int32_t a, std::int32_t b) {
        return (ints(a) & 0xFFFFU) | ints(b) << 16U;
    }
};

} // namespace scree::detail
