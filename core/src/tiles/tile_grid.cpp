#include "tiles/tile_grid.hpp"

#include "base/checks.hpp"
#include "base/reserve.hpp"

#include <algorithm>
#include <bit>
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
        !indexes_.contains(tile) && first_unused() == max_palette) {
        return Status::failure(
            "the map already holds 65536 different tiles (shape, heights and tag), the limit");
    }
    return {};
}

std::size_t TileGrid::first_unused() const {
    const auto word = std::ranges::find_if(used_, [](std::uint64_t bits) { return ~bits != 0; });
    return static_cast<std::size_t>((word - used_.begin()) * 64 +
                                    (word != used_.end() ? std::countr_one(*word) : 0));
}

void TileGrid::count_uses() {
    uses_.assign(max_palette, 0);
    used_.assign(max_palette / 64, 0);
    for (std::size_t offset = 0; offset < low_.size(); ++offset) {
        ++uses_[index_at(offset)];
    }
    for (std::size_t index = 0; index < max_palette; ++index) {
        used_[index / 64] |= std::uint64_t{uses_[index] > 0} << index % 64;
    }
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
    if (!high_.empty()) {
        for (std::size_t at = offset; at < offset + count; ++at) {
            const std::size_t old = index_at(at);
            used_[old / 64] ^= std::uint64_t{--uses_[old] == 0} << old % 64;
        }
        uses_[index] += static_cast<std::uint32_t>(count);
        used_[index / 64] |= std::uint64_t{1} << index % 64;
        std::fill_n(high_.data() + offset, count, static_cast<std::uint8_t>(index >> 8U));
    }
    std::fill_n(low_.data() + offset, count, static_cast<std::uint8_t>(index));
}

std::size_t TileGrid::intern(Tile tile) {
    if (palette_[last_interned_] == tile) {
        return last_interned_;
    }
    if (const auto known = indexes_.find(tile); known != indexes_.end()) {
        return last_interned_ = known->second;
    }

    if (palette_.size() == max_palette) {
        const std::size_t index = first_unused();
        indexes_.emplace(tile, index);
        // A saved palette may hold a tile twice.
        if (const auto old = indexes_.find(palette_[index]);
            old != indexes_.end() && old->second == index) {
            indexes_.erase(old);
        }
        palette_[index] = tile;
        return last_interned_ = index;
    }
    reserve_one_more(palette_);
    if (palette_.size() == narrow_palette) {
        uses_.reserve(max_palette);
        used_.reserve(max_palette / 64);
        high_.reserve(low_.size());
    }
    indexes_.emplace(tile, palette_.size());
    palette_.push_back(tile);
    if (palette_.size() == narrow_palette + 1) {
        high_.resize(low_.size());
        count_uses();
    }
    return last_interned_ = palette_.size() - 1;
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
    if (!high_.empty()) {
        count_uses();
    }
}

} // namespace scree::detail
