#include "collision/collision_world.hpp"

#include "base/hints.hpp"
#include "tiles/tile_shapes.hpp"

#include <algorithm>
#include <cmath>

namespace scree::detail {

SCREE_FLATTEN bool CollisionWorld::append_tiles(const Rect& area, Layers mover,
                                                std::vector<Obstacle>& list) const {
    if (!lattice_.map.contains(area)) {
        return false;
    }
    const Rect cells = lattice_.cells_of(area);
    return OccupancyBitmap::fits_window(cells) &&
           visit_window({cells.x0 & ~3, cells.y0}, tiles_->filled().bits_in(cells), mover,
                        [&](const Obstacle& tile) {
                            list.push_back(tile);
                            return true;
                        });
}

SCREE_NOINLINE bool CollisionWorld::visit_former_tiles(const Rect& area, Layers mover,
                                                       std::uint32_t move, VisitorRef visit) const {
    const Rect inside = area.clipped(lattice_.map);
    const auto visit_unedited = [&](const Obstacle& tile) {
        return tile_edits_.first_after(move, {tile.column, tile.row}) != nullptr || visit(tile);
    };
    const auto visit_edited = [&](const TileEdit& edit) {
        const Rect cells = edit.cells.clipped(lattice_.cells_of(inside));
        const bool stopped =
            !edit.before.is_empty() && tiles_->materials().stops(edit.before, mover);
        for (std::int32_t at = 0; stopped && at < cells.width() * cells.height(); ++at) {
            const Point cell{cells.x0 + at % cells.width(), cells.y0 + at / cells.width()};
            const Obstacle tile = edit.before.shape() == Tile::Shape::solid
                                      ? full_tile_obstacle(cell)
                                      : shaped_obstacle(cell, edit.before);
            if (tile_edits_.first_after(move, cell) == &edit && !tile.rect.is_empty() &&
                tile.rect.overlaps(area) && !visit(tile)) {
                return false;
            }
        }
        return true;
    };
    return inside.is_empty() || (visit_tiles(area, mover, visit_unedited) &&
                                 tile_edits_.visit(lattice_.cells_of(inside), visit_edited));
}

Obstacle CollisionWorld::shaped_obstacle_for(Layers mover, Point cell) const {
    const TileGrid& grid = tiles_->grid();
    const Tile tile = grid.at(grid.offset_of(lattice_.map_cell(cell)));
    return tiles_->materials().stops(tile, mover) ? shaped_obstacle(cell, tile) : Obstacle{};
}

Obstacle CollisionWorld::shaped_obstacle(Point cell, Tile tile) const {
    const Rect rect = full_tile_obstacle(cell).rect;
    Obstacle obstacle = Obstacle::of_cell(rect, cell, ObstacleShape::one_way);
    if (const std::optional<Direction> way = way_stopped_by(tile)) {
        obstacle.stopped_way = *way;
        return obstacle;
    }
    const auto height_of = [&](float share) {
        // In floats, as the kernels do it.
        return static_cast<std::int32_t>(std::lrint(share * static_cast<float>(rect.height())));
    };
    const std::int32_t left = height_of(tile.left_height());
    const std::int32_t right = height_of(tile.right_height());
    if (tile.shape() == Tile::Shape::floor) {
        obstacle.shape = left == right ? ObstacleShape::box : ObstacleShape::floor_slope;
        obstacle.left_y = rect.y1 - left;
        obstacle.right_y = rect.y1 - right;
        obstacle.rect.y0 = rect.y1 - std::max(left, right);
    } else {
        obstacle.shape = left == right ? ObstacleShape::box : ObstacleShape::ceiling_slope;
        obstacle.left_y = rect.y0 + left;
        obstacle.right_y = rect.y0 + right;
        obstacle.rect.y1 = rect.y0 + std::max(left, right);
    }
    return obstacle;
}

void CollisionWorld::scroll(Point by) {
    for (BoxIndex& index : boxes_) {
        index.scroll(lattice_.offset_of(by));
    }
    agents_.scroll(lattice_.offset_of(by));
    paths_.starts().scroll(lattice_.offset_of(by));
    platform_moves_.scroll(lattice_.offset_of(by));
    tile_edits_.scroll(by, lattice_.map_cells);
}

void CollisionWorld::transfer(SnapshotStream& stream) {
    for (BoxIndex& index : boxes_) {
        index.transfer(stream);
    }
    agents_.transfer(stream);
    paths_.transfer(stream);
    platform_moves_.transfer(stream);
    tile_edits_.transfer(stream);
}

} // namespace scree::detail
