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

/// A bit for each lane that is negative.
template <Lanes L> SCREE_INLINE unsigned sign_bits(typename L::Ints value) {
    if constexpr (requires { L::sign_bits(value); }) {
        return L::sign_bits(value);
    } else {
        return L::bits(is_negative<L>(value));
    }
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
    if constexpr (ShiftingLanes<L>) {
        return L::shift_left(L::ints(1), exponent);
    } else {
        return L::round(L::from_bits((exponent + L::ints(127)) << 23));
    }
}

/// Cuts a value to the range from `-limit` to `limit`.
template <Lanes L> SCREE_INLINE typename L::Floats clamp(typename L::Floats value, float limit) {
    return L::least(L::greatest(value, L::floats(-limit)), L::floats(limit));
}

/// A vector in memory, to read or write lane by lane.
template <Lanes L, class T> struct LaneValues {
    using Vector = decltype(L::load(static_cast<const T*>(nullptr)));

    LaneValues() = default;
    SCREE_INLINE LaneValues(Vector vector) {
        L::store(values, vector);
        if constexpr (L::width > 1) {
            SCREE_IN_MEMORY(values);
        }
    }

    [[nodiscard]] SCREE_INLINE Vector load() const { return L::load(values); }
    SCREE_INLINE T& operator[](std::size_t lane) { return values[lane]; }
    SCREE_INLINE T operator[](std::size_t lane) const { return values[lane]; }

    alignas(4 * L::width) T values[L::width];
};

/// Of values that are no NaN.
template <Lanes L> SCREE_INLINE float least_lane(typename L::Floats value) {
    if constexpr (requires { L::least_lane(value); }) {
        return L::least_lane(value);
    } else {
        const LaneValues<L, float> lanes(value);
        float least = lanes[0];
        for (std::size_t lane = 1; lane < L::width; ++lane) {
            least = lanes[lane] < least ? lanes[lane] : least;
        }
        return least;
    }
}

inline constexpr std::int32_t lane_bit_values[16]{0x1,    0x2,    0x4,    0x8,   0x10,  0x20,
                                                  0x40,   0x80,   0x100,  0x200, 0x400, 0x800,
                                                  0x1000, 0x2000, 0x4000, 0x8000};

inline constexpr std::int32_t lane_numbers[16]{0, 1, 2,  3,  4,  5,  6,  7,
                                               8, 9, 10, 11, 12, 13, 14, 15};

/// The reverse of `L::bits`.
template <Lanes L> SCREE_INLINE typename L::Mask lanes_of_bits(unsigned bits) {
    return is_nonzero<L>(L::ints(static_cast<std::int32_t>(bits)) & L::load(lane_bit_values));
}

/// The first `count` lanes, or all.
template <Lanes L> SCREE_INLINE typename L::Mask lanes_under(std::size_t count) {
    return lanes_of_bits<L>(count < L::width ? (1U << count) - 1 : ~0U);
}

/// Not std::countr_zero, which baseline code shares. A float's exponent tells as well.
template <Lanes L> SCREE_INLINE std::size_t lowest_lane(unsigned bits) {
#if defined(__GNUC__)
    return static_cast<std::size_t>(__builtin_ctz(bits));
#else
    const auto power = static_cast<float>(bits & (0U - bits));
    std::uint32_t word = 0;
    std::memcpy(&word, &power, sizeof word);
    return (word >> 23U) - 127;
#endif
}

/// Calls `visit(lane)` for each that is set, lowest first.
template <Lanes L, std::invocable<std::size_t> Visit>
SCREE_INLINE void for_each_lane(typename L::Mask lanes, Visit visit) {
    for (unsigned bits = L::bits(lanes); bits != 0; bits &= bits - 1) {
        visit(lowest_lane<L>(bits));
    }
}

/// The 32 bits at each lane's byte offset. Plain loads beat the gather instructions.
template <Lanes L>
SCREE_INLINE typename L::Ints gather_words(const std::uint8_t* base, const std::int32_t* offsets) {
    const auto word_in = [&](std::int32_t lane) SCREE_INLINE_LAMBDA {
        std::int32_t word = 0;
        std::memcpy(&word, base + offsets[lane], sizeof word);
        return word;
    };
    if constexpr (ShiftingLanes<L>) {
        return L::generate(word_in);
    } else {
        LaneValues<L, std::int32_t> words;
        for (std::size_t lane = 0; lane < L::width; ++lane) {
            words[lane] = word_in(static_cast<std::int32_t>(lane));
        }
        return words.load();
    }
}

template <Lanes L>
SCREE_INLINE typename L::Ints gather_words(const std::uint8_t* base,
                                           const LaneValues<L, std::int32_t>& offsets) {
    return gather_words<L>(base, offsets.values);
}

} // namespace scree::detail
