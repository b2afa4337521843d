#pragma once

#include "bodies/move/contact_log.hpp"
#include "collision/collision_view.hpp"

#include <cstdint>

namespace scree::detail {

/// MoveOptions in subpixels. A distance of zero is off.
struct SlideRules {
    bool stop = false;
    std::int64_t floor_snap = 0;
    std::int64_t step_up = 0;
    Offset corner_nudge{};
};

/// An assist's distance in subpixels. Rounded up, as both edges that it separates were rounded.
[[nodiscard]] inline std::int64_t assist_reach(const Axis& axis, float distance) {
    return is_positive_size(distance) ? axis.reach_of(to_double(distance)) : 0;
}

/// Whether a step or a nudge may avoid a wall or a ceiling.
[[nodiscard]] inline bool may_go_around(const MoveOptions& options) {
    return options.step_up + options.corner_nudge > 0;
}

/// Feet on full tiles are on a grid line, so only such a snap takes them down to other full tiles.
[[nodiscard]] inline bool snaps_a_tile(const Lattice& lattice, const MoveOptions& options) {
    return assist_reach(lattice.y, options.floor_snap) >= lattice.y.tile();
}

/// Method::sweep: where `box` ends. `log` may be null.
[[nodiscard]] Rect slide(const CollisionView& view, const Rect& box, Offset motion,
                         const SlideRules& rules, ContactLog* log);

} // namespace scree::detail
