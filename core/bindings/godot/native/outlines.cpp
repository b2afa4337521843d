// What the world holds in an area, as pairs of points for `draw_multiline`.

#include "native.hpp"

namespace scree::godot {
namespace {

using Lines = std::vector<Vec2>;

/// The corners go clockwise from the top left.
std::array<Vec2, 4> corners_of(Box box) {
    const Vec2 end = box.position + box.size;
    return {box.position, {end.x, box.position.y}, end, {box.position.x, end.y}};
}

void add_loop(Lines& lines, const std::array<Vec2, 4>& at) {
    lines.insert(lines.end(), {at[0], at[1], at[1], at[2], at[2], at[3], at[3], at[0]});
}

void add_tile(Lines& lines, Tile tile, Box box) {
    std::array<Vec2, 4> corners = corners_of(box);
    const float left_gap = (1 - tile.left_height()) * box.size.y;
    const float right_gap = (1 - tile.right_height()) * box.size.y;
    if (tile.shape() == Tile::Shape::one_way) {
        lines.insert(lines.end(), {corners[0], corners[1]});
        return;
    }
    if (tile.shape() == Tile::Shape::ceiling) {
        corners[3].y -= left_gap;
        corners[2].y -= right_gap;
    } else {
        corners[0].y += left_gap;
        corners[1].y += right_gap;
    }
    add_loop(lines, corners);
}

Lines outline_tiles(World& world, Box area) {
    const TileMap& map = world.tiles();
    const CellRect seen = map.cells_in(area);
    const CellRect all = map.bounds();
    const int end_column = std::min(seen.first.column + seen.width, all.first.column + all.width);
    const int end_row = std::min(seen.first.row + seen.height, all.first.row + all.height);
    Lines lines;
    for (int row = std::max(seen.first.row, all.first.row); row < end_row; ++row) {
        for (int column = std::max(seen.first.column, all.first.column); column < end_column;
             ++column) {
            if (const Tile tile = map.get({column, row}); !tile.is_empty()) {
                add_tile(lines, tile, map.box_of({column, row}));
            }
        }
    }
    return lines;
}

Lines outline_bodies(World& world, Box area) {
    Lines lines;
    const auto add = [&](BodyId id) { add_loop(lines, corners_of(world.body(id).value().box)); };
    world.for_each_body(area, add, {.one_way = true, .sensors = true});
    return lines;
}

Lines outline_items(World& world, Box area) {
    Lines lines;
    world.for_each_item_batch(area, [&](const ItemBatch& batch) {
        for (std::size_t row = 0; row < batch.x.size(); ++row) {
            const Vec2 size = world.item_kind(batch.kinds[row]).value().size;
            add_loop(lines, corners_of({Vec2{batch.x[row], batch.y[row]} - size / 2, size}));
        }
    });
    return lines;
}

} // namespace

void add_outlines(Methods& methods) {
    methods.add("outline_tiles", outline_tiles);
    methods.add("outline_bodies", outline_bodies);
    methods.add("outline_items", outline_items);
}

} // namespace scree::godot
