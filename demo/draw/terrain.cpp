#include "draw/terrain.hpp"

#include <scenes/cave.hpp>

#include <cmath>

namespace demo {
namespace {

using scree::Cell;
using scree::Tile;

struct TileLook {
    Color fill;
    Color rim;     ///< Of a top that lies open.
    Color speck{}; ///< Of ore; clear for none.
};

TileLook look_of(Tile tile) {
    using namespace palette;
    switch (static_cast<Material>(tile.tag())) {
    case Material::soil:
        return {soil, moss};
    case Material::gold:
        return {slate, mist, gold};
    case Material::ruby:
        return {slate, mist, ruby};
    case Material::aqua:
        return {slate, mist, aqua};
    case Material::brick:
        return {mix(wood, ruby, 0.25F), mix(wood, paper, 0.5F)};
    case Material::bedrock:
        return {mix(slate, ink, 0.6F), slate};
    case Material::ice:
        return {mix(aqua, paper, 0.45F), paper};
    case Material::left_belt:
    case Material::right_belt:
        return {mix(slate, ink, 0.4F), mist};
    case Material::water:
        return {cobalt, aqua};
    case Material::lava:
        return {mix(ember, ruby, 0.3F), gold};
    default:
        return {slate, mist};
    }
}

bool is_liquid(Tile tile) {
    return tile == made_of(Material::water, {}) || tile == made_of(Material::lava, {});
}

/// An empty tile shows the wall behind it: the rock that was dug out, or a level's ladder.
Color wall_color(Tile tile) {
    if (tile.tag() < static_cast<int>(Material::water)) {
        return fade(palette::aqua, 0.2F);
    }
    return mix(look_of(tile).fill, palette::ink, is_liquid(tile) ? 0.4F : 0.8F);
}

/// From 0 to 1, and the same on every frame.
float grain(const View& view, Cell cell, std::uint64_t salt) {
    scenes::Random random(std::hash<Cell>{}(cell + Cell{view.scrolled, 0}) + salt);
    return random.uniform(0, 1);
}

/// The filled part of a tile that is not empty, with a rim along its top.
void draw_shape(Canvas& canvas, Tile tile, Box box, Color fill, Color rim) {
    const bool hangs = tile.shape() == Tile::Shape::ceiling;
    const bool plank = tile.shape() == Tile::Shape::one_way;
    const auto side = [&](float x, float height) {
        const float top = hangs ? 0 : 1 - height;
        const float bottom = plank ? 0.3F : top + height;
        const auto at = [&](float y) { return box.position + Vec2{x, y * box.size.y}; };
        return std::array{at(top), at(top + (plank ? 0.1F : 0.2F)), at(bottom)};
    };
    const auto left = side(0, tile.left_height());
    const auto right = side(box.size.x, tile.right_height());
    canvas.quad({left[0], right[0], right[2], left[2]}, plank ? palette::soil : fill);
    if (rim.alpha != 0 && !hangs) {
        canvas.quad({left[0], right[0], right[1], left[1]}, plank ? palette::wood : rim);
    }
}

void draw_near_tile(const View& view, Cell cell) {
    const scree::TileMap& tiles = view.world.tiles();
    const Tile tile = tiles.get(cell);
    const Box box = view.camera.to_screen(tiles.box_of(cell));
    if ((tile.is_empty() || tile.shape() == Tile::Shape::one_way) && tile.tag() != 0) {
        view.canvas.rect(box, mix(wall_color(tile), palette::ink, 0.15F * grain(view, cell, 0)));
    }
    if (tile.is_empty()) {
        return;
    }
    const auto is_solid = [&](Cell offset) {
        return tiles.get(cell + offset).shape() == Tile::Shape::solid;
    };
    const bool inner =
        is_solid({0, -1}) && is_solid({0, 1}) && is_solid({-1, 0}) && is_solid({1, 0});
    const bool covered =
        tile.shape() == Tile::Shape::solid &&
        (is_solid({0, -1}) || tiles.get(cell - Cell{0, 1}).shape() == Tile::Shape::floor);
    const TileLook look = look_of(tile);
    const Color fill =
        mix(look.fill, palette::ink, (inner ? 0.2F : 0) + 0.1F * grain(view, cell, 0));
    draw_shape(view.canvas, tile, box, fill, covered ? Color{} : look.rim);
    for (std::uint64_t speck = 0; look.speck.alpha != 0 && speck < 3; ++speck) {
        const Vec2 place{box.size.x * (0.1F + 0.6F * grain(view, cell, speck + 1)),
                         box.size.y * (0.22F + 0.25F * static_cast<float>(speck))};
        view.canvas.rect({box.position + place, box.size * 0.18F}, look.speck);
    }
}

/// Calls `visit(box, tile)` for each run of equal, level tiles in a row, and for each slope. It
/// reads every `stride`th cell of every `stride`th row.
template <std::invocable<Box, Tile> Visit>
void for_each_run(const scree::TileMap& tiles, scree::CellRect cells, int stride, Visit visit) {
    const Cell end = cells.first + Cell{cells.width, cells.height};
    // Samples stay on the same cells while the camera moves.
    const Cell start = cells.first - Cell{cells.first.column % stride, cells.first.row % stride};
    for (int row = start.row; row < end.row; row += stride) {
        for (Cell first{start.column, row}; first.column < end.column;) {
            const Tile tile = tiles.get(first);
            Cell next{first.column + stride, row};
            const bool level = tile.left_height() == tile.right_height();
            while (level && next.column < end.column && tiles.get(next) == tile) {
                next.column += stride;
            }
            if (tile != Tile{}) {
                const Vec2 corner = tiles.box_of(first).position;
                const Vec2 opposite = tiles.box_of(next + Cell{0, stride}).position;
                visit(Box{corner, opposite - corner}, tile);
            }
            first = next;
        }
    }
}

void draw_far_run(const View& view, Box box, Tile tile) {
    if (tile.is_empty()) {
        view.rect(box, wall_color(tile));
        return;
    }
    const TileLook look = look_of(tile);
    const Color fill = mix(look.fill, look.speck, look.speck.alpha != 0 ? 0.5F : 0);
    draw_shape(view.canvas, tile, view.camera.to_screen(box), fill, {});
}

/// Teeth that run along the belt at its speed.
void draw_belt(const View& view, Box box, float travel) {
    constexpr float pitch = 8;
    for (float x = travel - pitch * std::floor(travel / pitch); x < box.size.x; x += pitch) {
        const float width = std::min(3.0F, box.size.x - x);
        view.rect({box.position + Vec2{x, 0}, {width, 3.2F}}, palette::gold);
        view.rect({box.position + box.size - Vec2{x + width, 3}, {width, 3}}, palette::slate);
    }
    view.rect(box_around(box.center(), {4, 4}), palette::mist);
}

void draw_liquid(const View& view, Cell cell, float seconds) {
    const scree::TileMap& tiles = view.world.tiles();
    const Tile tile = tiles.get(cell);
    const Box box = tiles.box_of(cell);
    const float shimmer = std::sin(2 * seconds + 6.3F * grain(view, cell, 0));
    const bool glows = tile == made_of(Material::lava, {});
    view.rect(box, fade(look_of(tile).fill, glows ? 0.8F + 0.1F * shimmer : 0.3F));
    if (tiles.get(cell - Cell{0, 1}) != tile) {
        view.rect({box.position, {box.size.x, 1.5F + shimmer / 2}}, fade(look_of(tile).rim, 0.8F));
    }
}

/// Hills that scroll at `pace` times the camera's speed.
void draw_ridge(const View& view, float pace, float level, Color color) {
    const Box screen = view.camera.screen;
    constexpr int slices = 80;
    const float travelled = view.camera.center.x + static_cast<float>(view.scrolled) * tile_side;
    const auto top = [&](int slice) {
        const float share = static_cast<float>(slice) / slices;
        const float x = share * 8 + travelled * pace / 80 + level * 40;
        const float height = 0.07F * std::sin(x) + 0.03F * std::sin(2.7F * x + 1);
        return screen.position + Vec2{share * screen.size.x, (level + height) * screen.size.y};
    };
    const float bottom = screen.position.y + screen.size.y;
    for (int slice = 0; slice < slices; ++slice) {
        const Vec2 left = top(slice);
        const Vec2 right = top(slice + 1);
        view.canvas.quad({left, right, {right.x, bottom}, {left.x, bottom}}, color);
    }
}

} // namespace

void draw_sky(const View& view) {
    const Box screen = view.camera.screen;
    constexpr int bands = 24;
    for (int band = 0; band < bands; ++band) {
        const float share = static_cast<float>(band) / bands;
        view.canvas.rect({screen.position + Vec2{0, share * screen.size.y},
                          {screen.size.x, screen.size.y / bands + 1}},
                         mix(palette::night, palette::dusk, std::min(1.6F * share, 1.0F)));
    }
    draw_ridge(view, 0.1F, 0.45F, mix(palette::dusk, palette::night, 0.5F));
    draw_ridge(view, 0.25F, 0.6F, mix(palette::dusk, palette::night, 0.75F));
}

void draw_floor(const View& view) {
    view.canvas.rect(view.camera.screen, palette::night);
    constexpr float side = 4 * tile_side;
    const Box area = view.camera.area();
    const Vec2 end = area.position + area.size;
    if (view.camera.zoom < detail_zoom) {
        return;
    }
    for (float y = std::floor(area.position.y / side); y * side < end.y; ++y) {
        for (float x = std::floor(area.position.x / side); x * side < end.x; ++x) {
            if (std::fmod(x + y, 2.0F) == 0) {
                view.rect({Vec2{x, y} * side, {side, side}}, fade(palette::slate, 0.12F));
            }
        }
    }
}

void draw_tiles(const View& view) {
    const scree::TileMap& tiles = view.world.tiles();
    const scree::CellRect cells = scenes::cells_on_map(tiles, view.camera.area());
    if (view.camera.zoom < detail_zoom) {
        const float cell_pixels = tiles.tile_size().y * view.camera.zoom;
        for_each_run(tiles, cells, static_cast<int>(std::ceil(1 / cell_pixels)),
                     [&](Box box, Tile tile) { draw_far_run(view, box, tile); });
        return;
    }
    // Upwards, so that the rim at a slope's foot lies over the tile below.
    for (int row = cells.height - 1; row >= 0; --row) {
        for (int column = 0; column < cells.width; ++column) {
            draw_near_tile(view, cells.first + Cell{column, row});
        }
    }
}

void draw_belts_and_liquids(const View& view, float seconds) {
    const scree::TileMap& tiles = view.world.tiles();
    const scree::CellRect cells = scenes::cells_on_map(tiles, view.camera.area());
    for (int index = 0; index < cells.width * cells.height; ++index) {
        const Cell cell = cells.first + Cell{index % cells.width, index / cells.width};
        const Tile tile = tiles.get(cell);
        if (is_liquid(tile)) {
            draw_liquid(view, cell, seconds);
        } else if (tile == made_of(Material::left_belt) || tile == made_of(Material::right_belt)) {
            const float speed = view.world.material(tile.tag()).surface_speed;
            draw_belt(view, tiles.box_of(cell), speed * seconds);
        }
    }
}

StillTiles::StillTiles(const scree::TileMap& tiles) {
    for_each_run(tiles, tiles.bounds(), 1,
                 [&](Box box, Tile tile) { runs_.emplace_back(box, tile); });
}

void StillTiles::draw(const View& view) const {
    if (view.camera.zoom >= detail_zoom) {
        draw_tiles(view);
        return;
    }
    const Box area = view.camera.area();
    for (const auto& [box, tile] : runs_) {
        if (scree::overlaps(box, area)) {
            draw_far_run(view, box, tile);
        }
    }
}

} // namespace demo
