#include "space/lattice.hpp"

#include "base/numbers.hpp"

#include <bit>

namespace scree::detail {
namespace {

std::int32_t subpixels_in_tile(float tile_side) {
    int exponent = 0;
    const double scaled = std::frexp(to_double(tile_side), &exponent) * 0x1p16;
    const auto subpixels = static_cast<std::int32_t>(std::llrint(scaled));
    return subpixels == 1 << 15 ? 1 << 16 : subpixels;
}

} // namespace

Axis::Axis(int first_cell, int cell_count, float tile_side)
    : tile_(subpixels_in_tile(tile_side)), middle_cell_(first_cell + cell_count / 2),
      reciprocal_(((std::int64_t{1} << 47) - 1) / tile_ + 1),
      bias_((reciprocal_ * tile_ - (std::int64_t{1} << 47)) * 16384),
      subpixels_per_unit_(tile_ / to_double(tile_side)), subpixel_(to_double(tile_side) / tile_),
      origin_(static_cast<double>(middle_cell_) * tile_) {}

std::int64_t Axis::size_of(float size) const {
    // The allowance keeps three tiles of 0.1 from coming out a subpixel short.
    const double subpixels = std::min(to_double(size) * subpixels_per_unit_, 0x1p32);
    const double allowance = std::min(subpixels * 0x1p-22, 0.5);
    return std::max<std::int64_t>(static_cast<std::int64_t>(subpixels + allowance), 1);
}

Lattice::Lattice(CellRect bounds, Vec2 tile_size)
    : x(bounds.first.column, bounds.width, tile_size.x),
      y(bounds.first.row, bounds.height, tile_size.y), map_cells(cells_of(bounds)),
      map(area_of(map_cells)),
      world(area_of(Rect{}.grown(Axis::world_reach_in_tiles, Axis::world_reach_in_tiles))),
      least_(to_world(world.corner())), greatest_(to_world({world.x1, world.y1})) {}

Rect Lattice::to_area(Box area) const {

    const auto end = [](float start, float size) { return to_double(start) + to_double(size); };
    const std::int64_t x0 = x.to_subpixels(to_double(area.position.x));
    const std::int64_t y0 = y.to_subpixels(to_double(area.position.y));
    return {saturate(x0), saturate(y0),
            saturate(std::max(x.to_subpixels(end(area.position.x, area.size.x)), x0 + 1)),
            saturate(std::max(y.to_subpixels(end(area.position.y, area.size.y)), y0 + 1))};
}

} // namespace scree::detail
