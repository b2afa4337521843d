#include "items/step/proximity_mask.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace scree::detail {
namespace {

/// A circle that flags every path through a point within `radius` cells of the middle of `cell`.
/// The kernel tests a path's first cell, and the paths that it accepts cover up to 5 x 4 cells.
FlagCircle circle_around(Point cell, double radius) {
    // Such a path lies within 2.5 columns and rows, or 3.54 cells, of the point two cells on from
    // its first. And the point of interest may be 0.71 from the middle of `cell`.
    const double reach = radius + 4.3;
    const double squared =
        std::min<double>(reach * reach + 1, std::numeric_limits<std::int32_t>::max());
    return {pack_cell(cell.x - 2, cell.y - 2), static_cast<std::int32_t>(squared)};
}

} // namespace

void ProximityMask::note_change(const Lattice& lattice, const TerrainChange& change) {
    if (change.entered.is_empty()) {
        return;
    }
    if (change.subject == TerrainChange::Subject::tiles) {
        recheck_within(lattice.cells_of(change.entered));
    } else {
        queue({change.entered, 0});
    }
}

void ProximityMask::queue(const Mark& mark) {
    if (queued_count_ < queued_.size()) {
        queued_[queued_count_] = mark;
    }
    queued_count_ = std::min(queued_count_, queued_.size()) + 1;
}

void ProximityMask::recheck_within(const Rect& cells) {
    // A wide circle would send more items down the general path than it saves lookups.
    if (change_count_ < few_changes && std::max(cells.width(), cells.height()) <= 32) {
        changes_[change_count_++] = cells;
    } else {
        change_count_ = few_changes + 1;
    }
}

void ProximityMask::mark_area(const Lattice& lattice, const Rect& area) {
    // One subpixel more, for the items that only lie on it.
    const Rect inside = area.grown(1, 1).clipped(lattice.area_of(marks_.cells()));
    if (inside.is_empty()) {
        return;
    }
    const Rect cells = lattice.cells_of(inside);
    if (const std::size_t changed = marks_.assign(cells, true); changed > 0) {
        marked_bytes_ += changed;
        recheck_within(cells);
    }
}

std::size_t ProximityMask::block_of(std::int32_t column, std::int32_t row) const {
    return static_cast<std::size_t>(row * blocks_in_row_ + column - first_block_);
}

MagnetHint ProximityMask::hint_for(const Rect& blocks) const {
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

ProximityMask::Nearby ProximityMask::nearby(const CollisionWorld& world, const Rect& area) const {
    Nearby found{false, {circled_bounds_.overlaps(area) ? MagnetHint::any : MagnetHint::none}};
    if (!has_marks()) {
        return found;
    }
    const Rect cells = world.lattice().cells_of(area);
    if (marks_.any_set(cells)) {
        found.platforms = world.has_platforms();
        if (marks_magnets_) {
            found.magnets = hint_for({cells.x0 >> 2, cells.y0 >> 2, ((cells.x1 - 1) >> 2) + 1,
                                      ((cells.y1 - 1) >> 2) + 1});
        }
    }
    return found;
}

void ProximityMask::prefetch_near(const Lattice& lattice, const Rect& box) const {
    if (marks_magnets_ && lattice.map.contains(box)) {
        const Point cell{lattice.x.cell_of(box.x0), lattice.y.cell_of(box.y0)};
        prefetch(&hints_[block_of(cell.x >> 2, cell.y >> 2)]);
        marks_.prefetch_window(cell.x, cell.y);
    }
}

void ProximityMask::mark_range(const Lattice& lattice, const Magnet& magnet) {
    const Rect inside = magnet.bounds.clipped(lattice.area_of(marks_.cells()));
    if (inside.is_empty()) {
        return;
    }
    const Rect cells = lattice.cells_of(inside);
    for (std::int32_t row = cells.y0 >> 2; row <= (cells.y1 - 1) >> 2; ++row) {
        for (std::int32_t column = cells.x0 >> 2; column <= (cells.x1 - 1) >> 2; ++column) {
            hints_[block_of(column, row)].add({slot_of(magnet.id)});
        }
    }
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
        changed += area.is_empty() ? 0 : marks_.assign(lattice.cells_of(area), true);
    }
    if (changed > 0) {
        marked_bytes_ += changed;
        recheck_within(cells);
    }
}

