// Groups are not saved, so what happens to a sleeper must not depend on which group it is in, or on
// who else is. `is_obstructed` decides for each, and a group only tells which of them to ask.

#include "items/step/carry_sleepers.hpp"

#include "base/predicate_ref.hpp"
#include "items/rules/creep.hpp"
#include "items/rules/resting.hpp"
#include "items/step/carry_awake.hpp"

#include <algorithm>
#include <concepts>

namespace scree::detail {
namespace {

/// Whether two platforms carry what lies on those sides as one body would. One that is narrower
/// than its way could pass right through a sleeper, and strike it.
bool are_one_lift(const PlatformMoves& moves, const PlatformPath& a, const PlatformPath& b,
                  unsigned sides) {
    const auto is_wide = [&](const Rect& rect) {
        constexpr unsigned vertical = side_bit(Direction::up) | side_bit(Direction::down);
        return ((sides & vertical) == 0 || a.greatest.x - a.least.x < rect.width()) &&
               ((sides & ~vertical) == 0 || a.greatest.y - a.least.y < rect.height());
    };
    return &a == &b || (are_level(a.start.rect, b.start.rect, sides) && is_wide(a.start.rect) &&
                        is_wide(b.start.rect) && moves.have_same_motions(a, b));
}

/// Calls `visit`, until it returns false, with the bounds of all that may keep what rides from
/// `area` from simply going along: other terrain, any that has changed, and materials.
SCREE_NOINLINE bool visit_obstructions(const CollisionWorld& world, const PlatformPath& path,
                                       const Rect& area, unsigned sides, PredicateRef<Rect> visit) {
    const Rect way = area.swept(path.least).swept(path.greatest);
    if (path.was_edited || world.tiles().has_effect_in(way, all_layers)) {
        return visit(everywhere);
    }
    const PlatformMoves& moves = world.platform_moves();
    const auto visit_edit = [&](const TileEdit& edit) {
        return visit(world.lattice().area_of(edit.cells));
    };
    const auto visit_path = [&](const PlatformPath& other) {
        return are_one_lift(moves, path, other, sides) || moves.next_near(other, way) == no_index ||
               visit(other.bounds);
    };
    const auto visit_obstacle = [&](const Obstacle& obstacle) {
        // A tile can part two media, or hide one from `has_effect_in`.
        if (obstacle.body == 0 && obstacle.shape != ObstacleShape::one_way &&
            world.tiles().materials().medium_layers() != 0) {
            return visit(everywhere);
        }
        const PlatformPath* const other =
            obstacle.body != 0 ? moves.path_of(obstacle.body) : nullptr;
        return (!obstacle.stops(Direction::up) && obstacle.stops(Direction::down) &&
                obstacle.rect.y0 < way.y0) ||
               (other != nullptr && are_one_lift(moves, path, *other, sides)) ||
               visit(obstacle.rect);
    };
    const Rect on_map = way.clipped(world.lattice().map);
    return (on_map.is_empty() ||
            world.tile_edits().visit(world.lattice().cells_of(on_map), visit_edit)) &&
           moves.visit(way, visit_path) &&
           CollisionView(world, {.ignore = path.start.body}).visit(way, visit_obstacle);
}

bool is_obstructed(const CollisionWorld& world, const PlatformPath& path, const Kind& kind,
                   const Rect& box) {
    const Direction side =
        level_side(world.platform_moves().list()[path.first], kind, box).value_or(Direction::down);
    auto stop = [](const Rect&) { return false; };
    return !visit_obstructions(
        world, path, kind.sticks() ? box.grown(1, slope_reach + 1) : box.swept(towards(side, 1)),
        side_bit(side), PredicateRef<Rect>::to(stop));
}

/// Each of them wakes, unless the moves leave it resting where it is. None stays in a group.
void wake_moved(ItemStore& store, const CollisionWorld& world, const SlotList& sleepers) {
    store.reserve_drops(sleepers.slots.size(), sleepers.kinds);
    store.change_each(sleepers.slots, [&](std::uint32_t slot) {
        const Rect box = store.kind_of(slot).box_at(store.view(slot).center);
        const Kind kind = Creep(world, store.kind_of(slot)).kind_at(box);
        const bool stays = carry_by_platforms(world, kind, box, {}, 0) == box &&
                           rests(world, store.kind_of(slot), box);
        stays ? store.move_to_bins(slot) : store.drop(slot);
    });
}

/// Calls `visit(sleeper, whether it lies on the platform)` for those that the platform's moves have
/// left to the step, but for the groups that are about to be carried.
template <std::invocable<const Sleeper&, bool> Visit>
void for_each_level_sleeper(const ItemStore& store, const PlatformMoves& moves,
                            const PlatformPath& path, Visit visit) {
    const auto stays = [&](const Riders::Group& group) {
        const PlatformPath* const own =
            group.platform == path.start.body ? &path : moves.path_of(group.platform);
        return own == nullptr || !own->has_moved || group.box.is_empty() ||
               group.box != own->start.rect;
    };
    store.sleeping().for_each_near(
        store.kinds().centers_near(path.bounds), stays, [&](const Sleeper& sleeper) {
            const Kind& kind = store.kinds()[sleeper.kind];
            const Rect box = kind.box_at(sleeper.center);
            if (const std::optional<Direction> side =
                    box.overlaps(path.bounds) ? level_side(moves.list()[path.first], kind, box)
                                              : std::nullopt) {
                visit(sleeper, lies_on(path.start, box, *side));
            }
        });
}

/// Puts the sleepers that lay on a platform in its group, unless another will carry them. Returns
/// whether any lay beside it.
bool gather_group(ItemStore& store, const PlatformMoves& moves, const PlatformPath& path,
                  SlotList& found) {
    const Riders& riders = store.sleeping().riders();
    const Obstacle& platform = path.start;
    if (const Riders::Group* const old = riders.group_at(platform.body);
        old != nullptr && !riders.has_group(platform.body, platform.rect)) {
        found.clear();
        riders.for_each_in(*old, everywhere,
                           [&](const Sleeper& sleeper) { found.add(sleeper.slot, sleeper.kind); });
        store.change_each(found.slots, [&](std::uint32_t slot) { store.move_to_bins(slot); });
    }
    bool any_beside = false;
    found.clear();
    for_each_level_sleeper(store, moves, path, [&](const Sleeper& sleeper, bool lies_on_it) {
        if (lies_on_it) {
            found.add(sleeper.slot, sleeper.kind);
        }
        any_beside = any_beside || !lies_on_it;
    });
    store.change_each(found.slots, [&](std::uint32_t slot) {
        const Kind& kind = store.kind_of(slot);
        store.board(slot, platform.body, platform.rect,
                    level_side(moves.list()[path.first], kind, kind.box_at(store.view(slot).center))
                        .value_or(Direction::down));
    });
    return any_beside;
}

void carry_group(ItemStore& store, const CollisionWorld& world, const PlatformPath& path,
                 SlotList& found) {
    const Riders& riders = store.sleeping().riders();
    if (!riders.has_group(path.start.body, path.start.rect)) {
        return;
    }
    const Riders::Group& group = *riders.group_at(path.start.body);
    auto wake_near = [&](const Rect& obstruction) {
        const Rect near =
            obstruction.swept(-path.least).swept(-path.greatest).grown(1, slope_reach + 1);
        found.clear();
        riders.for_each_in(group, store.kinds().centers_near(near), [&](const Sleeper& sleeper) {
            if (const Kind& kind = store.kinds()[sleeper.kind];
                is_obstructed(world, path, kind, kind.box_at(sleeper.center))) {
                found.add(sleeper.slot, sleeper.kind);
            }
        });
        wake_moved(store, world, found);
        return obstruction != everywhere;
    };
    visit_obstructions(world, path, group.bounds.grown(1, slope_reach + 1), group.sides,
                       PredicateRef<Rect>::to(wake_near));
    if (riders.group_at(path.start.body) != nullptr) {
        store.carry_riders(path.start.body, path.total);
    }
}

} // namespace

void carry_sleepers(ItemStore& store, const CollisionWorld& world, SlotList& scratch) {
    const PlatformMoves& moves = world.platform_moves();
    const auto for_each_path = [&](const auto& visit) {
        for (const PlatformPath& path : moves.paths()) {
            if (path.has_moved && !path.start.rect.is_empty()) {
                visit(path);
            }
        }
    };
    bool any_beside = false;
    for_each_path([&](const PlatformPath& path) {
        any_beside = gather_group(store, moves, path, scratch) || any_beside;
    });
    // Those that no platform has taken may have been struck by one.
    if (any_beside) {
        for_each_path([&](const PlatformPath& path) {
            scratch.clear();
            for_each_level_sleeper(store, moves, path, [&](const Sleeper& sleeper, bool) {
                scratch.add(sleeper.slot, sleeper.kind);
            });
            wake_moved(store, world, scratch);
        });
    }
    for_each_path([&](const PlatformPath& path) { carry_group(store, world, path, scratch); });
}

} // namespace scree::detail
