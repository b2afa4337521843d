#pragma once

#include "bodies/move/move_path.hpp"
#include "bodies/move/slide_rules.hpp"

namespace scree::detail {

/// Method::sweep, for one actor. Returns where `box` ends.
[[nodiscard]] Rect slide(const CollisionView& view, const Body& actor, const Rect& box,
                         Offset motion, const SlideRules& rules,
                         const MoveListeners& listeners = {});

} // namespace scree::detail
