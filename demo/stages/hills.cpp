#include "draw/view.hpp"
#include "stages/site.hpp"

#include <scenes/random.hpp>

#include <cmath>

namespace demo {
namespace {

using scree::Cell;
using scree::Tile;

constexpr int width = 256;
constexpr int height = 112;
constexpr int sky_rows = 20;

/// Smooth values from 0 to 1, with features about `span` cells apart.
struct Noise {
    std::uint64_t seed;
    Vec2 span;

    float operator()(Cell cell) const {
        const Vec2 place{static_cast<float>(cell.column) / span.x,
                         static_cast<float>(cell.row) / span.y};
        const Vec2 knot{std::floor(place.x), std::floor(place.y)};
        const auto value = [&](float right, float down) {
            const auto index = static_cast<std::uint64_t>(knot.x + right + (knot.y + down) * width);
            return scenes::Random(seed * 100'003 + index).uniform(0, 1);
        };
        const auto ease = [](float t) { return t * t * (3 - 2 * t); };
        const float across = ease(place.x - knot.x);
        return std::lerp(std::lerp(value(0, 0), value(1, 0), across),
                         std::lerp(value(0, 1), value(1, 1), across), ease(place.y - knot.y));
    }
};

Tile underground(std::uint64_t seed, Cell cell, int depth) {
    const Noise tunnels{seed + 1, {17, 9}};
    const Noise halls{seed + 2, {11, 6}};
    const Noise veins{seed + 3, {3, 2.5F}};
    const Noise ores{seed + 4, {9, 9}};
    if (cell.row == height - 1) {
        return made_of(Material::bedrock);
    }
    const Material ground =
        static_cast<float>(depth) < 1.5F + 4 * veins(cell) ? Material::soil : Material::rock;
    if (depth > 2 && (std::abs(tunnels(cell) - 0.5F) < 0.07F || halls(cell) > 0.7F)) {
        const bool plank = cell.row % 5 == 0 && veins({cell.column / 2, cell.row}) > 0.7F;
        return made_of(ground, plank ? Tile::one_way() : Tile{});
    }
    if (ground == Material::rock && veins(cell) > 0.76F) {
        const float ore = ores(cell);
        return made_of(ore < 0.38F ? Material::ruby : ore < 0.6F ? Material::gold : Material::aqua);
    }
    return made_of(ground);
}

} // namespace

Site generate_site(std::uint64_t seed) {
    Site site{scree::TileMap({{0, 0}, width, height}, {16, 16})};
    const Noise hills{seed * 8, {14, 1}};
    const auto surface = [&](int column) {
        return sky_rows + static_cast<int>(7 * hills({column, 0}));
    };
    for (int column = 1; column < width - 1; ++column) {
        const int top = surface(column);
        for (int row = top; row < height; ++row) {
            site.tiles.set({column, row}, underground(seed * 8, {column, row}, row - top));
        }
        // A ramp leads up each step of the surface.
        const float left = surface(column - 1) < top ? 1 : 0;
        const float right = surface(column + 1) < top ? 1 : 0;
        if (left != right) {
            site.tiles.set({column, top - 1}, made_of(Material::soil, Tile::floor(left, right)));
        }
    }
    for (const int column : {0, width - 1}) {
        site.tiles.fill({{column, 0}, 1, height}, made_of(Material::bedrock));
    }
    constexpr int start_column = width / 3;
    site.start = Vec2{start_column + 0.5F, static_cast<float>(surface(start_column)) - 1.5F} * 16;
    return site;
}

} // namespace demo
