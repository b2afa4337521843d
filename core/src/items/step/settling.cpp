#include "items/step/settling.hpp"

#include "base/hints.hpp"
#include "items/rules/creep.hpp"
#include "items/rules/media.hpp"
#include "items/rules/resting.hpp"
#include "items/rules/steering.hpp"
#include "items/rules/surfaces.hpp"

#include <algorithm>
#include <cmath>

namespace scree::detail {
namespace {

bool is_near(const Rect& start, const Rect& end) {
    return start.grown(support_reach, support_reach).contains(end);
}

bool is_on_belt(const Substep& substep, const KindJob& job, const Rect& box) {
    return job.flight.marks.belt_reach > 0 &&
           Belt::under(CollisionView(*substep.world, job.kind.filter()), job.kind, box);
}

bool has_changed_medium(const Substep& substep, const KindJob& job, const FlyingItem& item) {
    return job.has_media && Media(substep.world->tiles(), *job.own_kind)
                                    .immersion_at(job.kind.center_of(item.box.corner()),
                                                  item.velocity) != job.immersion;
}

/// Whether it has no speed, whatever its velocity says.
bool is_jammed(const Substep& substep, const KindJob& job, const FlyingItem& start,
               std::int32_t result, const FlyingItem& item) {
    const double subpixel = substep.world->lattice().x.subpixel();
    const double squared_way =
        to_double(start.velocity.dot(item.velocity)) * substep.seconds * substep.seconds;
    return item.box == start.box &&
           ((result & has_rattled) != 0 ||
            (squared_way > subpixel * subpixel && !is_on_belt(substep, job, item.box)));
}

/// Puts an item that is slow enough where it rests, if there is such a place, and returns whether.
SCREE_NOINLINE bool come_to_rest(const Substep& substep, const KindJob& job,
                                 const FlyingItem& start, std::int32_t result, FlyingItem& item) {
    const CollisionWorld& world = *substep.world;
    if (start.velocity == Vec2{} &&
        ((result & (was_at_rest | may_rest)) != 0 || is_on_belt(substep, job, start.box)) &&
        rests(world, *job.own_kind, start.box)) {
        item = start;
        return true;
    }
    if ((result & may_rest) == 0) {
        return false;
    }

    // On a belt that runs, it loses its speed and no more. As in the brief sweep, a medium that it
    // has only now entered does not yet lift it off.
    const Creep creep(world, *job.own_kind);
    const bool stops = creep.is_held(job.kind, item.box);
    item.velocity = stops ? Vec2{} : item.velocity;
    if (stops && rests(world, *job.own_kind, item.box)) {
        return !(has_changed_medium(substep, job, item) && is_on_belt(substep, job, item.box));
    }
    const double speed = to_double(std::max(start.velocity.length(), item.velocity.length()));
    if (const std::optional<Rect> place =
            stops ? std::nullopt
                  : find_rest(world, *job.own_kind, item.box,
                              rest_search_reach(world.lattice(), speed, substep.seconds))) {
        item = {item.id, *place, {}};
        return true;
    }

    // The sweep can leave an item stuck where it does not rest, as on a corner. It then creeps on.
    const bool should_have_moved =
        start.velocity == Vec2{} || job.kind.gravity * substep.seconds * substep.seconds >
                                        trial_length * world.lattice().x.subpixel();
    if (should_have_moved &&
        (item.box == start.box || (item.velocity == Vec2{} && is_near(start.box, item.box))) &&
        !is_on_belt(substep, job, item.box)) {
        item.box = creep.move(item.box, trial_length, substep.seconds);
    }
    return false;
}

/// Whether it is past one side of all that there is, and neither flying nor falling back.
bool is_lost(const Rect& area, const Kind& kind, const FlyingItem& item) {
    const Rect& box = item.box;
    const auto leaves = [](bool before, bool after, float speed, double pull) {
        return (before && speed <= 0 && pull <= 0) || (after && speed >= 0 && pull >= 0);
    };
    return leaves(box.x1 <= area.x0, box.x0 >= area.x1, item.velocity.x, kind.down.x) ||
           leaves(box.y1 <= area.y0, box.y0 >= area.y1, item.velocity.y, kind.down.y);
}

} // namespace

Outcome settle(const Substep& substep, const KindJob& job, const FlyingItem& start,
               std::int32_t result, FlyingItem& item) {
    const Kind& kind = job.kind;
    if (is_jammed(substep, job, start, result, item)) {
        item.velocity = {};
        result |= may_rest;
    }
    if (job.rises) {
        const Media media(substep.world->tiles(), *job.own_kind);
        media.catch_at_surface(CollisionView(*substep.world, kind.filter()),
                               kind.center_of(start.box.corner()), substep.seconds, item.box,
                               item.velocity);
    }
    const Rect end = item.box;
    Outcome outcome = substep.seconds > 0 && come_to_rest(substep, job, start, result, item)
                          ? Outcome::sleeps
                          : Outcome::flies;

    // Whether it is lost is for the next substep to say, if other forces hold there.
    const bool is_watched = (result & was_watched) != 0;
    const Point room =
        is_watched ? turning_room(kind, item.velocity, substep.world->lattice()) : Point{};
    if (is_watched && is_lost(substep.terrain_bounds.grown(room.x, room.y), kind, item) &&
        !has_changed_medium(substep, job, item)) {
        outcome = Outcome::left_map;
    }
    // One that has come into a magnet's range stays, to be taken at the next substep.
    return outcome != Outcome::flies && (is_watched || item.box != end) &&
                   puller_of(substep, kind, item) != nullptr
               ? Outcome::flies
               : outcome;
}

} // namespace scree::detail
