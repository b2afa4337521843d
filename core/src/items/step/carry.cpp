#include "items/step/carry.hpp"

#include "base/hints.hpp"
#include "collision/platform_push.hpp"
#include "collision/sweep.hpp"

namespace scree::detail {

SCREE_NOINLINE Rect carry_by_platforms(const CollisionWorld& world, Rect box) {
    const PlatformMoves& moves = world.platform_moves();
    bool carried_sideways = false;
    for (const PlatformMove* move = moves.next_near(box, 0); move != nullptr;
         move = moves.next_near(box, move->start.body)) {
        const PlatformPush push = push_by(move->start, move->motion, box);
        const Offset across{push.pushed.x + (carried_sideways ? 0 : push.carried.x), 0};
        const Offset vertical{0, push.pushed.y + push.carried.y};
        carried_sideways = carried_sideways || push.carried.x != 0;
        // Round the outside of the platform's corner: up and across, or across and down.
        const CollisionView view(world, {.ignore = move->start.body});
        box = move_until_hit(view, box, vertical.y < 0 ? vertical : across);
        box = move_until_hit(view, box, vertical.y < 0 ? across : vertical);
    }
    return box;
}

} // namespace scree::detail
