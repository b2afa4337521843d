#pragma once

#include "base/hints.hpp"

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace scree::detail {

/// What the kernels are written against. Each operation gives the same bits in every model:
/// there is no fused multiply-add, estimate or horizontal sum. Integers wrap around.
template <class L>
concept Lanes = requires(typename L::Floats f, typename L::Ints i, const std::uint8_t* bytes) {
    { L::width } -> std::convertible_to<std::size_t>;
    { L::round(f) } -> std::same_as<typename L::Ints>; // To even; far off when out of range.
    { L::load_bytes(bytes) } -> std::same_as<typename L::Ints>; // One to a lane.
    { L::to_floats(i) } -> std::same_as<typename L::Floats>;
    { L::least(f, f) } -> std::same_as<typename L::Floats>; // a < b ? a : b
    { L::multiply(i, i) } -> std::same_as<typename L::Ints>;
    { L::divide(f, f) } -> std::same_as<typename L::Floats>;
    { L::bits(f < L::floats(0)) } -> std::same_as<unsigned>;
    { L::nonzero_bits(i) } -> std::same_as<unsigned>;
    // "Pairs" are the two 16-bit halves of each lane.
    { L::pair_high_halves(i, i) } -> std::same_as<typename L::Ints>;
    { L::dot_pairs(i, i) } -> std::same_as<typename L::Ints>;
};

/// Lanes that can be made one by one, and shifted each by its own count.
template <class L>
concept ShiftingLanes = Lanes<L> &&
    requires(typename L::Ints i, std::int32_t (*lane)(std::int32_t)) {
    { L::generate(lane) } -> std::same_as<typename L::Ints>;
    { L::shift_left(i, i) } -> std::same_as<typename L::Ints>;
};

inline constexpr std::size_t shuffled_words = 16;

/// Lanes that can each pick one of up to so many words, without a load of their own.
template <class L>
concept ShufflingLanes = Lanes<L> && requires(typename L::Ints i, const std::int32_t* words) {
    { L::shuffle(words, shuffled_words, i) } -> std::same_as<typename L::Ints>;
};

} // namespace scree::detail
