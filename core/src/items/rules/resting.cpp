#include "items/rules/resting.hpp"

#include "base/hints.hpp"
#include "collision/overlap.hpp"
#include "items/rules/creep.hpp"
#include "items/rules/hazards.hpp"
#include "items/rules/sticking.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace scree::detail {
namespace {

/// `rests`, for an item that is outside the terrain.
bool stays(const Creep& creep, const Rect& box) {
    constexpr int most_moves = 12;
    const Rect near = box.grown(3 * trial_length, 3 * trial_length);
    Rect at = box;
    for (int moves = 0; moves < most_moves; ++moves) {
        const Rect next = creep.move(at, trial_length);
        if (next == box || next == at || !near.contains(next)) {
            return next == box;
        }
        at = next;
    }
    return true;
}

/// The sectors cut each side of a square into eight, so that the diagonals are among their edges.
constexpr int sectors_a_side = 8;
constexpr Normal quarter_turned(Normal direction) {
    return {direction.y, -direction.x};
}

/// The sectors at both of whose edges `holds` is true. It must then be true between them.
template <std::predicate<Normal> Holds> Sectors sectors_where(Holds holds) {
    Sectors edges = 0;
    for (int step = 0; step < sectors_a_side; ++step) {
        const double x = 2.0 * step / sectors_a_side - 1;
        const double length = std::sqrt(x * x + 1);
        Normal edge{x / length, 1 / length};
        for (int side = 0; side < 4; ++side, edge = quarter_turned(edge)) {
            edges |= holds(edge) ? Sectors{1} << (side * sectors_a_side + step) : 0;
        }
    }
    return edges & std::rotr(edges, 1);
}

} // namespace

SCREE_NOINLINE bool rests(const CollisionWorld& world, const Kind& kind, const Rect& box) {
    const Creep creep(world, kind);
    const bool touches = (kind.sticks() || kind.is_powered()) && find_holder(creep.view(), box);
    return (touches || !kind.is_powered()) && !is_inside(creep.view(), box) &&
           ((touches && kind.sticks()) || stays(creep, box)) &&
           !first_hazard(world, kind.def.layers, box);
}

bool rests_in_balance(const CollisionWorld& world, const Kind& kind, const Rect& box) {
    return Creep(world, kind).move(box, trial_length) != box && rests(world, kind, box);
}

// A bisection: each time that it stops or is turned back, its moves get shorter.
SCREE_NOINLINE std::optional<Rect> find_rest(const CollisionWorld& world, const Kind& kind,
                                             Rect box, std::int64_t reach) {
    constexpr int most_moves = 48;
    const Creep creep(world, kind);
    const Rect area = box.grown(reach, reach);
    std::int64_t length = std::max<std::int64_t>(reach / 2 + 1, trial_length);
    Offset last{};
    for (int moves = 0; moves < most_moves && area.contains(box); ++moves) {
        const Offset made = box.offset_to(creep.move(box, length));
        const bool turns = made.x * last.x + made.y * last.y < 0;
        box = box.moved(made);
        last = made;
        if ((made.is_zero() || (turns && length == trial_length)) && rests(world, kind, box)) {
            return box;
        }
        length = made.is_zero() ? trial_length
                 : turns        ? std::max<std::int64_t>(length / 2, trial_length)
                                : length;
    }
    return std::nullopt;
}

std::int64_t rest_search_reach(const Lattice& lattice, double speed, double seconds) {
    const double distance = std::min(2 * speed * seconds, 2 * lattice.shorter_tile_side());
    return std::max(lattice.x.reach_of(distance), lattice.y.reach_of(distance)) + rest_reach;
}

Sectors sector_of(Normal direction) {
    int side = 0;
    // A diagonal counts as vertical, as it does for a support.
    for (;
         side % 2 == 0 ? direction.y < std::abs(direction.x) : direction.y <= std::abs(direction.x);
         ++side) {
        direction = {-direction.y, direction.x};
    }
    const auto step = static_cast<int>((direction.x / direction.y + 1) * sectors_a_side / 2);
    return Sectors{1} << (side * sectors_a_side + std::min(step, sectors_a_side - 1));
}

SCREE_NOINLINE Sectors resting_sectors(const CollisionWorld& world, const Kind& kind,
                                       const Rect& box) {
    constexpr double margin = 1e-3;
    Kind pulled = kind;
    Sectors sectors = 0;
    any_contact(CollisionView(world, kind.filter()), kind, box, [&](Normal normal, float friction) {
        sectors |= sectors_where([&](Normal down) {
            pulled.down = down;
            return normal.dot(down) < -margin && pulled.rests_on(normal, friction);
        });
        return false;
    });
    return sectors;
}

std::optional<Direction> level_side(const PlatformMove& platform, const Kind& kind,
                                    const Rect& box) {
    const Rect& rect = platform.start.rect;
    if (rect.is_empty() || !platform.is_on(kind.platforms())) {
        return std::nullopt;
    }
    if (!kind.sticks()) {
        const std::optional<Direction> down = down_of(kind.down.x, kind.down.y);
        return down && box.gap_to(rect, *down) == 0 ? riding_side(kind) : std::nullopt;
    }
    std::optional<Direction> level;
    for (const Direction side : directions) {
        if (box.gap_to(rect, side) == 0 && (!level || box.shared_width(rect, side) > 0)) {
            level = side;
        }
    }
    return level;
}

} // namespace scree::detail
