#pragma once

#include <bit>
#include <cstdint>
#include <limits>

namespace scree::detail {

/// No slot, page or chunk.
inline constexpr std::uint32_t no_index = 0xFFFFFFFFU;

inline constexpr float largest_float = std::numeric_limits<float>::max();

/// The game's floats are worked on as doubles, in which lattice coordinates are exact.
[[nodiscard]] constexpr double to_double(float value) {
    return static_cast<double>(value);
}

// A float's bits:   31     30 ... 23   22 ... 0
//                 | sign | exponent  | fraction |
inline constexpr std::uint32_t float_exponent_bits = 0x7F800000U;
inline constexpr std::int32_t least_normal_float_bits = 0x00800000;

// These two read the bits, so neither fast-math flags nor flush-to-zero change the answer.
[[nodiscard]] inline bool is_finite(float value) {
    return (std::bit_cast<std::uint32_t>(value) & float_exponent_bits) != float_exponent_bits;
}
[[nodiscard]] inline bool is_positive_size(float value) {
    return std::bit_cast<std::int32_t>(value) >= least_normal_float_bits && is_finite(value);
}

} // namespace scree::detail
