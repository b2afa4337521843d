#include "support/twins.hpp"

#include <algorithm>
#include <cmath>

namespace scree::test {
namespace {

constexpr CellRect twin_bounds = Twins::bounds;

/// A band of ground whose top rises and falls in runs: level, at 45 degrees, or half as steep.
void add_hills(Random& random, TileMap& map, int base_row) {
    int halves = 0; // Of a tile, above the base.
    int rise = 0;
    for (int column = 0; column < twin_bounds.width; ++column) {
        if (halves % 2 == 0 && (random.one_in(4) || halves + rise < 0 || halves + rise > 14)) {
            rise = random.among({0, 1, 2, 2}) * (halves > random.below(14) ? -1 : 1);
        }
        const int whole = std::min(halves, halves + rise) / 2;
        const auto share = [&](int height) { return static_cast<float>(height - 2 * whole) / 2; };
        const Cell top = twin_bounds.first + Cell{column, base_row - whole};
        map.fill({top, 1, whole + 2}, Tile::solid());
        map.set(top, Tile::floor(share(halves), share(halves + rise)));
        halves += rise;
    }
}

TileMap make_land(Random& random, Twins::Land land, Vec2 tile) {
    TileMap map = land == Twins::Land::rubble ? rubble(random, twin_bounds, tile, 150)
                                              : TileMap(twin_bounds, tile);
    const bool hills = land == Twins::Land::hills;
    for (int slabs = hills ? 10 : random.among({10, 60, 200}); slabs > 0; --slabs) {
        const Cell first = twin_bounds.first + Cell{random.below(65), random.below(58)};
        map.fill({first, 1 + random.below(6), 1 + random.below(3)}, Tile::solid());
    }
    for (int row = 18; hills && row < twin_bounds.height; row += 20) {
        add_hills(random, map, row);
    }
    return map;
}

World make_plain(Random& random, Twins::Land land, Vec2 tile, Vec2 gravity) {
    const Isa isa =
        random.among(std::vector<Isa>(supported_isas().begin(), supported_isas().end()));
    return World(make_land(random, land, tile), {.gravity = gravity, .isa = isa});
}

} // namespace

Twins::Twins(Random& random, Land land, Vec2 gravity)
    : tile(random.among<Vec2>({{16, 16}, {24, 24}, {0.1F, 0.1F}, {101, 81}})),
      plain(make_plain(random, land, tile, gravity * tile.y)),
      general(plain.tiles(), {.gravity = gravity * tile.y}) {}

void Twins::veil_everything() {
    const Box map = box_of(plain.tiles(), bounds);
    const BodyDef veil{{map.position - map.size * 100, map.size * 200}, BodyType::one_way};
    plain.remove(both([&](World& world) { return world.add_body(veil); }));
}

void Twins::veil_under_roof() {
    both([](World& world) { world.fill_tiles({bounds.first, bounds.width, 1}, Tile::solid()); });
    // Inset, so that rounding cannot take it past the map's edge.
    const Box map = box_of(plain.tiles(), bounds);
    const BodyDef veil{{map.position + tile / 4, map.size - tile / 2}, BodyType::one_way};
    plain.remove(both([&](World& world) { return world.add_body(veil); }));
}

void Twins::veil_under_sky() {
    const Box veil = box_of(plain.tiles(), {bounds.first - Cell{4, 140}, 78, 204});
    const Box speck{veil.position + veil.size, tile / 4};
    plain.add_body({{veil.position, {veil.size.x, tile.y}}, BodyType::one_way});
    general.add_body({veil, BodyType::one_way});
    both([&](World& world) { return world.add_body({speck, BodyType::one_way}); });
}

Vec2 Twins::length(Random& random, Vec2 low, Vec2 high) const {
    Vec2 tiles = random.between(low, high);
    if (random.one_in(2)) {
        tiles = {std::round(tiles.x * 4) / 4, std::round(tiles.y * 4) / 4};
    }
    return in_units(tiles);
}

Vec2 Twins::place(Random& random, float inset) const {
    return box_of(plain.tiles(), bounds).position +
           length(random, {inset, inset}, {bounds.width - inset, bounds.height - inset});
}

Vec2 Twins::motion(Random& random) const {
    const auto reach = random.among({0.3F, 1.5F, 12.0F, 33.0F});
    Vec2 way = length(random, {-reach, -reach}, {reach, reach});
    // Along an axis, or as nearly as the lattice allows.
    way.x = random.one_in(5) ? tile.x * random.among({0.0F, 2e-5F, -2e-5F}) : way.x;
    way.y = random.one_in(5) ? tile.y * random.among({0.0F, 2e-5F, -2e-5F}) : way.y;
    return way;
}

} // namespace scree::test
