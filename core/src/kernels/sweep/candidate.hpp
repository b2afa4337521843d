#pragma once

// An obstacle as the sweep sees it. It is grown by the mover's size, so the mover is a point: its
// top-left corner. Places are whole numbers of subpixels from an origin near the mover.

#include "kernels/lanes/lane_math.hpp"
#include "kernels/sweep/sweep_job.hpp"

namespace scree::detail {

/// The values of `Face`, as lanes hold them.
inline constexpr float slope_face = 0;
inline constexpr float top_face = 1;
inline constexpr float bottom_face = 2;
inline constexpr float left_face = 3;
inline constexpr float right_face = 4;

/// The slanted line of a slope, continued for ever.
template <Lanes L> struct Line {
    using Floats = typename L::Floats;

    [[nodiscard]] SCREE_INLINE static Line none() {
        return {L::floats(0), L::floats(0), L::floats(0), L::floats(0)};
    }
    [[nodiscard]] SCREE_INLINE static Line select(typename L::Mask mask, const Line& a,
                                                  const Line& b) {
        return {L::select(mask, a.x, b.x), L::select(mask, a.y, b.y),
                L::select(mask, a.opening, b.opening), L::select(mask, a.side, b.side)};
    }

    [[nodiscard]] SCREE_INLINE typename L::Mask exists() const { return side != L::floats(0); }

    /// How many whole subpixels a point can go, straight towards the line, and stay outside it.
    /// Negative behind it. This is the one rounding of a slope, and it is exact: the product wraps
    /// around, but what the estimate leaves of it is small.
    [[nodiscard]] SCREE_INLINE Floats gap(Floats at_x, Floats at_y, std::int32_t tile) const {
        const Floats along = at_x - x;
        const auto nearest = L::round(along * opening * L::floats(1 / static_cast<float>(tile)));
        const auto rest =
            L::multiply(L::round(along), L::round(opening)) - L::multiply(nearest, L::ints(tile));
        return L::to_floats(nearest + L::ones_if_negative(rest)) + side * (y - at_y);
    }

    Floats x; ///< A point on it.
    Floats y;
    Floats opening; ///< How much the gap grows over one tile to the right.
    Floats side;    ///< 1 for a floor, -1 for a ceiling, and 0 where there is no line.
};

/// A box cut by one line. A point is inside it only if it is strictly between its edges.
template <Lanes L> struct Candidate {
    using Floats = typename L::Floats;

    /// Whether that face stops a mover.
    [[nodiscard]] SCREE_INLINE typename L::Mask has(Floats face) const {
        return only_face == L::floats(0) || only_face == face;
    }

    Floats left; ///< `no_place` in a lane that has none.
    Floats right;
    Floats top;
    Floats bottom;
    Floats only_face; ///< The one face that stops a mover, or zero if all do.
    Floats order;     ///< A whole number under `order_limit`. Of equal hits, the lowest counts.
    Line<L> line;     ///< Only written if `has_lines`.
    bool has_lines;   ///< In any lane.
};

/// How far a point that is abreast of a candidate can go until it meets the top or the bottom.
/// Each is negative once the point is past that surface.
template <Lanes L> struct Gaps {
    using Floats = typename L::Floats;

    SCREE_INLINE Gaps(const Candidate<L>& candidate, Floats x, Floats y, std::int32_t tile)
        : down(candidate.top - y), up(y - candidate.bottom),
          is_abreast(candidate.left < x && x < candidate.right),
          is_closed(candidate.only_face == L::floats(0)) {
        if (candidate.has_lines) {
            const Floats gap = candidate.line.gap(x, y, tile);
            down = L::select(L::floats(0) < candidate.line.side, L::greatest(down, gap), down);
            up = L::select(candidate.line.side < L::floats(0), L::greatest(up, gap), up);
        }
    }

    Floats down;
    Floats up;
    typename L::Mask is_abreast;
    typename L::Mask is_closed; ///< It is no one-way surface.
};

inline constexpr float order_limit = 0x1p16F;

} // namespace scree::detail
