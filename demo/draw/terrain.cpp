#include "draw/view.hpp"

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
    default:
        return {slate, mist};
    }
}

/// An empty tile shows the wall behind it: the rock that was dug out, or a level's ladder.
Color wall_color(Tile tile) {
    const bool from_level = tile.tag() < static_cast<int>(Material::soil);
    return from_level ? fade(palette::aqua, 0.2F) : mix(look_of(tile).fill, palette::ink, 0.8F);
}

/// From 0 to 1, and the same on every frame.
float grain(Cell cell, std::uint64_t salt) {
    scenes::Random random(std::hash<Cell>{}(cell) + salt);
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
        view.canvas.rect(box, mix(wall_color(tile), palette::ink, 0.15F * grain(cell, 0)));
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
    const Color fill = mix(look.fill, palette::ink, (inner ? 0.2F : 0) + 0.1F * grain(cell, 0));
    draw_shape(view.canvas, tile, box, fill, covered ? Color{} : look.rim);
    for (std::uint64_t speck = 0; look.speck.alpha != 0 && speck < 3; ++speck) {
        const Vec2 place{box.size.x * (0.1F + 0.6F * grain(cell, speck + 1)),
                         box.size.y * (0.22F + 0.25F * static_cast<float>(speck))};
        view.canvas.rect({box.position + place, box.size * 0.18F}, look.speck);
    }
}

/// One quad for each run of equal tiles. It reads every `stride`th cell, about one a pixel.
void draw_far_row(const View& view, Cell first, int end, int stride) {
    const scree::TileMap& tiles = view.world.tiles();
    while (first.column < end) {
        const Tile tile = tiles.get(first);
        Cell next{first.column + stride, first.row};
        while (next.column < end && tiles.get(next) == tile) {
            next.column += stride;
        }
        if (tile != Tile{}) {
            const Vec2 corner = tiles.box_of(first).position;
            const Vec2 opposite = tiles.box_of(next + Cell{0, stride}).position;
            const TileLook look = look_of(tile);
            const Color fill = mix(look.fill, look.speck, look.speck.alpha != 0 ? 0.5F : 0);
            view.rect({corner, opposite - corner}, tile.is_empty() ? wall_color(tile) : fill);
        }
        first = next;
    }
}

/// Hills that scroll at `pace` times the camera's speed.
void draw_ridge(const View& view, float pace, float level, Color color) {
    const Box screen = view.camera.screen;
    constexpr int slices = 80;
    const auto top = [&](int slice) {
        const float share = static_cast<float>(slice) / slices;
        const float x = share * 8 + view.camera.center.x * pace / 80 + level * 40;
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

void draw_tiles(const View& view) {
    const scree::TileMap& tiles = view.world.tiles();
    const auto area = scree::intersection(view.camera.area(), scenes::map_box(tiles));
    if (!area) {
        return;
    }
    const scree::CellRect cells = tiles.cells_in(*area);
    const Cell end = cells.first + Cell{cells.width, cells.height};
    const float cell_pixels = tiles.tile_size().y * view.camera.zoom;
    const int stride = static_cast<int>(std::ceil(1 / cell_pixels));
    // Samples stay on the same cells while the camera moves.
    const int left = cells.first.column - cells.first.column % stride;
    // Upwards, so that the rim at a slope's foot lies over the tile below.
    for (int row = end.row - 1 - (end.row - 1) % stride; row > cells.first.row - stride;
         row -= stride) {
        if (cell_pixels < 10) {
            draw_far_row(view, {left, row}, end.column, stride);
            continue;
        }
        for (int column = left; column < end.column; ++column) {
            draw_near_tile(view, {column, row});
        }
    }
}

} // namespace demo