void ProximityMask::mark_platform_moves(const CollisionWorld& world) {
    for (const PlatformMove& move : world.platform_moves().list()) {
        mark_area(world.lattice(), move.bounds());
    }
}

void ProximityMask::mark_all(const CollisionWorld& world, const Magnets& magnets) {
    const Lattice& lattice = world.lattice();
    if (has_marks()) {
        marks_.clear();
        marked_bytes_ = 0;
    }
    world.for_each_platform([&](const IndexedBox& box) { mark_area(lattice, box.rect); });
    mark_platform_moves(world);
    if (marks_magnets_) {
        std::fill(hints_.begin(), hints_.end(), MagnetHint{MagnetHint::none});
        magnets.for_each([&](const Magnet& magnet) { mark_range(lattice, magnet); });
    }
    // Stale marks may reach half the live ones, and enough more to pay for clearing the bitmap.
    wipe_at_ = marked_bytes_ + marked_bytes_ / 2 + marks_.byte_count() / 256 + 64;
}

void ProximityMask::mark_queued(const CollisionWorld& world, const Magnets& magnets) {
    for (const Mark& mark : std::span(queued_.data(), queued_count_)) {
        if (mark.magnet == 0) {
            mark_area(world.lattice(), mark.area);
        } else if (const Magnet* const magnet = magnets.find(mark.magnet)) {
            mark_range(world.lattice(), *magnet);
        }
    }
    mark_platform_moves(world);
}

// The bitmap and the hints are as large as the map, so each waits until it is needed.
void ProximityMask::allocate(const CollisionWorld& world, bool many_magnets) {
    if (!marks_.is_allocated() && (many_magnets || world.has_platforms())) {
        marks_ = OccupancyBitmap(world.lattice().map_cells);
        queued_count_ = queued_.size() + 1;
    }
    if (many_magnets && hints_.empty()) {
        const Rect& cells = marks_.cells();
        blocks_in_row_ = cells.width() / 4 + 2;
        first_block_ = (cells.y0 >> 2) * blocks_in_row_ + (cells.x0 >> 2);
        hints_.resize(block_of(cells.x0 >> 2, (cells.y1 >> 2) + 1));
    }
}

void ProximityMask::choose_circled(const Magnets& magnets) {
    circled_count_ = 0;
    circled_bounds_ = {};
    if (!marks_magnets_) {
        magnets.for_each([&](const Magnet& magnet) {
            circled_bounds_ =
                circled_count_ == 0 ? magnet.bounds : circled_bounds_.joined(magnet.bounds);
            circled_[circled_count_++] = &magnet;
        });
    }
}

void ProximityMask::update(const CollisionWorld& world, const Magnets& magnets) {
    const bool many_magnets = magnets.size() > few_magnets;
    allocate(world, many_magnets);
    const bool anew =
        has_queue_overflowed() || marked_bytes_ > wipe_at_ || many_magnets != marks_magnets_;
    marks_magnets_ = many_magnets;
    if (marks_.is_allocated()) {
        anew ? mark_all(world, magnets) : mark_queued(world, magnets);
    }
    queued_count_ = 0;
    choose_circled(magnets);
}

ProximityMask::Circles ProximityMask::circles_for(const Lattice& lattice, Layers layers) const {
    Circles circles{};
    const double tile = lattice.shorter_tile_side();
    for (const Magnet* magnet : std::span(circled_.data(), circled_count_)) {
        if ((magnet->def.attracts & layers) != 0) {
            const Point cell{lattice.x.cell_of(magnet->center.x),
                             lattice.y.cell_of(magnet->center.y)};
            circles.list[circles.count++] = circle_around(cell, magnet->range / tile);
        }
    }
    for (const Rect& cells : std::span(changes_.data(), rechecks_all() ? 0 : change_count_)) {
        const Point middle{cells.x0 + cells.width() / 2, cells.y0 + cells.height() / 2};
        circles.list[circles.count++] =
            circle_around(middle, (cells.width() + cells.height()) / 2.0);
    }
    return circles;
}

} // namespace scree::detail
