#include "draw/terrain.hpp"
#include "stages/site.hpp"
#include "stages/underground.hpp"

namespace demo {

Site generate_site(std::uint64_t seed, int width) {
    constexpr int height = 112;
    constexpr int sky_rows = 20;
    constexpr int pond_row = sky_rows + 5; // The valleys are flooded up to here.
    Site site{scree::TileMap({{0, 0}, width, height}, {tile_side, tile_side})};
    const Noise hills{seed * 8, {14, 1}};
    const auto surface = [&](int column) {
        const int row = sky_rows + static_cast<int>(7 * hills({column, 0}));
        return row < pond_row ? row : pond_row + 2;
    };
    for (int column = 1; column < width - 1; ++column) {
        const int top = surface(column);
        for (int row = top; row < height - 1; ++row) {
            site.tiles.set({column, row}, underground(seed * 8, {column, row}, row - top));
        }
        if (top > pond_row) {
            site.tiles.fill({{column, pond_row - 1}, 1, top - pond_row + 1},
                            made_of(Material::water, {}));
            continue;
        }
        // A ramp leads up each step of the surface.
        const float left = surface(column - 1) < top ? 1 : 0;
        const float right = surface(column + 1) < top ? 1 : 0;
        if (left != right) {
            site.tiles.set({column, top - 1},
                           made_of(Material::soil, scree::Tile::floor(left, right)));
        }
    }
    for (const int column : {0, width - 1}) {
        site.tiles.fill({{column, 0}, 1, height}, made_of(Material::bedrock));
    }
    site.tiles.fill({{0, height - 1}, width, 1}, made_of(Material::bedrock));
    const int start_column = width / 3;
    site.start = Vec2{static_cast<float>(start_column) + 0.5F,
                      static_cast<float>(surface(start_column)) - 1.5F} *
                 tile_side;
    return site;
}

} // namespace demo
