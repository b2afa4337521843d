#include "items/step/carry_awake.hpp"

#include "collision/overlap.hpp"
#include "collision/support.hpp"
#include "collision/sweep.hpp"
#include "items/rules/hazards.hpp"
#include "items/rules/sticking.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace scree::detail {

// Each move is replayed among the platforms as they then stood.
SCREE_NOINLINE Rect carry_by_platforms(const CollisionWorld& world, const Kind& kind, Rect box,
                                       Vec2 velocity, std::uint32_t first,
                                       std::optional<Strike>* strike) {
    if (const std::optional<Rect> end = kind.sticks() && velocity == Vec2{}
                                            ? carry_stuck(world, kind, box, first)
                                            : std::nullopt) {
        return *end;
    }
    const PlatformMoves& moves = world.platform_moves();
    Carrier carrier;
    std::optional<Obstacle> support; // The carrier, as it stands.
    std::optional<Direction> down;
    const auto next_from = [&](std::uint32_t index) {
        const PlatformPath* const path = carrier.is_body() ? moves.path_of(carrier.id) : nullptr;
        return std::min(moves.next_near(box, index),
                        path != nullptr ? moves.next_in(*path, index) : no_index);
    };
    for (std::uint32_t index = next_from(first); index != no_index; index = next_from(index + 1)) {
        const PlatformMove& move = moves.list()[index];
        const double scale = to_double(kind.def.gravity_scale) * kind.buoyancy;
        const std::optional<Direction> old_down = std::exchange(
            down, down_of(to_double(move.gravity.x) * scale, to_double(move.gravity.y) * scale));
        if (down != old_down || (move.motion.is_zero() && move.start.body == carrier.id)) {
            carrier = {};
        }
        if (move.motion.is_zero() || !move.is_on(kind.platforms())) {
            continue;
        }
        CollisionFilter filter = kind.filter();
        filter.before_move = index;
        const CollisionView whole(world, filter);
        filter.ignore = move.start.body;
        const CollisionView view(world, filter);
        // Most items have nothing but the platform near, and this one search spares them four.
        const bool is_alone =
            view.visit(box.swept(move.motion).grown(1, 1), [](const Obstacle&) { return false; });
        // A MoveNumber is an index plus one, and `no_index` wraps around to none.
        if (down && carrier.is_stale(move.earlier + 1, move.motion, *down)) {
            support = !is_alone                         ? find_support(whole, box, *down)
                      : lies_on(move.start, box, *down) ? std::optional(move.start)
                                                        : std::nullopt;
            carrier = Carrier::of(support, index);
        }
        const bool has_one_floor =
            is_alone && (!carrier.is_body() || (down && carrier.id == move.start.body &&
                                                lies_on(move.start, box, *down)));
        const std::optional<PlatformPush> ride =
            down && support && carrier.is_body() && !has_one_floor
                ? push_rider(view, move.start, move.motion, box, *down, *support,
                             [&](std::uint64_t other) {
                                 return -along(moves.motion_in_round(other, index), *down);
                             })
                : std::nullopt;
        const PlatformPush push =
            ride ? *ride : push_by(move.start, move.motion, box, down, carrier);
        if (support && support->body == move.start.body) {
            support->rect = move.start.rect.moved(move.motion);
        }
        if (strike != nullptr && !*strike && !push.pushed.is_zero() &&
            !touched_face(move.start, box)) {
            const Direction way =
                push.pushed.x != 0 ? horizontal(push.pushed) : vertical(push.pushed);
            *strike = Strike{move.start, face_met_going(opposite(way)), box};
        }
        // In this order it goes round the outside of the platform's corner.
        for (const Offset part : {push.pushed, push.lifted, push.carried, push.followed}) {
            box =
                has_one_floor || part.is_zero() ? box.moved(part) : move_until_hit(view, box, part);
        }
    }
    return box;
}

Outcome carry_to(const Substep& substep, const Kind& kind, FlyingItem& item, Shot* shot,
                 const Rect& end) {
    const Offset way = item.box.offset_to(end);
    const std::optional<double> hazard =
        first_hazard(*substep.world, kind.def.layers, item.box, way);
    if (shot != nullptr && !way.is_zero() &&
        shot->ride({item.box, {way, 1}, item.velocity, item.velocity}, hazard.value_or(1))) {
        item.box = Rect::at(shot->end(), kind.size);
        return Outcome::hit;
    }
    item.box = hazard ? item.box.moved(motion_until(way, *hazard)) : end;
    return hazard ? Outcome::destroyed : Outcome::flies;
}

Outcome ride_platforms(const Substep& substep, const Kind& kind, FlyingItem& item, Shot* shot) {
    if (const PlatformMoves& moves = substep.world->platform_moves();
        moves.size() == 0 || moves.next_near(item.box) == no_index) {
        return Outcome::flies;
    }
    std::optional<Strike> strike;
    const Rect end = carry_by_platforms(*substep.world, kind, item.box, item.velocity,
                                        substep.arrivals->first_move_for(slot_of(*item.id)),
                                        kind.def.on_terrain != Impact::ignore ? &strike : nullptr);
    if (strike) {
        if (const Outcome outcome = carry_to(substep, kind, item, shot, strike->box);
            outcome != Outcome::flies) {
            return outcome;
        }
        if (shot->strike(strike->platform, strike->face, strike->box, item.velocity)) {
            if (!kind.sticks()) {
                return Outcome::hit;
            }
            item.velocity = {}; // The platform pushes it on, stuck to its face.
        }
    }
    return carry_to(substep, kind, item, shot, end);
}

Fate carry_and_pull(const Substep& substep, const KindJob& job, FlyingItem& item) {
    const Outcome outcome = ride_platforms(substep, job.kind, item, nullptr);
    const Magnet* const magnet = outcome == Outcome::flies && job.flight.marks.materials == nullptr
                                     ? puller_of(substep, job.kind, item)
                                     : nullptr;
    return {magnet != nullptr ? Outcome::chases : outcome, magnet};
}

} // namespace scree::detail
