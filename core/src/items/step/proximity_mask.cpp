#include "items/step/proximity_mask.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <utility>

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
    if (change.subject == TerrainChange::Subject::platform) {
        if (!change.entered.is_empty()) {
            queue({change.entered, 0});
        }
    } else if (!change.entered.is_empty()) {
        // A material marks the cells around its own too.
        recheck_within(lattice, lattice.cells_of(change.entered).grown(1, 1));
    } else {
        stale_runs_.add(lattice, change.vacated);
    }
}

void ProximityMask::queue(const Mark& mark) {
    if (queued_.size() < queued_.capacity()) {
        queued_.push_back(mark);
    } else {
        missed_marks_ = true;
    }
}

void ProximityMask::recheck_within(const Lattice& lattice, const Rect& cells) {
    stale_runs_.add(lattice, lattice.area_of(cells));
    // A wide circle would flag more items than it saves lookups.
    if (change_count_ < few_changes && std::max(cells.width(), cells.height()) <= 32) {
        changes_[change_count_++] = cells;
    } else {
        change_count_ = few_changes + 1;
    }
}

bool ProximityMask::is_circled(const Lattice& lattice, const Magnet& magnet) const {
    constexpr double widest_marked_range = 128; // In tiles. Marking costs its square.
    return !has_many_magnets_ || magnet.range > widest_marked_range * lattice.shorter_tile_side();
}

void ProximityMask::mark(const Lattice& lattice, const Mark& mark, const Magnets& magnets,
                         bool is_news) {
    std::optional<Rect> changed;
    if (mark.magnet == 0) {
        changed = marks_.mark_area(lattice, mark.area);
    } else if (const Magnet* const magnet = magnets.find(mark.magnet)) {
        if (is_circled(lattice, *magnet)) {
            may_circle_ = true;
        } else {
            changed = marks_.mark_range(lattice, *magnet);
        }
    }
    if (changed && is_news) {
        recheck_within(lattice, *changed);
    }
}

void ProximityMask::mark_moves(const CollisionWorld& world, const Magnets& magnets, bool is_news) {
    for (const PlatformMove& move : world.platform_moves().list()) {
        if (!move.motion.is_zero()) {
            mark(world.lattice(), {move.bounds(), 0}, magnets, is_news);
        }
    }
}

void ProximityMask::mark_all(const CollisionWorld& world, const Magnets& magnets, bool is_news) {
    const Lattice& lattice = world.lattice();
    world.for_each_platform([&](const IndexedBox& box) {
        mark(lattice, {box.rect, 0}, magnets, is_news);
    });
    mark_moves(world, magnets, is_news);
    magnets.for_each([&](const Magnet& magnet) {
        mark(lattice, {{}, magnet.id}, magnets, is_news);
    });
}

void ProximityMask::choose_circled(const Lattice& lattice, const Magnets& magnets) {
    circled_count_ = 0;
    circled_bounds_ = {};
    circled_layers_ = 0;
    magnets.for_each([&](const Magnet& magnet) {
        if (is_circled(lattice, magnet)) {
            circled_bounds_ = circled_bounds_.or_joined(magnet.bounds);
            circled_layers_ |= magnet.def.attracts;
            circled_[circled_count_++ % few_magnets] = &magnet;
        }
    });
    may_circle_ = circled_count_ > 0;
}

void ProximityMask::update(const CollisionWorld& world, const Magnets& magnets) {
    const Lattice& lattice = world.lattice();
    // It stays set until the end, in case an allocation fails.
    const bool missed =
        std::exchange(missed_marks_, true) || has_many_magnets_ != (magnets.size() > few_magnets);
    has_many_magnets_ = magnets.size() > few_magnets;
    if (missed) {
        mark_all(world, magnets, true);
    } else {
        for (const Mark& queued : queued_) {
            mark(lattice, queued, magnets, true);
        }
        mark_moves(world, magnets, true);
    }
    if (marks_.is_mostly_stale()) {
        marks_.wipe();
        mark_all(world, magnets, false);
        marks_.note_fresh();
    }
    if (may_circle_) {
        choose_circled(lattice, magnets);
    }
    // With room for each thing to change once, an overflow means that marking all costs no more.
    queued_.clear();
    reserve_for(queued_, world.solids().size() + world.one_ways().size() + magnets.size());
    missed_marks_ = false;
}

ProximityMask::Circles ProximityMask::circles_for(const Lattice& lattice, Layers layers) const {
    Circles circles{};
    if (circled_count_ > few_magnets) {
        circles.list[0] = circle_around({0, 0}, to_double(forever));
        circles.count = (circled_layers_ & layers) != 0 ? 1 : 0;
    } else {
        for (const Magnet* magnet : std::span(circled_.data(), circled_count_)) {
            if ((magnet->def.attracts & layers) != 0) {
                const Point cell = lattice.cell_at(magnet->center);
                circles.list[circles.count++] =
                    circle_around(cell, magnet->range / lattice.shorter_tile_side());
            }
        }
    }
    circles.magnet_count = circles.count;
    for (const Rect& cells : std::span(changes_.data(), rechecks_all() ? 0 : change_count_)) {
        const Point middle{cells.x0 + cells.width() / 2, cells.y0 + cells.height() / 2};
        circles.list[circles.count++] =
            circle_around(middle, (cells.width() + cells.height()) / 2.0);
    }
    return circles;
}

ProximityMask::Nearby ProximityMask::nearby(const CollisionWorld& world, const Rect& area) const {
    Nearby found{false, {circled_bounds_.overlaps(area) ? MagnetHint::any : MagnetHint::none}};
    if (marks() == nullptr) {
        return found;
    }
    if (const Rect cells = world.lattice().cells_of(area); marks()->any_set(cells)) {
        found.magnets.add(marks_.magnets_in(cells));
        const Rect touched = area.grown(1, 1);
        found.platforms = world.solids().any(touched, every_box, 0) ||
                          world.one_ways().any(touched, every_box, 0) ||
                          world.platform_moves().next_near(area) != no_index;
    }
    return found;
}

MagnetHint ProximityMask::magnets_at(const Lattice& lattice, Point point) const {
    const Rect spot = Rect::at(point, {1, 1});
    if (circled_bounds_.overlaps(spot) || !lattice.map.contains(spot)) {
        return {};
    }
    return marks_.magnets_in(lattice.cells_of(spot));
}

} // namespace scree::detail
