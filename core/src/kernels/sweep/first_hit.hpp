#pragma once

// The sweep: where one straight leg first enters a list of candidates, and where that leaves the
// mover. A result depends only on the candidates that the leg comes within `slope_reach` of.
//
// A whole leg takes the time |dx| * |dy|, so each time at a flat face is one correctly rounded
// product of whole numbers. Such times are never out of their true order, and real ties are ties.
// A slope's line is crossed only if the leg's ends lie on either side of it, by `Line::gap`.

#include "kernels/sweep/candidate.hpp"

namespace scree::detail {

/// A leg in each lane, of whole subpixels and at most `longest_leg` on each axis.
template <Lanes L> struct Segment {
    typename L::Floats x;
    typename L::Floats y;
    typename L::Floats dx;
    typename L::Floats dy;
};

/// When a leg enters one candidate.
template <Lanes L> struct Entry {
    typename L::Mask is_hit;
    typename L::Mask starts_inside; ///< Which is no hit. Nothing is inside a one-way surface.
    typename L::Floats time;
    typename L::Floats key; ///< Of equal times, the lowest counts: its rank, and then its order.
};

/// Tests one leg against candidates.
template <Lanes L> class SlabTest {
public:
    using Floats = typename L::Floats;
    using Mask = typename L::Mask;

    // The ranks of `tie_rank`. A box that slides along a floor never catches on the next tile.
    static constexpr float flat_rank = order_limit;
    static constexpr float wall_rank = 2 * order_limit;
    static constexpr float corner_rank = 3 * order_limit;

    SCREE_INLINE SlabTest(const Segment<L>& leg, std::int32_t tile)
        : leg_(leg), x_(leg.x, leg.dx, leg.dy), y_(leg.y, leg.dy, leg.dx),
          duration_(L::greatest(magnitude<L>(leg.dx), L::floats(1)) *
                    L::greatest(magnitude<L>(leg.dy), L::floats(1))),
          flat_(L::select(L::floats(0) < leg.dy, L::floats(top_face), L::floats(bottom_face))),
          wall_(L::select(L::floats(0) < leg.dx, L::floats(left_face), L::floats(right_face))),
          tile_(tile) {}

    [[nodiscard]] SCREE_INLINE Floats duration() const { return duration_; }

    /// The face that a key stands for.
    [[nodiscard]] SCREE_INLINE Floats face_of(Floats key) const {
        const Floats rank =
            L::select(L::floats(corner_rank) <= key, key - L::floats(corner_rank), key);
        return L::select(rank < L::floats(flat_rank), L::floats(slope_face),
                         L::select(rank < L::floats(wall_rank), flat_, wall_));
    }

    /// The share of the leg before a hit. At a flat face it is the correctly rounded quotient of
    /// two distances, whatever the motion on the other axis. It is never a negative zero.
    [[nodiscard]] SCREE_INLINE Floats fraction_at(Floats time, Floats face) const {
        const Mask is_wall = L::floats(left_face) <= face;
        const Floats across = L::greatest(magnitude<L>(leg_.dx), L::floats(1));
        const Floats down = L::greatest(magnitude<L>(leg_.dy), L::floats(1));
        const Floats distance = L::divide(time, L::select(is_wall, down, across));
        return L::divide(L::select(face == L::floats(slope_face), distance,
                                   L::to_floats(L::round(distance))),
                         L::select(is_wall, across, down)) +
               L::floats(0);
    }

    [[nodiscard]] SCREE_INLINE Entry<L> entry(const Candidate<L>& candidate) const {
        const Floats zero = L::floats(0);
        const Interval x = x_.between(candidate.left, candidate.right);
        Interval y = y_.between(candidate.top, candidate.bottom);
        Floats rank = L::floats(flat_rank);
        Mask is_within = L::greatest(x.in, y.in) < zero && zero < L::least(x.out, y.out);
        if (candidate.has_lines) {
            const Mask is_slope = candidate.line.exists();
            const Floats before = candidate.line.gap(leg_.x, leg_.y, tile_);
            const Floats after = candidate.line.gap(leg_.x + leg_.dx, leg_.y + leg_.dy, tile_);
            const Mask starts_outside = is_slope && zero <= before;
            const Mask ends_outside = is_slope && zero <= after;
            // Both ways it errs early by under a subpixel: no hit is late, and no graze is a hit.
            const Floats crossing =
                duration_ * L::divide(L::select(starts_outside, before, before + L::floats(1)),
                                      L::select(before == after, L::floats(1), before - after));
            // What comes downhill onto the peak, within that error, meets the line and not the top.
            const Mask is_at_peak = zero < leg_.dx * candidate.line.opening &&
                                    (y.in - crossing) * (before - after) < duration_;
            rank = L::select(starts_outside && (y.in < crossing || is_at_peak), zero, rank);
            y.in = L::select(starts_outside, L::greatest(crossing, y.in), y.in);
            y.out = L::select(ends_outside,
                              L::select(starts_outside, zero, L::least(crossing, y.out)), y.out);
            is_within = and_not<L>(is_within, starts_outside);
        }
        const Floats time = L::greatest(x.in, y.in);
        const Mask is_wall = y.in < x.in;
        const Mask is_closed = candidate.only_face == zero;
        const Mask stops = is_closed || candidate.only_face == L::select(is_wall, wall_, flat_);
        rank = L::select(is_wall, L::floats(wall_rank),
                         L::select(x.in == y.in, rank + L::floats(corner_rank), rank));
        return {stops && zero <= time && time < L::least(L::least(x.out, y.out), duration_),
                is_within && is_closed, time, rank + candidate.order};
    }

private:
    struct Interval {
        Floats in;
        Floats out;
    };

    /// On a still axis, half a subpixel takes longer than any leg.
    struct AxisTimes {
        SCREE_INLINE AxisTimes(Floats start, Floats motion, Floats other_motion) {
            const Mask is_still = motion == L::floats(0);
            const Floats weight = L::greatest(magnitude<L>(other_motion), L::floats(1));
            const Floats inset = L::select(is_still, L::floats(0.5F), L::floats(0));
            low = start - inset;
            high = start + inset;
            per_subpixel =
                L::select(is_still, L::floats(0x1p60F),
                          L::select(motion < L::floats(0), L::floats(0) - weight, weight));
        }

        [[nodiscard]] SCREE_INLINE Interval between(Floats first, Floats second) const {
            const Floats a = (first - low) * per_subpixel;
            const Floats b = (second - high) * per_subpixel;
            return {L::least(a, b), L::greatest(a, b)};
        }

        Floats low;
        Floats high;
        Floats per_subpixel;
    };

    Segment<L> leg_;
    AxisTimes x_;
    AxisTimes y_;
    Floats duration_;
    Floats flat_;
    Floats wall_;
    std::int32_t tile_;
};

/// What a leg hits first.
template <Lanes L> struct LegHit {
    typename L::Mask is_hit;
    typename L::Mask starts_inside; ///< Of any candidate.
    typename L::Floats fraction;    ///< 1 without a hit.
    typename L::Floats face;        ///< Of a hit, like the next two.
    typename L::Floats order;
    Line<L> line; ///< Of what it hit, whichever face that was. `advance` finds it.

    /// Where the mover stops, which `advance` finds too.
    typename L::Floats x;
    typename L::Floats y;
};

/// Writes all of `hit` but its line and its place.
template <Lanes L, class Candidates>
SCREE_INLINE void find_first_hit(const Candidates& candidates, const Segment<L>& leg,
                                 std::int32_t tile, LegHit<L>& hit) {
    const SlabTest<L> test(leg, tile);
    auto time = test.duration();
    auto key = L::floats(0);
    auto is_within = no_lanes<L>();
    for (const Candidate<L>& candidate : candidates) {
        const Entry<L> entry = test.entry(candidate);
        const auto is_first =
            entry.is_hit && (entry.time < time || (entry.time == time && entry.key < key));
        time = L::select(is_first, entry.time, time);
        key = L::select(is_first, entry.key, key);
        is_within = is_within || entry.starts_inside;
    }
    hit.is_hit = time < test.duration();
    hit.starts_inside = is_within;
    hit.face = test.face_of(key);
    hit.fraction = L::select(hit.is_hit, test.fraction_at(time, hit.face), L::floats(1));
    hit.order = L::to_floats(L::round(key) & L::ints(static_cast<std::int32_t>(order_limit) - 1));
}

/// How far a point may be shifted up or down among some candidates. A slope that rounding has put
/// it just behind makes one of them negative.
template <Lanes L> struct Room {
    using Floats = typename L::Floats;

    template <class Candidates>
    SCREE_INLINE Room(const Candidates& candidates, Floats x, Floats y, Floats hit_order,
                      std::int32_t tile) {
        const Floats zero = L::floats(0);
        candidates.visit_near(x, y, [&](const Candidate<L>& candidate) SCREE_INLINE_LAMBDA {
            const Gaps<L> gaps(candidate, x, y, tile);
            const Floats down = gaps.down;
            const Floats up = gaps.up;
            Floats deepest = zero;
            if (candidate.has_lines) {
                const Line<L>& line = candidate.line;
                deepest = L::select(line.exists(), L::floats(-slope_reach), zero);
                const auto was_hit = line.exists() && candidate.order == hit_order;
                hit_line = Line<L>::select(was_hit, line, hit_line);
                to_hit_line =
                    L::select(was_hit, L::select(zero < line.side, down, up), to_hit_line);
            }
            below = L::select(gaps.is_abreast && up <= down && deepest <= down &&
                                  candidate.has(L::floats(top_face)),
                              L::least(below, down), below);
            above = L::select(gaps.is_abreast && down < up && deepest <= up &&
                                  candidate.has(L::floats(bottom_face)),
                              L::least(above, up), above);
        });
    }

    [[nodiscard]] SCREE_INLINE typename L::Mask is_enough() const {
        return L::floats(0) <= above + below;
    }

    /// The nearest shift to the one that is wanted.
    [[nodiscard]] SCREE_INLINE Floats limit(Floats shift) const {
        return L::least(L::greatest(shift, L::floats(0) - above), below);
    }

    Floats above = L::floats(slope_reach);
    Floats below = L::floats(slope_reach);
    Line<L> hit_line = Line<L>::none();
    Floats to_hit_line = L::floats(0); ///< The gap to that slope's surface.
};

/// The place on one axis after a share of a motion.
template <Lanes L>
SCREE_INLINE typename L::Floats place_at(typename L::Floats start, typename L::Floats motion,
                                         typename L::Floats fraction) {
    return start + L::to_floats(L::round(motion * fraction));
}

/// The face that counts for a hit at a place: the very foot of a slope is no wall.
template <Lanes L>
SCREE_INLINE typename L::Floats face_at(const Line<L>& line, typename L::Floats face,
                                        typename L::Floats x, typename L::Floats y,
                                        std::int32_t tile) {
    const auto is_wall = line.exists() && L::floats(left_face) <= face;
    return any_lane<L>(is_wall) ? L::select(is_wall && L::floats(0) <= line.gap(x, y, tile),
                                            L::floats(slope_face), face)
                                : face;
}

/// Takes the mover to its hit, or to the leg's end: on the lattice, and inside nothing new.
///
/// Rounding cannot cross a flat face, as those lie on the lattice. Among slopes the rounded place
/// is shifted up or down: onto the slope that was hit, and out of any other.
template <Lanes L, class Candidates>
SCREE_INLINE void advance(const Candidates& candidates, const Segment<L>& leg, std::int32_t tile,
                          LegHit<L>& hit) {
    using Floats = typename L::Floats;
    const Floats zero = L::floats(0);
    hit.x = place_at<L>(leg.x, leg.dx, hit.fraction);
    hit.y = place_at<L>(leg.y, leg.dy, hit.fraction);
    hit.line = Line<L>::none();
    if (!candidates.has_lines() || !any_lane<L>(hit.is_hit)) {
        return;
    }

    // Where a floor and a ceiling leave no room, it backs off by 1, 3, 7... subpixels.
    auto pending = hit.is_hit;
    for (float back = 0; any_lane<L>(pending); back = 2 * back + 1) {
        Floats x = hit.x;
        Floats y = hit.y;
        Floats fraction = hit.fraction;
        if (back > 0) [[unlikely]] {
            const Floats length =
                L::greatest(L::greatest(magnitude<L>(leg.dx), magnitude<L>(leg.dy)), L::floats(1));
            fraction = L::greatest(fraction - L::divide(L::floats(back), length), zero);
            x = place_at<L>(leg.x, leg.dx, fraction);
            y = place_at<L>(leg.y, leg.dy, fraction);
        }
        const Room<L> room(candidates, x, y, hit.order, tile);
        Floats shift = zero;
        if (back == 0) {
            hit.line = Line<L>::select(hit.is_hit, room.hit_line, hit.line);
            hit.face = face_at<L>(hit.line, hit.face, x, y, tile);
            shift = L::select(hit.face == L::floats(slope_face), room.to_hit_line * hit.line.side,
                              zero);
        }
        const auto is_placed = pending && (room.is_enough() || fraction == zero);
        hit.x = L::select(is_placed, x, hit.x);
        hit.y =
            L::select(is_placed, y + L::select(room.is_enough(), room.limit(shift), zero), hit.y);
        pending = and_not<L>(pending, is_placed);
    }
}

/// Both of the above.
template <Lanes L, class Candidates>
SCREE_INLINE LegHit<L> sweep_leg(const Candidates& candidates, const Segment<L>& leg,
                                 std::int32_t tile) {
    LegHit<L> hit;
    find_first_hit<L>(candidates, leg, tile, hit);
    advance<L>(candidates, leg, tile, hit);
    return hit;
}

} // namespace scree::detail
