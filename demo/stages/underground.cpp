#include "stages/underground.hpp"

#include "materials.hpp"

#include <scenes/random.hpp>

#include <cmath>

namespace demo {

using scree::Cell;
using scree::Tile;

float Noise::operator()(Cell cell) const {
    const Vec2 place{static_cast<float>(cell.column) / span.x,
                     static_cast<float>(cell.row) / span.y};
    const Vec2 knot{std::floor(place.x), std::floor(place.y)};
    const auto value = [&](int right, int down) {
        const int index =
            static_cast<int>(knot.x) + right + (static_cast<int>(knot.y) + down) * 256;
        return scenes::Random(seed * 100'003 + static_cast<std::uint64_t>(index)).uniform(0, 1);
    };
    const auto ease = [](float t) { return t * t * (3 - 2 * t); };
    const float across = ease(place.x - knot.x);
    return std::lerp(std::lerp(value(0, 0), value(1, 0), across),
                     std::lerp(value(0, 1), value(1, 1), across), ease(place.y - knot.y));
}

Tile underground(std::uint64_t seed, Cell cell, int depth) {
    const Noise tunnels{seed + 1, {17, 9}};
    const Noise halls{seed + 2, {11, 6}};
    const Noise veins{seed + 3, {3, 2.5F}};
    const Noise ores{seed + 4, {9, 9}};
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

} // namespace demo
