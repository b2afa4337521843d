#pragma once

#include "bodies/contact_log.hpp"
#include "sweep/surroundings.hpp"

#include <cstdint>

namespace scree::detail {

/// MoveOptions in steps. A distance of zero is off.
struct SlideRules {
    bool stop = false;
    std::int64_t floor_snap = 0;
    std::int64_t step_up = 0;
    Offset corner_nudge{};
};

/// Method::sweep: where `box` ends. `log` may be null.
[[nodiscard]] Rect slide(const Surroundings& around, const Rect& box, Offset motion,
                         const SlideRules& rules, ContactLog* log);

} // namespace scree::detail
