#include "items/step/marked_cells.hpp"

#include <algorithm>
#include <cmath>

namespace scree::detail {
namespace {

Rect blocks_of(const Rect& cells) {
    return {cells.x0 >> 2, cells.y0 >> 2, ((cells.x1 - 1) >> 2) + 1, ((cells.y1 - 1) >> 2) + 1};
}

} // namespace

Rect MarkedCells::starts_of(const Rect& cells) const {
    return Rect{cells.x0 - 4, cells.y0 - 3, cells.x1, cells.y1}.clipped(bitmap_.cells());
}

std::size_t MarkedCells::block_count() const {
    const Rect blocks = blocks_of(bitmap_.cells());
    return block_of(blocks.x0, blocks.y1);
}

template <std::invocable<std::size_t> Visit>
void MarkedCells::for_each_block(const Rect& cells, Visit visit) const {
    const Rect blocks = blocks_of(cells);
    for (std::int32_t row = blocks.y0; row < blocks.y1; ++row) {
        for (std::int32_t column = blocks.x0; column < blocks.x1; ++column) {
            visit(block_of(column, row));
        }
    }
}

Rect MarkedCells::cover(const Lattice& lattice, const Rect& area) {
    if (!bitmap_.is_allocated()) {
        bitmap_ = OccupancyBitmap(lattice.map_cells);
        bitmap_.set_ring();
        const Rect blocks = blocks_of(bitmap_.cells());
        blocks_in_row_ = blocks.width();
        first_block_ = blocks.y0 * blocks_in_row_ + blocks.x0;
    }
    block_numbers_.resize(block_count());
    blocks_.resize(std::max<std::size_t>(blocks_.size(), 1));
    is_in_use_ = true;
    const Rect inside = area.clipped(lattice.area_of(bitmap_.cells().grown(-1, -1)));
    if (inside.is_empty()) {
        return {};
    }
    areas_.push_back(lattice.cells_of(inside));
    return areas_.back();
}

void MarkedCells::mark_area(const Lattice& lattice, const Rect& area) {
    const Rect cells = cover(lattice, area);
    if (cells.is_empty()) {
        return;
    }
    const std::size_t blocks_before = blocks_.size();
    for_each_block(starts_of(cells), [&](std::size_t block) {
        if (block_numbers_[block] == 0) {
            blocks_.emplace_back();
            block_numbers_[block] = static_cast<std::uint32_t>(blocks_.size() - 1);
        }
        // A platform that moves grows its own area, and a crowd shares the last.
        std::array<Rect, 4>& areas = blocks_[block_numbers_[block]].areas;
        Rect& own = *std::find_if(areas.begin(), areas.end() - 1, [&](const Rect& other) {
            return other.is_empty() || other.overlaps(area);
        });
        own = own.joined(area);
    });
    const std::size_t changed = bitmap_.assign(cells, true);
    marked_bytes_ += changed;
    if (changed == 0 && blocks_.size() == blocks_before) {
        areas_.pop_back();
    }
}

void MarkedCells::mark_range(const Lattice& lattice, const Magnet& magnet) {
    const Rect cells = cover(lattice, magnet.bounds);
    if (cells.is_empty()) {
        return;
    }
    hints_.resize(block_count(), {MagnetHint::none});
    for_each_block(cells, [&](std::size_t block) { hints_[block].add({slot_of(magnet.id)}); });

    // The circle is covered by up to 16 upright bands, each as tall as its longest chord.
    const std::int32_t band = cells.width() / 16 + 1;
    std::size_t changed = 0;
    for (std::int32_t column = cells.x0; column < cells.x1; column += band) {
        Rect area =
            lattice.area_of({column, cells.y0, std::min(column + band, cells.x1), cells.y1});
        const double aside = (std::clamp(magnet.center.x, area.x0, area.x1) - magnet.center.x) *
                             lattice.x.subpixel();
        const double chord = std::sqrt(std::max(magnet.range * magnet.range - aside * aside, 0.0));
        area =
            area.clipped(Rect::at(magnet.center, {1, 1})
                             .grown(max_coordinate * std::int64_t{2}, lattice.y.reach_of(chord)));
        changed += area.is_empty() ? 0 : bitmap_.assign(lattice.cells_of(area), true);
    }
    marked_bytes_ += changed;
}

void MarkedCells::wipe() {
    for (const Rect& cells : areas_) {
        bitmap_.assign(cells, false);
        for_each_block(starts_of(cells), [&](std::size_t block) {
            block_numbers_[block] = 0;
            if (!hints_.empty()) {
                hints_[block] = {MagnetHint::none};
            }
        });
    }
    areas_.clear();
    blocks_.clear();
    is_in_use_ = false;
    marked_bytes_ = 0;
}

// Stale marks send items to the sweep for nothing, and wiping costs as much as marking all
// that is live. These limits keep each to a share of the other.
void MarkedCells::note_fresh() {
    constexpr std::size_t spare = 256;
    stale_bytes_ = marked_bytes_ + marked_bytes_ / 2 + spare;
    stale_areas_ = 8 * areas_.size() + spare;
}

MagnetHint MarkedCells::magnets_in(const Rect& cells) const {
    if (hints_.empty()) {
        return {MagnetHint::none};
    }
    const Rect blocks = blocks_of(cells);
    if (blocks.width() > 2 || blocks.height() > 2) [[unlikely]] {
        return {MagnetHint::any};
    }
    // `none` + 1 wraps to zero, so it counts for neither the least nor the greatest.
    std::uint32_t least = MagnetHint::none;
    std::uint32_t past_greatest = 0;
    for (const std::int32_t row : {blocks.y0, blocks.y1 - 1}) {
        for (const std::int32_t column : {blocks.x0, blocks.x1 - 1}) {
            const std::uint32_t slot = hints_[block_of(column, row)].slot;
            least = std::min(least, slot);
            past_greatest = std::max(past_greatest, slot + 1);
        }
    }
    return {least + 1 == past_greatest ? least : MagnetHint::any};
}

} // namespace scree::detail
