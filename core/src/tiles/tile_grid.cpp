#include "tiles/tile_grid.hpp"

#include "base/checks.hpp"
#include "base/reserve.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <unordered_set>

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

Status TileGrid::check_patch(const TilePatch& patch) const {
    SCREE_TRY(check_writable(patch.cells));
    if (palette_.size() + patch.tiles.size() <= max_palette) {
        return {};
    }
    std::unordered_set<Tile> unused; // Those of the patch that no cell holds.
    patch.for_each_run([&](CellRect, Tile tile) {
        if (const auto index = index_of(tile); !index || (!high_.empty() && uses_[*index] == 0)) {
            unused.insert(tile);
        }
    });
    std::size_t used = high_.empty() ? palette_.size() : 0;
    for (const std::uint64_t bits : std::span(used_).first(high_.empty() ? 0 : used_.size())) {
        used += static_cast<std::size_t>(std::popcount(bits));
    }
    return used + unused.size() <= max_palette
               ? Status{}
               : Status::failure("the map would pass its limit of 65536 different tiles (shape, "
                                 "heights and tag)");
}

int TileGrid::run_length(Cell first, int limit) const {
    if (!contains(first)) {
        const int gap = bounds_.first.column - first.column;
        return gap > 0 ? std::min(gap, limit) : limit;
    }
    const auto most = static_cast<std::size_t>(
        std::min(limit, bounds_.first.column + bounds_.width - first.column));
    const std::size_t offset = offset_of(first);
    std::size_t count = 1;
    // Eight cells are alike if each is like the next.
    while (high_.empty() && count + 8 <= most &&
           std::memcmp(&low_[offset + count - 1], &low_[offset + count], 8) == 0) {
        count += 8;
    }
    while (count < most && index_at(offset + count) == index_at(offset)) {
        ++count;
    }
    return static_cast<int>(count);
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

std::optional<std::size_t> TileGrid::index_of(Tile tile) const {
    if (palette_[last_interned_] == tile) {
        return last_interned_;
    }
    if (palette_[0] == tile) {
        return 0;
    }
    const auto known = indexes_.find(tile);
    return known != indexes_.end() && known->second < palette_.size() &&
                   palette_[known->second] == tile
               ? std::optional(known->second)
               : std::nullopt;
}

std::size_t TileGrid::intern(Tile tile) {
    if (const std::optional<std::size_t> known = index_of(tile)) {
        return *known == 0 ? 0 : last_interned_ = *known;
    }

    if (palette_.size() == max_palette) {
        const std::size_t index = first_unused();
        indexes_[tile] = index;
        // A saved palette may hold a tile twice.
        if (const auto old = indexes_.find(palette_[index]);
            old != indexes_.end() && old->second == index) {
            indexes_.erase(old);
        }
        palette_[index] = tile;
        return last_interned_ = index;
    }
    reserve_one_more(palette_);
    indexes_[tile] = palette_.size();
    if (palette_.size() == narrow_palette) {
        widen();
    }
    palette_.push_back(tile);
    return last_interned_ = palette_.size() - 1;
}

void TileGrid::intern_all(const TilePatch& patch) {
    // A full palette reuses the entries that no cell holds, so the patch's own count as held.
    const auto hold = [&](std::size_t index) {
        if (!high_.empty()) {
            used_[index / 64] |= std::uint64_t{1} << index % 64;
        }
    };
    patch.for_each_run([&](CellRect, Tile tile) {
        if (palette_.size() < max_palette) {
            intern(tile);
        }
    });
    if (palette_.size() == max_palette) {
        patch.for_each_run([&](CellRect, Tile tile) { hold(intern(tile)); });
    }
}

void TileGrid::widen() {
    uses_.reserve(max_palette);
    used_.reserve(max_palette / 64);
    high_.resize(low_.size());
    count_uses();
}

void TileGrid::scroll(Cell by) {
    const std::size_t empty = intern(Tile{});
    const std::ptrdiff_t size = std::ssize(low_);
    // The cells that wrap from one row to the next are empty, so the map moves as one line.
    const std::ptrdiff_t shift =
        std::clamp(std::ptrdiff_t{by.row} * bounds_.width + by.column, -size, size);
    const auto move = [shift](std::vector<std::uint8_t>& bytes, std::size_t blank) {
        const auto kept = shift < 0 ? std::shift_left(bytes.begin(), bytes.end(), -shift)
                                    : std::shift_right(bytes.begin(), bytes.end(), shift);
        std::fill(shift < 0 ? kept : bytes.begin(), shift < 0 ? bytes.end() : kept,
                  static_cast<std::uint8_t>(blank));
    };
    move(low_, empty);
    move(high_, empty >> 8U);
}

void TileGrid::reserve_palette(std::span<const Tile> palette) {
    palette_.reserve(palette.size());
    for (std::size_t index = 0; index < palette.size(); ++index) {
        if (index >= palette_.size() || palette_[index] != palette[index]) {
            indexes_.try_emplace(palette[index], index);
        }
    }
    if (palette.size() > narrow_palette) {
        uses_.reserve(max_palette);
        used_.reserve(max_palette / 64);
        high_.reserve(low_.size());
    }
}

void TileGrid::return_to_palette(std::span<const Tile> palette) {
    const std::size_t common = std::min(palette_.size(), palette.size());
    palette_.resize(palette.size());
    for (std::size_t index = 0; index < palette.size(); ++index) {
        if (index >= common || palette_[index] != palette[index]) {
            palette_[index] = palette[index];
            indexes_[palette[index]] = index;
        }
    }
    last_interned_ = 0;
    if (palette.size() <= narrow_palette) {
        high_.clear();
    }
}

void TileGrid::assign(std::span<const Tile> palette, std::span<const std::uint8_t> low,
                      std::span<const std::uint8_t> high) {
    reserve_palette(palette);
    return_to_palette(palette);
    low_.assign(low.begin(), low.end());
    high_.assign(high.begin(), high.end());
    if (!high_.empty()) {
        count_uses();
    }
}

} // namespace scree::detail
