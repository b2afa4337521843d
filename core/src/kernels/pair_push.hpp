#pragma once

// How one box pushes another that it overlaps: the one definition, for vectors and for one lane.

#include "kernels/crowd_kernels.hpp"
#include "kernels/grid_cells.hpp"
#include "kernels/lanes/lane_math.hpp"
#include "kernels/right_of_way.hpp"

#include <concepts>
#include <cstddef>

namespace scree::detail {

template <Lanes L> struct BoxLanes {
    using Ints = typename L::Ints;

    BoxLanes() = default;

    /// `shape` is their entries of `GridBoxes::shape`.
    SCREE_INLINE BoxLanes(const RepelJob& job, const LaneTable<L, GridShape>& table, Ints x, Ints y,
                          Ints shape, Ints own_course)
        : min_x(x), min_y(y), weight((shape >> 24 & L::ints(0xFF)) ^ L::ints(unit_weight)),
          layers(L::ints(0)), crowds_with(L::ints(0)), course(own_course) {
        const auto shapes = table[shape & L::ints(shape_bits)];
        max_x = x + shapes.ints(offsetof(GridShape, width));
        max_y = y + shapes.ints(offsetof(GridShape, height));
        lightness = shapes.floats(offsetof(GridShape, lightness));
        is_sideways = shapes.ints(offsetof(GridShape, is_sideways));
        if (job.has_layers) {
            layers = shapes.ints(offsetof(GridShape, layers));
            crowds_with = shapes.ints(offsetof(GridShape, crowds_with));
        }
    }

    /// A vector of a grid's entries, from `first` on.
    SCREE_INLINE BoxLanes(const RepelJob& job, const LaneTable<L, GridShape>& table,
                          const GridBoxes& boxes, std::size_t first)
        : BoxLanes(job, table, L::load(boxes.x + first), L::load(boxes.y + first),
                   L::load(boxes.shape + first),
                   job.courses != nullptr ? L::load(job.courses + first) : L::ints(0)) {}

    Ints min_x;
    Ints min_y;
    Ints max_x;
    Ints max_y;
    Ints weight;
    typename L::Floats lightness;
    Ints is_sideways;
    Ints layers;
    Ints crowds_with;
    Ints course;
};

/// As PushSums, for one vector.
template <Lanes L> struct PushSum {
    typename L::Ints x;
    typename L::Ints y;
    typename L::Ints pressure_x;
    typename L::Ints pressure_y;
    typename L::Ints contacts;

    [[nodiscard]] SCREE_INLINE static PushSum load(const PushSums& sums, std::size_t lane) {
        return {L::load(sums.x + lane), L::load(sums.y + lane), L::load(sums.pressure_x + lane),
                L::load(sums.pressure_y + lane), L::load(sums.contacts + lane)};
    }
    [[nodiscard]] SCREE_INLINE PushSum operator+(const PushSum& other) const {
        return {x + other.x, y + other.y, pressure_x + other.pressure_x,
                pressure_y + other.pressure_y, contacts + other.contacts};
    }
    SCREE_INLINE void store(PushSums& sums, std::size_t lane) const {
        L::store(sums.x + lane, x);
        L::store(sums.y + lane, y);
        L::store(sums.pressure_x + lane, pressure_x);
        L::store(sums.pressure_y + lane, pressure_y);
        L::store(sums.contacts + lane, contacts);
    }
};

/// No two boxes of a grid share one.
template <Lanes L> struct IdPair {
    typename L::Ints own;
    typename L::Ints other;
};

/// Each box's share of the move that would just part it from `other`. The move is along the
/// normal of the ellipse that fits the pair's reach: the line between their centers, with each axis
/// divided by its squared reach. That turns it towards the short way out if the pair is oblong.
/// The two overlap in the lanes of `touches`, and `ids()` gives the low halves of their ids.
template <Lanes L, std::invocable Ids>
SCREE_INLINE PushSum<L> pair_push(const RepelJob& job, const BoxLanes<L>& box,
                                  const BoxLanes<L>& other, typename L::Mask touches, Ids ids) {
    using Floats = typename L::Floats;
    const Floats zero = L::floats(0);
    // How far it would have to go each way.
    const Floats left = L::to_floats(box.max_x - other.min_x);
    const Floats right = L::to_floats(other.max_x - box.min_x);
    const Floats up = L::to_floats(box.max_y - other.min_y);
    const Floats down = L::to_floats(other.max_y - box.min_y);

    if (job.has_layers) {
        touches = touches && is_nonzero<L>(box.layers & other.crowds_with) &&
                  is_nonzero<L>(box.crowds_with & other.layers);
    }
    Floats way_x = left - right;
    // Two that stand on one floor, or hang from one ceiling, must not be lifted off it.
    const auto is_level =
        L::to_floats(box.max_y - other.max_y) * L::to_floats(box.min_y - other.min_y) == zero ||
        is_nonzero<L>(box.is_sideways);
    Floats way_y = L::select(is_level, zero, up - down);
    if (const auto is_tied = touches && way_x == zero && way_y == zero; any_lane<L>(is_tied))
        [[unlikely]] {
        // These take a direction from their ids, which Fibonacci hashing scatters.
        const IdPair<L> pair = ids();
        const auto gap_in = [&](std::int32_t bits) SCREE_INLINE_LAMBDA {
            const auto golden = L::ints(-0x61C88647);
            return L::to_floats(L::multiply(pair.own, golden) & L::ints(bits)) -
                   L::to_floats(L::multiply(pair.other, golden) & L::ints(bits));
        };
        way_x = L::select(is_tied, gap_in(0xFFFF), way_x);
        way_y = L::select(is_tied && up == down, gap_in(~0xFFFF) * L::floats(0x1p-16F), way_y);
        // The halves of two hashes can be equal, but no two slots are.
        way_x = L::select(is_tied && way_x == zero && way_y == zero,
                          L::to_floats(pair.own - pair.other), way_x);
    }
    way_x = way_x * ((up + down) * (up + down) * L::floats(job.aspect));
    way_y = way_y * ((left + right) * (left + right));

    // Half a subpixel more, so that rounding both shares never leaves a sliver of overlap.
    const Floats depth_x = L::least(left, right) + L::floats(0.5F);
    const Floats depth_y = L::least(up, down) + L::floats(0.5F);
    RightOfWay<L> rule;
    if (job.courses != nullptr) {
        rule.apply(box.course & L::ones_where(touches), other.course,
                   depth_x * depth_x < depth_y * depth_y * L::floats(job.aspect), way_x, way_y);
    }
    // The four divisions overlap, which is faster than two that wait for each other.
    const Floats length =
        L::least(L::divide(depth_x, magnitude<L>(way_x)), L::divide(depth_y, magnitude<L>(way_y)));
    const Floats share = L::divide(box.lightness, L::greatest(box.lightness + other.lightness,
                                                              L::floats(0x1p-120F))) *
                         (L::to_floats(other.weight) * L::floats(1.0F / unit_weight));
    // One push is cut to 64 tiles or more, so that 500 of the longest still add up within 31 bits.
    const Floats longest =
        L::divide(L::floats(0x1p22F), L::greatest(magnitude<L>(way_x), magnitude<L>(way_y)));
    const Floats scale = L::select(touches, L::least(length * share, longest), zero);
    const Floats x = L::from_bits(L::float_bits(way_x * scale) & ~rule.waives_x);
    const Floats y = L::from_bits(L::float_bits(way_y * scale) & ~rule.waives_y);
    return {L::round(x), L::round(y), L::round(magnitude<L>(x)), L::round(magnitude<L>(y)),
            L::ones_where(touches) & other.weight};
}

/// The move that a box makes for its sum, in the game's units, and no longer than `limit`.
template <Lanes L> struct CrowdPush {
    using Floats = typename L::Floats;

    SCREE_INLINE CrowdPush(const RepelJob& job, const PushSum<L>& sum, Floats limit) {
        // All move at once, so whole shares would overshoot and a packed crowd would boil. This
        // line was found by trial: about the least damping with which packed rooms settle. A lone
        // pair has none.
        constexpr float damping_for_each_contact = 0.45F;
        constexpr float base_damping = 0.25F;
        const Floats damping = L::greatest(
            L::to_floats(sum.contacts) * L::floats(damping_for_each_contact / unit_weight) +
                L::floats(base_damping),
            L::floats(1));
        x = L::to_floats(L::round(L::divide(L::to_floats(sum.x), damping))) *
            L::floats(job.subpixel_x);
        y = L::to_floats(L::round(L::divide(L::to_floats(sum.y), damping))) *
            L::floats(job.subpixel_y);
        const Floats length = L::root(x * x + y * y);
        const Floats scale = L::select(limit < length, L::divide(limit, length), L::floats(1));
        x = x * scale;
        y = y * scale;
    }

    Floats x;
    Floats y;
};

} // namespace scree::detail
