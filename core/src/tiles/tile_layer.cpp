#include "tiles/tile_layer.hpp"

#include "base/hash.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace scree::detail {
namespace {

/// Zero for the plain empty tile, so that a new map's hash needs no pass over it.
std::uint64_t hash_of(Tile tile) {
    const std::uint64_t heights = std::uint64_t{std::bit_cast<std::uint32_t>(tile.left_height())}
                                      << 32U |
                                  std::bit_cast<std::uint32_t>(tile.right_height());
    return mix(mix(heights) ^ (static_cast<std::uint64_t>(tile.shape()) << 8U | tile.tag()));
}

bool is_shaped(Tile tile) {
    return !tile.is_empty() && tile.shape() != Tile::Shape::solid;
}

bool differ_in_shape(Tile a, Tile b) {
    return a.with_tag(0) != b.with_tag(0);
}

bool is_tagged_solid(Tile tile) {
    return tile.shape() == Tile::Shape::solid && tile.tag() != 0;
}

/// Calls `visit(first, count, tile)` for each run of like tiles along the rows of `cells`.
template <std::invocable<Cell, int, Tile> Visit>
void for_each_run(const TileGrid& grid, CellRect cells, Visit visit) {
    const auto width = static_cast<std::size_t>(cells.width);
    for (int row = 0; row < cells.height && width > 0; ++row) {
        const std::size_t offset = grid.offset_of(cells.first + Cell{0, row});
        for (std::size_t start = 0, end = 0; start < width; start = end) {
            const std::size_t index = grid.index_at(offset + start);
            while (end < width && grid.index_at(offset + end) == index) {
                ++end;
            }
            visit(cells.first + Cell{static_cast<int>(start), row}, static_cast<int>(end - start),
                  grid.palette()[index]);
        }
    }
}

} // namespace

TileLayer::TileLayer(TileMap map)
    : map_(std::move(map)), lattice_(map_.bounds(), map_.tile_size()), filled_(lattice_.map_cells),
      shaped_(lattice_.map_cells) {
    filled_.set_ring();

    for_each_run(grid(), grid().bounds(),
                 [&](Cell first, int count, Tile tile) { index_run(first, count, {}, tile); });
}

TileLayer::TileLayer(SavedTiles saved) : TileLayer(to_map(std::move(saved))) {}

TileMap TileLayer::to_map(SavedTiles saved) {
    TileMap map(saved.bounds, saved.tile_size);
    map.grid().assign(std::move(saved.palette), saved.low, saved.high);
    return map;
}

void TileLayer::index_run(Cell first, int count, Tile before, Tile after) {
    if (before == after) {
        return;
    }
    const Rect cells = lattice_.cells_of(CellRect{first, count, 1});
    if (before.is_empty() != after.is_empty()) {
        filled_.assign(cells, !after.is_empty());
    }
    if (is_shaped(before) != is_shaped(after)) {
        shaped_.assign(cells, is_shaped(after));
        shaped_count_ += is_shaped(after) ? count : -count;
    }
    const auto gain = [&](auto is_counted) {
        return (is_counted(after) ? count : 0) - (is_counted(before) ? count : 0);
    };
    tagged_count_ += gain(is_tagged_solid);
    one_way_count_ += gain([](Tile tile) { return tile.shape() == Tile::Shape::one_way; });

    // The hash is a sum of each tile times an odd weight for its cell, so an edit only adds to it.
    const std::size_t offset = grid().offset_of(first);
    std::uint64_t weight = 0;
    for (std::size_t cell = 0; cell < static_cast<std::size_t>(count); ++cell) {
        weight += mix(mix(offset + cell + 1)) | 1U;
    }
    hash_ += weight * (hash_of(after) - hash_of(before));
}

std::size_t TileLayer::count_reshaped_runs(CellRect cells, Tile tile) const {
    std::size_t runs = 0;
    for_each_run(grid(), cells,
                 [&](Cell, int, Tile before) { runs += differ_in_shape(before, tile) ? 1U : 0U; });
    return runs;
}

void TileLayer::fill(CellRect cells, Tile tile,
                     Callback<const std::pair<Rect, Tile>&> on_reshaped) {
    map_.grid().intern(tile); // This alone can fail.
    for_each_run(grid(), cells, [&](Cell first, int count, Tile before) {
        index_run(first, count, before, tile);
        if (differ_in_shape(before, tile)) {
            on_reshaped({lattice_.cells_of(CellRect{first, count, 1}), before});
        }
    });
    map_.grid().fill(cells, tile);
}

bool TileLayer::can_revert_to(const SavedTiles& saved) const {
    const std::span<const Tile> common =
        grid().palette().first(std::min(grid().palette().size(), saved.palette.size()));
    return saved.bounds == grid().bounds() && saved.tile_size == grid().tile_size() &&
           saved.high.size() == grid().high_bytes().size() &&
           std::equal(common.begin(), common.end(), saved.palette.begin());
}

void TileLayer::revert_to(const SavedTiles& saved) {
    TileGrid& cells = map_.grid();
    const std::vector<Tile> old(cells.palette().begin(), cells.palette().end());
    cells.replace_palette(saved.palette);

    const auto width = static_cast<std::size_t>(saved.bounds.width);
    for (int row = 0; row < saved.bounds.height; ++row) {
        const std::size_t start = cells.offset_of(saved.bounds.first + Cell{0, row});
        const auto same = [&](std::span<const std::uint8_t> a, std::span<const std::uint8_t> b) {
            return a.empty() || std::memcmp(&a[start], &b[start], width) == 0;
        };
        if (same(saved.low, cells.low_bytes()) && same(saved.high, cells.high_bytes())) {
            continue;
        }
        for (std::size_t offset = start; offset < start + width; ++offset) {
            const std::size_t index = TileGrid::index_at(saved.low, saved.high, offset);
            if (index != cells.index_at(offset)) {
                index_run(saved.bounds.first + Cell{static_cast<int>(offset - start), row}, 1,
                          old[cells.index_at(offset)], saved.palette[index]);
                cells.write(offset, 1, index);
            }
        }
    }
}

} // namespace scree::detail
