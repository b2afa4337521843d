// How a TileLayer goes back to the tiles of a save or a snapshot.

#include "tiles/tile_layer.hpp"

#include <algorithm>
#include <cstring>

namespace scree::detail {
namespace {

using ChunkView = TileHistory::ChunkView;

/// Calls `visit(cell, palette index)` for each cell of a chunk.
template <std::invocable<Cell, std::size_t> Visit>
void for_each_cell(const ChunkView& chunk, Visit visit) {
    for (int row = 0; row < chunk.cells.height; ++row) {
        for (int column = 0; column < chunk.cells.width; ++column) {
            visit(chunk.cells.first + Cell{column, row},
                  chunk.indexes[row * TileHistory::chunk_side + column]);
        }
    }
}

} // namespace

TileLayer::TileLayer(const SavedTiles& saved) : TileLayer(to_map(saved)) {}

TileMap TileLayer::to_map(const SavedTiles& saved) {
    TileMap map(saved.bounds, saved.tile_size);
    map.grid().assign(saved.palette, saved.low, saved.high);
    return map;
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
    const auto width = static_cast<std::size_t>(saved.bounds.width);
    std::vector<CellRect> rows; // Those that differ.
    for (int row = 0; row < saved.bounds.height; ++row) {
        const CellRect line{saved.bounds.first + Cell{0, row}, saved.bounds.width, 1};
        const std::size_t start = cells.offset_of(line.first);
        const auto same = [&](std::span<const std::uint8_t> a, std::span<const std::uint8_t> b) {
            return a.empty() || std::memcmp(&a[start], &b[start], width) == 0;
        };
        if (!same(saved.low, cells.low_bytes()) || !same(saved.high, cells.high_bytes())) {
            rows.push_back(line);
            note_write(lattice_.cells_of(line));
        }
    }
    cells.reserve_palette(saved.palette);

    for (const CellRect& line : rows) {
        for (int column = 0; column < line.width; ++column) {
            const Cell cell = line.first + Cell{column, 0};
            rewrite(cell, TileGrid::index_at(saved.low, saved.high, cells.offset_of(cell)),
                    saved.palette);
        }
    }
    cells.return_to_palette(saved.palette);
    for (const CellRect& line : rows) {
        effects_.update(effect_source(), lattice_.cells_of(line));
    }
}

void TileLayer::rewrite(Cell cell, std::size_t index, std::span<const Tile> palette) {
    const std::size_t offset = grid().offset_of(cell);
    if (const Tile& before = grid().at(offset);
        index != grid().index_at(offset) || before != palette[index]) {
        index_run({cell, 1, 1}, before, palette[index]);
        map_.grid().write(offset, 1, index);
    }
}

void TileLayer::note_write(const Rect& cells) {
    if (history_.use_count() == 1) {
        history_.reset();
    }
    if (history_ && !cells.is_empty()) {
        history_->note_write(grid(), lattice_.map_cells_of(cells));
    }
}

void TileLayer::capture(TileSnapshot& snapshot) {
    if (!history_) {
        history_ = std::make_shared<TileHistory>(grid());
    }
    snapshot.palette_.reserve(grid().palette().size());
    const TileHistory::Version version = history_->capture(grid());
    snapshot.release();
    snapshot.history_ = history_;
    snapshot.version_ = version;
    snapshot.palette_.assign(grid().palette().begin(), grid().palette().end());
    snapshot.materials_ = materials_;
}

void TileLayer::reserve_rewind(const TileSnapshot& snapshot) {
    map_.grid().reserve_palette(snapshot.palette_);
    reserve_materials(snapshot.materials_);
}

void TileLayer::rewind(const TileSnapshot& snapshot) {
    auto write = [&](const ChunkView& chunk) {
        for_each_cell(
            chunk, [&](Cell cell, std::size_t index) { rewrite(cell, index, snapshot.palette_); });
    };
    auto mark = [&](const ChunkView& chunk) {
        effects_.update(effect_source(), lattice_.cells_of(chunk.cells));
    };
    map_.grid().widen_for(snapshot.palette_);
    history_->for_each_difference(snapshot.version_, Callback<const ChunkView&>::to(write));
    map_.grid().return_to_palette(snapshot.palette_);
    history_->for_each_difference(snapshot.version_, Callback<const ChunkView&>::to(mark));
    history_->adopt(snapshot.version_);
    set_materials(snapshot.materials_);
}

void TileLayer::end_history() {
    note_write(lattice_.map_cells);
}

TileLayer::TileLayer(const TileSnapshot& snapshot) : TileLayer(to_map(snapshot)) {
    reserve_materials(snapshot.materials_);
    set_materials(snapshot.materials_);
}

// Its history has ended, so every chunk is a difference.
TileMap TileLayer::to_map(const TileSnapshot& snapshot) {
    TileMap map(snapshot.history_->bounds(), snapshot.history_->tile_size());
    TileGrid& cells = map.grid();
    auto write = [&](const ChunkView& chunk) {
        for_each_cell(chunk, [&](Cell cell, std::size_t index) {
            cells.write(cells.offset_of(cell), 1, index);
        });
    };
    cells.reserve_palette(snapshot.palette_);
    cells.widen_for(snapshot.palette_);
    snapshot.history_->for_each_difference(snapshot.version_,
                                           Callback<const ChunkView&>::to(write));
    cells.return_to_palette(snapshot.palette_);
    return map;
}

void TileLayer::resume_history(const TileSnapshot& snapshot) {
    history_ = snapshot.history_;
    history_->adopt(snapshot.version_);
}

} // namespace scree::detail
