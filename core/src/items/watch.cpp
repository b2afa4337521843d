#include "items/watch.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace scree::detail {
namespace {

/// A circle that flags every path through a point within `radius` cells of the middle of `cell`.
/// The kernel tests a path's first cell, and the paths that it accepts cover up to 5 x 4 cells.
WatchCircle circle_around(Point cell, double radius) {
    const double reach = radius + 4.3;
    const double squared =
        std::min<double>(reach * reach + 1, std::numeric_limits<std::int32_t>::max());
    return {pack_cell(cell.x - 2, cell.y - 2), static_cast<std::int32_t>(squared)};
}

} // namespace

void Watch::queue(const Mark& mark) {
    if (queued_count_ < queued_.size()) {
        queued_[queued_count_] = mark;
    }
    queued_count_ = std::min(queued_count_, queued_.size()) + 1;
}

void Watch::disturb(const Rect& cells) {
    // A wide circle would send more items down the exact path than it saves lookups.
    if (change_count_ < few_changes && std::max(cells.width(), cells.height()) <= 32) {
        changes_[change_count_++] = cells;
    } else {
        change_count_ = few_changes + 1;
    }
}

void Watch::mark_area(const Lattice& lattice, const Rect& area) {
    // One step more, for the items that only lie on it.
    const Rect inside = area.grown(1, 1).clipped(lattice.area_of(marks_.cells()));
    if (inside.is_empty()) {
        return;
    }
    const Rect cells = lattice.cells_of(inside);
    if (const std::size_t changed = marks_.assign(cells, true); changed > 0) {
        marked_bytes_ += changed;
        disturb(cells);
    }
}

std::size_t Watch::block_of(std::int32_t column, std::int32_t row) const {
    return static_cast<std::size_t>(row * blocks_in_row_ + column - first_block_);
}

MagnetHint Watch::hint_for(const Rect& blocks) const {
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

Watch::Nearby Watch::nearby(const Terrain& terrain, const Rect& area) const {
    Nearby found{false, {circled_bounds_.overlaps(area) ? MagnetHint::any : MagnetHint::none}};
    if (!has_marks_) {
        return found;
    }
    const Rect cells = terrain.lattice().cells_of(area);
    if (marks_.any_set(cells)) {
        found.solids = terrain.solids.size() + terrain.one_ways.size() > 0;
        if (marks_magnets_) {
            found.magnets = hint_for({cells.x0 >> 2, cells.y0 >> 2, ((cells.x1 - 1) >> 2) + 1,
                                      ((cells.y1 - 1) >> 2) + 1});
        }
    }
    return found;
}

void Watch::prefetch_near(const Lattice& lattice, const Rect& box) const {
    if (marks_magnets_ && lattice.map.contains(box)) {
        const Point cell{lattice.x.cell_of(box.x0), lattice.y.cell_of(box.y0)};
        prefetch(&hints_[block_of(cell.x >> 2, cell.y >> 2)]);
        marks_.prefetch_window(cell.x, cell.y);
    }
}

void Watch::mark_range(const Lattice& lattice, const Magnet& magnet) {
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
    const std::int32_t band = cells.width() / 16 + 1;
    std::size_t changed = 0;
    for (std::int32_t column = cells.x0; column < cells.x1; column += band) {
        Rect area =
            lattice.area_of({column, cells.y0, std::min(column + band, cells.x1), cells.y1});
        const double aside =
            (std::clamp(magnet.center.x, area.x0, area.x1) - magnet.center.x) * lattice.x.unit();
        const double chord = std::sqrt(std::max(magnet.range * magnet.range - aside * aside, 0.0));
        area = area.clipped(Rect::at(magnet.center, {1, 1})
                                .grown(farthest * std::int64_t{2}, lattice.y.reach_of(chord)));
        changed += area.is_empty() ? 0 : marks_.assign(lattice.cells_of(area), true);
    }
    if (changed > 0) {
        marked_bytes_ += changed;
        disturb(cells);
    }
}

void Watch::mark_all(const Terrain& terrain, const Magnets& magnets, const Journeys& journeys) {
    const Lattice& lattice = terrain.lattice();
    if (marked_bytes_ > 0) {
        marks_.clear();
        marked_bytes_ = 0;
    }
    const auto mark_box = [&](const IndexedBox& box) { mark_area(lattice, box.rect); };
    terrain.solids.for_each(mark_box);
    terrain.one_ways.for_each(mark_box);
    for (const Journey& journey : journeys.list()) {
        mark_area(lattice, journey.bounds());
    }
    if (marks_magnets_) {
        std::fill(hints_.begin(), hints_.end(), MagnetHint{MagnetHint::none});
        magnets.for_each([&](const Magnet& magnet) { mark_range(lattice, magnet); });
    }
    wipe_at_ = marked_bytes_ + marked_bytes_ / 2 + marks_.byte_count() / 256 + 64;
}

void Watch::prepare(const Terrain& terrain, const Magnets& magnets, const Journeys& journeys) {
    const Lattice& lattice = terrain.lattice();
    const bool many_magnets = magnets.registry.size() > few_magnets;
    if (!marks_.is_allocated() &&
        (many_magnets || terrain.solids.size() + terrain.one_ways.size() > 0)) {
        marks_ = Strips(lattice.map_cells);
        queued_count_ = queued_.size() + 1;
    }
    if (many_magnets && hints_.empty()) {
        const Rect& cells = marks_.cells();
        blocks_in_row_ = cells.width() / 4 + 2;
        first_block_ = (cells.y0 >> 2) * blocks_in_row_ + (cells.x0 >> 2);
        hints_.resize(block_of(cells.x0 >> 2, (cells.y1 >> 2) + 1));
    }
    const bool anew = queued_count_ > queued_.size() || marked_bytes_ > wipe_at_ ||
                      many_magnets != marks_magnets_;
    marks_magnets_ = many_magnets;
    if (marks_.is_allocated() && anew) {
        mark_all(terrain, magnets, journeys);
    } else if (marks_.is_allocated()) {
        for (const Mark& mark : std::span(queued_.data(), queued_count_)) {
            if (mark.magnet == 0) {
                mark_area(lattice, mark.area);
            } else if (magnets.registry.contains(mark.magnet)) {
                mark_range(lattice, magnets.registry[mark.magnet]);
            }
        }
        for (const Journey& journey : journeys.list()) {
            mark_area(lattice, journey.bounds());
        }
    }
    queued_count_ = 0;
    has_marks_ = marked_bytes_ > 0;

    circled_count_ = 0;
    circled_bounds_ = {};
    if (!many_magnets) {
        magnets.for_each([&](const Magnet& magnet) {
            circled_bounds_ =
                circled_count_ == 0 ? magnet.bounds : circled_bounds_.joined(magnet.bounds);
            circled_[circled_count_++] = &magnet;
        });
    }
}

void Watch::finish() {
    change_count_ = 0;
}

Watch::Circles Watch::circles_for(const Lattice& lattice, Layers layers) const {
    Circles circles{};
    const double tile =
        std::min(lattice.x.tile() * lattice.x.unit(), lattice.y.tile() * lattice.y.unit());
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
