#include "collision/collision_view.hpp"

#include <algorithm>
#include <array>

namespace scree::detail {

SCREE_NOINLINE SCREE_FLATTEN bool CollisionView::search_bodies(const Rect& area,
                                                               VisitorRef visit) const {
    const BoxIndex* const one_ways = filter_.one_way ? &world_->one_ways() : nullptr;
    for (const BoxIndex* index :
         {&world_->solids(), one_ways, filter_.actors ? &world_->actors() : nullptr,
          filter_.sensors ? &world_->sensors() : nullptr}) {
        const ObstacleShape shape = index == one_ways ? ObstacleShape::one_way : ObstacleShape::box;
        const Layers yielding = index == &world_->actors() ? filter_.yielding : 0U;
        const Layers unseen = index == &world_->actors() ? filter_.unseen_actors : 0U;
        const Layers hidden = unseen | (filter_.sees_yielding ? 0U : yielding);
        const auto seen = [&](const IndexedBox& box) {
            return ignores(box.id) || has_changed_since(box.id) ||
                   visit(Obstacle::of_body(box.rect, box.id, shape));
        };
        if (index != nullptr && !index->visit(area, {filter_.layers | yielding, hidden}, seen)) {
            return false;
        }
    }
    const BoxGrid& grid = world_->agents().grid();
    const auto seen_agent = [&](std::uint32_t index) {
        const std::uint64_t id = grid.id_of(index);
        return ignores(id) || visit(Obstacle::of_body(grid.rect_of(index), id, ObstacleShape::box));
    };
    return (!filter_.agents || world_->agents().visit(area, filter_.layers, seen_agent)) &&
           visit_listed(filter_.added, area, visit) &&
           (filter_.before_move == no_index || visit_former_places(area, visit));
}

bool CollisionView::ignores(std::uint64_t body) const {
    return body == filter_.ignore || body == filter_.also_ignore ||
           std::ranges::find(filter_.passed, body) != filter_.passed.end();
}

bool CollisionView::has_changed_since(std::uint64_t body) const {
    const PlatformPath* const path =
        filter_.before_move != no_index ? world_->platform_moves().path_of(body) : nullptr;
    return path != nullptr && path->last >= filter_.before_move;
}

SCREE_NOINLINE bool CollisionView::visit_former_places(const Rect& area, VisitorRef visit) const {
    const PlatformMoves& moves = world_->platform_moves();
    return moves.visit(area, [&](const PlatformPath& path) {
        if (path.last < filter_.before_move || ignores(path.start.body)) {
            return true;
        }
        const PlatformMove& next = moves.list()[moves.next_in(path, filter_.before_move)];
        return next.start.rect.is_empty() || !next.start.rect.overlaps(area) ||
               !next.is_on(filter_.layers) || visit(next.start);
    });
}

SCREE_NOINLINE bool CollisionView::visit_world_edges(const Rect& area, VisitorRef visit) const {
    const Rect& world = lattice().world;
    constexpr std::int32_t past = Axis::world_reach_in_tiles;
    const std::array edges{
        Obstacle::of_cell({-max_coordinate, -max_coordinate, max_coordinate, world.y0},
                          {0, -past - 1}, ObstacleShape::box),
        Obstacle::of_cell({-max_coordinate, -max_coordinate, world.x0, max_coordinate},
                          {-past - 1, 0}, ObstacleShape::box),
        Obstacle::of_cell({world.x1, -max_coordinate, max_coordinate, max_coordinate}, {past, 0},
                          ObstacleShape::box),
        Obstacle::of_cell({-max_coordinate, world.y1, max_coordinate, max_coordinate}, {0, past},
                          ObstacleShape::box)};
    return visit_listed(edges, area, visit);
}

} // namespace scree::detail
