#include "items/step/riding.hpp"

#include "collision/collision_view.hpp"
#include "items/resting.hpp"

namespace scree::detail {
namespace {

/// Whether what rides through `area` meets no other terrain, and no other platform's move.
bool is_way_clear(const CollisionWorld& world, std::uint64_t platform, const Rect& area) {
    const PlatformMoves& moves = world.platform_moves();
    const PlatformMove* const first = moves.next_near(area, 0);
    return (first == nullptr ||
            (first->start.body == platform && moves.next_near(area, platform) == nullptr)) &&
           CollisionView(world, {.ignore = platform}).visit(area, [&](const Obstacle& obstacle) {
               return obstacle.shape == ObstacleShape::one_way && obstacle.rect.y0 < area.y0;
           });
}

/// Makes the platform's group hold all the sleepers that lay on it, and no others.
void gather_riders(ItemStore& store, const PlatformMove& move, SlotList& found) {
    const std::uint64_t platform = move.start.body;
    const Rect deck = deck_of(move.start.rect);
    const Riders& riders = store.sleeping().riders();
    const auto note = [&](const Sleeper& sleeper) { found.add(sleeper.slot, sleeper.kind); };
    if (const Riders::Group* const old = riders.group_at(platform);
        old != nullptr && !riders.has_group(platform, deck)) {
        found.clear();
        riders.for_each_in(*old, everywhere, note);
        store.change_each(found.slots, [&](std::uint32_t slot) {
            const Point center = store.view(slot).center;
            store.put_to_sleep(slot, center, store.sleeping().bins().bin_of(center));
        });
    }

    found.clear();
    const auto note_if_riding = [&](const Sleeper& sleeper) {
        const Kind& kind = store.kinds()[sleeper.kind];
        if (rides_on(deck, kind, kind.box_at(sleeper.center))) {
            note(sleeper);
        }
    };
    store.sleeping().for_each_near(store.kinds().centers_near(deck.grown(0, 1)), note_if_riding,
                                   platform);
    store.change_each(found.slots, [&](std::uint32_t slot) { store.board(slot, platform, deck); });
}

void carry_riders(ItemStore& store, const CollisionWorld& world, const PlatformMove& move,
                  SlotList& blocked) {
    const std::uint64_t platform = move.start.body;
    const Riders& riders = store.sleeping().riders();
    const Riders::Group* const group = riders.group_at(platform);
    if (group != nullptr && !is_way_clear(world, platform, group->bounds.swept(move.motion))) {
        blocked.clear();
        riders.for_each_in(*group, everywhere, [&](const Sleeper& rider) {
            if (!is_way_clear(world, platform,
                              store.kinds()[rider.kind].box_at(rider.center).swept(move.motion))) {
                blocked.add(rider.slot, rider.kind);
            }
        });
        store.drop_all(blocked);
    }
    if (riders.group_at(platform) != nullptr) {
        store.carry_riders(platform, move.motion);
    }
}

} // namespace

void carry_sleepers(ItemStore& store, const CollisionWorld& world, SlotList& scratch) {
    // One that lies on two moving platforms is near both moves, so it wakes whichever group it is
    // in.
    for (const PlatformMove& move : world.platform_moves().list()) {
        gather_riders(store, move, scratch);
    }
    for (const PlatformMove& move : world.platform_moves().list()) {
        carry_riders(store, world, move, scratch);
    }
}

} // namespace scree::detail
