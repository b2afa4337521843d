#pragma once

#include "bodies/move/contact_log.hpp"
#include "collision/collision_view.hpp"

namespace scree::detail {

// Both move first and look afterwards, and return where `box` ends.

/// Method::cancel.
[[nodiscard]] Rect move_or_cancel(const CollisionView& view, const Rect& box, Offset motion,
                                  ContactLog& log);

/// Method::push_out. Where no push finds a free place, the move is cancelled.
[[nodiscard]] Rect move_and_push_out(const CollisionView& view, const Rect& box, Offset motion,
                                     ContactLog& log);

} // namespace scree::detail
