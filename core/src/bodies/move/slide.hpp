#pragma once

#include "bodies/crossings.hpp"
#include "bodies/move/contact_log.hpp"
#include "bodies/move/slide_rules.hpp"

namespace scree::detail {

class Push;

/// Who hears of a move as it goes. Each may be null.
struct MoveListeners {
    ContactLog* log = nullptr;
    Crossings* crossings = nullptr;
    Push* push = nullptr; ///< Clears the way, and may refuse it.
};

/// Method::sweep, for one actor. Returns where `box` ends.
[[nodiscard]] Rect slide(const CollisionView& view, const Body& actor, const Rect& box,
                         Offset motion, const SlideRules& rules,
                         const MoveListeners& listeners = {});

} // namespace scree::detail
