#include "items/rules/sticking.hpp"

#include "collision/overlap.hpp"
#include "collision/sweep.hpp"

namespace scree::detail {

std::optional<Obstacle> find_holder(const CollisionView& view, const Rect& box) {
    std::optional<Obstacle> holder;
    view.visit(box.grown(1, slope_reach + 1), [&](const Obstacle& obstacle) {
        // Rounding may leave a box just off a slope.
        if ((touched_face(obstacle, box) ||
             (obstacle.is_slope() && obstacle.overlaps(box.grown(0, slope_reach + 1)))) &&
            (!holder || obstacle.precedes(*holder))) {
            holder = obstacle;
        }
        return true;
    });
    return holder;
}

std::optional<Rect> carry_stuck(const CollisionWorld& world, const Kind& kind, const Rect& box,
                                std::uint32_t first) {
    const PlatformMoves& moves = world.platform_moves();
    CollisionFilter filter = kind.filter();
    filter.before_move = first < moves.size() ? first : no_index;
    const std::optional<Obstacle> holder = find_holder(CollisionView(world, filter), box);
    if (!holder) {
        return std::nullopt;
    }
    filter = kind.filter();
    filter.layers = 0;
    const CollisionView tiles(world, filter);
    Rect end = box;
    const PlatformPath* const path = holder->body != 0 ? moves.path_of(holder->body) : nullptr;
    for (std::uint32_t index = path != nullptr ? moves.next_in(*path, first) : no_index;
         index != no_index; index = moves.next_in(*path, index + 1)) {
        const Offset motion = moves.list()[index].motion;
        if (first_hit(tiles, end, motion)) {
            return std::nullopt;
        }
        end = end.moved(motion);
    }
    return is_inside(CollisionView(world, kind.filter()), end) ? std::nullopt : std::optional(end);
}

} // namespace scree::detail
