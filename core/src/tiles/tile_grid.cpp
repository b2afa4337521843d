#include "tiles/tile_grid.hpp"

#include "base/checks.hpp"

#include <algorithm>
#include <utility>

namespace scree::detail {

Status TileGrid::check_layout(CellRect bounds, Vec2 tile_size) {
    constexpr int max_index = 1 << 20;
    const auto check_axis = [&](int first, int count) {
        if (count < 1 || count > max_side) {
            return Status::failure("the map's bounds are " + describe(bounds) +
                                   ", but a side must be 1 to 16384");
        }
        if (first < -max_index || first > max_index - (count - 1)) {
            return Status::failure("the map's bounds are " + describe(bounds) +
                                   ", but cell indexes must be within +-1048576");
        }
        return Status{};
    };
    SCREE_TRY(check_axis(bounds.first.column, bounds.width));
    SCREE_TRY(check_axis(bounds.first.row, bounds.height));
    SCREE_TRY(check_range("the tile size's width", tile_size.x, 0x1p-10F, 0x1p12F));
    return check_range("the tile size's height", tile_size.y, 0x1p-10F, 0x1p12F);
}

TileGrid::TileGrid(CellRect bounds, Vec2 tile_size) : bounds_(bounds), tile_size_(tile_size) {
    low_.resize(static_cast<std::size_t>(bounds.width) * static_cast<std::size_t>(bounds.height));
}

Status TileGrid::check_writable(CellRect cells) const {
    if (cells.width < 0 || cells.height < 0) {
        return Status::failure("cannot write " + describe(cells) + ": the size is negative");
    }
    if (cells.width == 0 || cells.height == 0) {
        return {};
    }
    if (!contains(cells.first) || cells.width > max_side || cells.height > max_side ||
        !contains(cells.first + Cell{cells.width - 1, cells.height - 1})) {
        const bool single = cells.width == 1 && cells.height == 1;
        return Status::failure("cannot write " +
                               (single ? "cell " + describe(cells.first) : describe(cells)) +
                               ": outside the map, which is " + describe(bounds_));
    }
    return {};
}

Status TileGrid::check_fill(CellRect cells, Tile tile) const {
    SCREE_TRY(check_writable(cells));
    if (cells.width > 0 && cells.height > 0 && palette_.size() == max_palette &&
        !indexes_.contains(tile) && !has_unused_tile()) {
        return Status::failure(
            "the map already holds 65536 different tiles (shape, heights and tag), the limit");
    }
    return {};
}

bool TileGrid::has_unused_tile() const {
    std::vector<std::uint8_t> used(palette_.size());
    for (std::size_t offset = 0; offset < low_.size(); ++offset) {
        used[index_at(offset)] = 1;
    }
    return std::find(used.begin(), used.end(), 0) != used.end();
}

void TileGrid::fill(CellRect cells, Tile tile) {
    if (cells.width == 0 || cells.height == 0) {
        return;
    }
    const std::size_t index = intern(tile);
    for (int row = 0; row < cells.height; ++row) {
        write(offset_of(cells.first + Cell{0, row}), static_cast<std::size_t>(cells.width), index);
    }
}

void TileGrid::write(std::size_t offset, std::size_t count, std::size_t index) {
    std::fill_n(low_.data() + offset, count, static_cast<std::uint8_t>(index));
    if (!high_.empty()) {
        std::fill_n(high_.data() + offset, count, static_cast<std::uint8_t>(index >> 8U));
    }
}

std::size_t TileGrid::intern(Tile tile) {
    if (palette_[last_interned_] == tile) {
        return last_interned_;
    }
    if (const auto known = indexes_.find(tile); known != indexes_.end()) {
        return last_interned_ = known->second;
    }

    if (palette_.size() == max_palette) {
        drop_unused_tiles();
    }
    if (palette_.size() == palette_.capacity()) {
        palette_.reserve(palette_.size() * 2);
    }
    std::vector<std::uint8_t> widened;
    if (palette_.size() >= narrow_palette && high_.empty()) {
        widened.resize(low_.size());
    }
    indexes_.emplace(tile, palette_.size());
    if (!widened.empty()) {
        high_ = std::move(widened);
    }
    palette_.push_back(tile);
    return last_interned_ = palette_.size() - 1;
}

void TileGrid::drop_unused_tiles() {
    std::vector<std::size_t> renumbered(palette_.size(), max_palette);
    std::vector<Tile> kept;
    for (std::size_t offset = 0; offset < low_.size(); ++offset) {
        if (std::size_t& index = renumbered[index_at(offset)]; index == max_palette) {
            index = kept.size();
            kept.push_back(at(offset));
        }
    }
    replace_palette(std::move(kept));
    for (std::size_t offset = 0; offset < low_.size(); ++offset) {
        write(offset, 1, renumbered[index_at(offset)]);
    }
    if (palette_.size() <= narrow_palette) {
        high_.clear();
    }
}

void TileGrid::replace_palette(std::vector<Tile> palette) {
    if (palette == palette_) {
        return;
    }
    std::unordered_map<Tile, std::size_t> indexes;
    for (std::size_t index = 0; index < palette.size(); ++index) {
        indexes.emplace(palette[index], index);
    }
    indexes_ = std::move(indexes);
    palette_ = std::move(palette);
    last_interned_ = 0;
}

void TileGrid::assign(std::vector<Tile> palette, std::span<const std::uint8_t> low,
                      std::span<const std::uint8_t> high) {
    replace_palette(std::move(palette));
    low_.assign(low.begin(), low.end());
    high_.assign(high.begin(), high.end());
}

} // namespace scree::detail
