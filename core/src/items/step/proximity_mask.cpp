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

void ProximityMask::queue(const Mark& mark) {
    if (queued_.size() < queued_.capacity()) {
        queued_.push_back(mark);
    } else {
        missed_marks_ = true;
    }
}

bool ProximityMask::is_circled(const Lattice& lattice, const Magnet& magnet) const {
    constexpr double widest_marked_range = 128; // In tiles. Marking costs its square.
    return !has_many_magnets_ || magnet.range > widest_marked_range * lattice.shorter_tile_side();
}

void ProximityMask::mark(const Lattice& lattice, const Mark& mark, const Magnets& magnets) {
    if (mark.magnet == 0) {
        marks_.mark_area(lattice, mark.area);
    } else if (const Magnet* const magnet = magnets.find(mark.magnet)) {
        if (is_circled(lattice, *magnet)) {
            may_circle_ = true;
        } else {
            marks_.mark_range(lattice, *magnet);
        }
    }
}

void ProximityMask::mark_all(const CollisionWorld& world, const Magnets& magnets) {
    const Lattice& lattice = world.lattice();
    world.for_each_platform([&](const IndexedBox& box) { marks_.mark_area(lattice, box.rect); });
    for (const PlatformMove& move : world.platform_moves().list()) {
        if (!move.motion.is_zero()) {
            marks_.mark_area(lattice, move.bounds());
        }
    }
    magnets.for_each([&](const Magnet& magnet) { mark(lattice, {{}, magnet.id}, magnets); });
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
        mark_all(world, magnets);
    } else {
        for (const Mark& queued : queued_) {
            mark(lattice, queued, magnets);
        }
    }
    if (marks_.is_mostly_stale()) {
        marks_.wipe();
        mark_all(world, magnets);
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

bool ProximityMask::is_clear(const Lattice& lattice, const Magnets& magnets, const Rect& box,
                             Point to) const {
    const Rect path = box.joined(box.moved_far(offset_between(box.corner(), to)));
    if (!lattice.map.contains(path)) {
        return false;
    }
    const Rect cells = lattice.cells_of(path);
    const std::int32_t longer = std::max(cells.width(), cells.height());
    return longer <= 32 &&
           (!marks()->any_set(cells) || (longer <= 4 && !is_near(lattice, magnets, path)));
}

ProximityMask::Circles ProximityMask::circles_for(const Lattice& lattice, const Kind& kind) const {
    Circles circles{};
    if (circled_count_ > few_magnets) {
        circles.list[0] = circle_around({0, 0}, to_double(forever));
        circles.count = (circled_layers_ & kind.def.layers) != 0 ? 1 : 0;
    } else {
        for (const Magnet* magnet : std::span(circled_.data(), circled_count_)) {
            if (kind.is_attracted_by(magnet->def.attracts)) {
                const Point cell = lattice.cell_at(magnet->center);
                circles.list[circles.count++] =
                    circle_around(cell, magnet->range / lattice.shorter_tile_side());
            }
        }
    }
    return circles;
}

} // namespace scree::detail
