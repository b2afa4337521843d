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

/// Method::sweep: where `box` ends. `log` may be null.
[[nodiscard]] Rect slide(const CollisionView& view, const Rect& box, Offset motion,
                         const SlideRules& rules, ContactLog* log);

} // namespace scree::detail
