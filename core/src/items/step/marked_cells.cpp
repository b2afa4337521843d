#include "items/step/marked_cells.hpp"

#include <algorithm>
#include <cmath>

namespace scree::detail {
namespace {

Rect blocks_of(const Rect& cells) {
    return {cells.x0 >> 2, cells.y0 >> 2, ((cells.x1 - 1) >> 2) + 1, ((cells.y1 - 1) >> 2) + 1};
}

} // namespace

std::size_t MarkedCells::block_of(std::int32_t column, std::int32_t row) const {
    return static_cast<std::size_t>(row * blocks_in_row_ + column - first_block_);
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
    first_marks_.resize(block_count(), no_index);
    const std::size_t marks_before = marks_.size();
    // A platform that moves grows its own mark, and a crowd shares a few.
    for_each_block(cells, [&](std::size_t block) {
        std::uint32_t at = first_marks_[block];
        for (int passed = 0; at != no_index && passed < 3 && !marks_[at].area.overlaps(area);
             ++passed) {
            at = marks_[at].next;
        }
        if (at != no_index) {
            marks_[at].area = marks_[at].area.joined(area);
        } else {
            marks_.push_back({area, first_marks_[block]});
            first_marks_[block] = static_cast<std::uint32_t>(marks_.size() - 1);
        }
    });
    const std::size_t changed = bitmap_.assign(cells, true);
    marked_bytes_ += changed;
    if (changed == 0 && marks_.size() == marks_before) {
        areas_.pop_back();
    }
}

bool MarkedCells::may_overlap(const Rect& area, const Rect& cells) const {
    bool overlaps = false;
    if (!marks_.empty()) {
        for_each_block(cells, [&](std::size_t block) {
            for (std::uint32_t at = first_marks_[block]; at != no_index; at = marks_[at].next) {
                overlaps |= marks_[at].area.overlaps(area);
            }
        });
    }
    return overlaps;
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
        for_each_block(cells, [&](std::size_t block) {
            if (!hints_.empty()) {
                hints_[block] = {MagnetHint::none};
            }
            if (!first_marks_.empty()) {
                first_marks_[block] = no_index;
            }
        });
    }
    areas_.clear();
    marks_.clear();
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
