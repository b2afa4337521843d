#pragma once

// Small operations that every model of `Lanes` gets from its basic ones.

#include "kernels/lanes/lanes.hpp"

#include <cstring>

namespace scree::detail {

/// `~` and `!` on masks differ between the models, so kernels say `a && !b` this way.
template <Lanes L> SCREE_INLINE typename L::Mask and_not(typename L::Mask a, typename L::Mask b) {
    if constexpr (L::width == 1) {
        return a && !b;
    } else {
        return a & ~b;
    }
}

template <Lanes L> SCREE_INLINE typename L::Mask no_lanes() {
    return L::floats(1) < L::floats(0);
}

template <Lanes L> SCREE_INLINE typename L::Mask lanes_if(bool condition) {
    return L::floats(0) < L::floats(condition ? 1.0F : 0.0F);
}

template <Lanes L> SCREE_INLINE bool any_lane(typename L::Mask mask) {
    return L::bits(mask) != 0;
}

template <Lanes L> SCREE_INLINE typename L::Mask is_nonzero(typename L::Ints value) {
    return L::to_floats(value) != L::floats(0);
}

template <Lanes L> SCREE_INLINE typename L::Mask is_negative(typename L::Ints value) {
    return L::to_floats(value) < L::floats(0);
}

template <Lanes L>
SCREE_INLINE typename L::Ints select_ints(typename L::Mask mask, typename L::Ints a,
                                          typename L::Ints b) {
    if constexpr (L::width == 1) {
        return mask ? a : b;
    } else {
        return L::float_bits(L::select(mask, L::from_bits(a), L::from_bits(b)));
    }
}

template <Lanes L> SCREE_INLINE typename L::Floats magnitude(typename L::Floats value) {
    return L::from_bits(L::float_bits(value) & L::ints(0x7FFFFFFF));
}

/// For exponents from 0 to 30. Without a shift by lane, it goes by way of a float's exponent.
template <Lanes L> SCREE_INLINE typename L::Ints power_of_two(typename L::Ints exponent) {
    if constexpr (PackingLanes<L>) {
        return L::shift_left(L::ints(1), exponent);
    } else {
        return L::round(L::from_bits((exponent + L::ints(127)) << 23));
    }
}

/// The 32 bits at each lane's byte offset. Plain loads beat the gather instructions.
template <Lanes L>
SCREE_INLINE typename L::Ints gather_words(const std::uint8_t* base, typename L::Ints offsets) {
    alignas(64) std::int32_t words[L::width];
    L::store(words, offsets);
    for (std::int32_t& word : words) {
        std::memcpy(&word, base + word, sizeof word);
    }
    return L::load(words);
}

} // namespace scree::detail
