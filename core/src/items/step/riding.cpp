#include "items/step/riding.hpp"

#include "items/resting.hpp"
#include "items/step/carry.hpp"

#include <algorithm>
#include <concepts>

namespace scree::detail {
namespace {

/// All that one platform has done in the frame.
struct Ride {
    Obstacle start;
    Offset total{};
    Offset least{}; ///< Of the way from the start, at any time.
    Offset greatest{};
    bool has_moved = false;
    bool was_edited = false;

    Ride(const PlatformMoves& moves, std::uint32_t first) : start(moves.list()[first].start) {
        for (std::uint32_t index = first; index != no_index; index = moves.list()[index].later) {
            const Offset motion = moves.list()[index].motion;
            (motion.is_zero() ? was_edited : has_moved) = true;
            total = {total.x + motion.x, total.y + motion.y};
            least = {std::min(least.x, total.x), std::min(least.y, total.y)};
            greatest = {std::max(greatest.x, total.x), std::max(greatest.y, total.y)};
        }
    }

    /// Whether what rides from `area` meets no other terrain, none that has changed, and no
    /// material.
    [[nodiscard]] bool is_clear(const CollisionWorld& world, const Rect& area) const {
        const PlatformMoves& moves = world.platform_moves();
        const Rect way = area.swept(least).swept(greatest);
        const Rect on_map = way.clipped(world.lattice().map);
        return !was_edited && !world.tiles().has_effect_in(way, all_layers) &&
               (on_map.is_empty() ||
                world.tile_edits().visit(world.lattice().cells_of(on_map),
                                         [](const TileEdit&) { return false; })) &&
               moves.visit(way,
                           [&](std::uint32_t index) {
                               return moves.list()[index].start.body == start.body;
                           }) &&
               CollisionView(world, {.ignore = start.body})
                   .visit(way, [&](const Obstacle& obstacle) {
                       return obstacle.shape == ObstacleShape::one_way && obstacle.rect.y0 < way.y0;
                   });
    }
};

template <std::invocable<const Ride&> Visit>
void for_each_ride(const PlatformMoves& moves, Visit visit) {
    for (std::uint32_t index = 0; index < moves.size(); ++index) {
        if (const PlatformMove& move = moves.list()[index];
            move.earlier == no_index && !move.start.rect.is_empty()) {
            if (const Ride ride(moves, index); ride.has_moved) {
                visit(ride);
            }
        }
    }
}

void move_to_bins(ItemStore& store, std::uint32_t slot) {
    const Point center = store.view(slot).center;
    store.put_to_sleep(slot, center, store.sleeping().bins().bin_of(center));
}

/// Makes the platform's group hold all the sleepers that lay on it, and no others.
void gather_riders(ItemStore& store, const Obstacle& platform, SlotList& found) {
    const Riders& riders = store.sleeping().riders();
    const auto note = [&](const Sleeper& sleeper) { found.add(sleeper.slot, sleeper.kind); };
    if (const Riders::Group* const old = riders.group_at(platform.body);
        old != nullptr && !riders.has_group(platform.body, platform.rect)) {
        found.clear();
        riders.for_each_in(*old, everywhere, note);
        store.change_each(found.slots, [&](std::uint32_t slot) { move_to_bins(store, slot); });
    }

    found.clear();
    const auto note_if_riding = [&](const Sleeper& sleeper) {
        const Kind& kind = store.kinds()[sleeper.kind];
        if (rides_on(platform, kind, kind.box_at(sleeper.center))) {
            note(sleeper);
        }
    };
    store.sleeping().for_each_near(store.kinds().centers_near(platform.rect.grown(1, 1)),
                                   note_if_riding, platform.body);
    store.change_each(found.slots,
                      [&](std::uint32_t slot) { store.board(slot, platform.body, platform.rect); });
}

/// Takes those out of a group that may be stopped, or carried by something else.
void drop_hindered(ItemStore& store, const CollisionWorld& world, const Ride& ride,
                   const Riders::Group& group, SlotList& hindered) {
    hindered.clear();
    store.sleeping().riders().for_each_in(group, everywhere, [&](const Sleeper& rider) {
        const Kind& kind = store.kinds()[rider.kind];
        const Rect with_feet =
            kind.box_at(rider.center)
                .swept(towards(down_of(kind.down.x, kind.down.y).value_or(Direction::down), 1));
        if (!ride.is_clear(world, with_feet)) {
            hindered.add(rider.slot, rider.kind);
        }
    });
    store.reserve_drops(hindered.slots.size(), hindered.kinds);
    store.change_each(hindered.slots, [&](std::uint32_t slot) {
        const Rect box = store.kind_of(slot).box_at(store.view(slot).center);
        const Kind kind = kind_at_rest(world, store.kind_of(slot), box);
        const bool stays =
            carry_by_platforms(world, kind, box, 0) == box && may_sleep(world, kind, box);
        stays ? move_to_bins(store, slot) : store.drop(slot);
    });
}

void carry_riders(ItemStore& store, const CollisionWorld& world, const Ride& ride,
                  SlotList& scratch) {
    const std::uint64_t platform = ride.start.body;
    const Riders& riders = store.sleeping().riders();
    if (!riders.has_group(platform, ride.start.rect)) {
        return;
    }
    if (const Riders::Group& group = *riders.group_at(platform);
        !ride.is_clear(world, group.bounds.grown(1, 1))) {
        drop_hindered(store, world, ride, group, scratch);
    }
    if (riders.group_at(platform) != nullptr) {
        store.carry_riders(platform, ride.total);
    }
}

} // namespace

void carry_sleepers(ItemStore& store, const CollisionWorld& world, SlotList& scratch) {
    // One that lies on two moving platforms is near both moves, so it is hindered in either group.
    for_each_ride(world.platform_moves(),
                  [&](const Ride& ride) { gather_riders(store, ride.start, scratch); });
    for_each_ride(world.platform_moves(),
                  [&](const Ride& ride) { carry_riders(store, world, ride, scratch); });
}

} // namespace scree::detail
