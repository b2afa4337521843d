#pragma once

#include "bodies/move/move_path.hpp"
#include "bodies/move/slide_rules.hpp"

namespace scree::detail {

// Method::sweep. Each takes the path to its end.
void slide_on_foot(MovePath& path, const SlideRules& rules);
void slide_top_down(MovePath& path, const SlideRules& rules);

/// Returns where `box` ends.
[[nodiscard]] inline Rect slide(const CollisionView& view, const Body& actor, const Rect& box,
                                Offset motion, const SlideRules& rules,
                                const MoveListeners& listeners = {}) {
    MovePath path(view, actor, box, motion, listeners);
    rules.footing == Footing::none ? slide_top_down(path, rules) : slide_on_foot(path, rules);
    return path.box();
}

} // namespace scree::detail
