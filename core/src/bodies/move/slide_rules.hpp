#pragma once

#include "base/numbers.hpp"
#include "bodies/body.hpp"
#include "kernels/sweep/sweep_job.hpp"
#include "space/lattice.hpp"

#include <scree/bodies.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace scree::detail {

/// An assist's distance in subpixels. It is rounded up, as both edges that it separates were
/// rounded. Two more are what a slope can rise over the first subpixel past its lip.
[[nodiscard]] inline std::int64_t assist_reach(const Axis& axis, float distance) {
    return is_positive_size(distance) ? axis.reach_of(to_double(distance)) + 2 : 0;
}

/// More than a slope can rise or fall along a short motion.
[[nodiscard]] inline std::int32_t longest_climb(const CollisionWorld& world, std::int32_t dx) {
    const Lattice& lattice = world.lattice();
    const std::int32_t steepest = lattice.y.tile() > lattice.x.tile() ? 2 : 1;
    return world.tiles().has_shaped_tiles() ? steepest * std::abs(dx) + 1 : 0;
}

/// A subpixel's height over its width, within what floats can square.
[[nodiscard]] inline float aspect_of(const Lattice& lattice) {
    return static_cast<float>(
        std::clamp(lattice.y.subpixel() / lattice.x.subpixel(), 0x1p-20, 0x1p20));
}

/// The most subpixels that a floor may rise over a tile, or `no_place`. Both its ends were rounded.
[[nodiscard]] inline float steepest_rise(const Lattice& lattice, const MoveOptions& options) {
    if (options.max_slope == forever || options.method != Method::sweep) {
        return no_place;
    }
    const double rise =
        to_double(options.max_slope) * lattice.x.tile_length() * lattice.y.subpixels_per_unit() +
        1.5;
    return rise < lattice.y.tile() ? static_cast<float>(rise) : no_place;
}

/// MoveOptions in subpixels. A distance of zero is off.
struct SlideRules {
    Footing footing = Footing::down;
    bool stop = false;
    /// A body is pushing it along one axis, so any way to get that far is better than none.
    bool is_pushed = false;
    std::int64_t floor_snap = 0;
    std::int64_t step_up = 0;
    Offset corner_nudge{};
    float steepest = no_place;

    [[nodiscard]] static SlideRules of(const Lattice& lattice, Footing footing,
                                       const MoveOptions& options) {
        return {footing,
                options.response == Response::stop,
                false,
                assist_reach(lattice.y, options.floor_snap),
                assist_reach(lattice.y, options.step_up),
                {assist_reach(lattice.x, options.corner_nudge),
                 assist_reach(lattice.y, options.corner_nudge)},
                footing != Footing::none ? steepest_rise(lattice, options) : no_place};
    }
};

/// Whether a step or a nudge may avoid a hit on that side of an actor.
[[nodiscard]] inline bool may_go_around(const MoveOptions& options, Footing footing,
                                        Direction side) {
    return footing == Footing::none
               ? options.corner_nudge > 0
               : side != floor_side(footing) && options.step_up + options.corner_nudge > 0;
}

/// Feet on full tiles are on a grid line, so only such a snap takes them to other full tiles.
[[nodiscard]] inline bool snaps_a_tile(const Lattice& lattice, const MoveOptions& options) {
    return assist_reach(lattice.y, options.floor_snap) >= lattice.y.tile();
}

} // namespace scree::detail
