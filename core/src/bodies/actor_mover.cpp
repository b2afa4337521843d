#include "bodies/actor_mover.hpp"

#include "bodies/cheap_moves.hpp"
#include "bodies/contact_log.hpp"
#include "bodies/plain_move.hpp"
#include "bodies/slide.hpp"
#include "hints.hpp"
#include "sweep/overlap.hpp"

#include <algorithm>
#include <array>
#include <memory>

namespace scree::detail {
namespace {

SlideRules rules_for(const Lattice& lattice, const MoveOptions& options) {
    const auto steps = [](const Axis& axis, float distance) {
        // Rounded up, as both edges that the distance separates were rounded.
        return is_positive_size(distance) ? axis.reach_of(wide(distance)) : 0;
    };
    return {options.response == Response::stop,
            steps(lattice.y, options.floor_snap),
            steps(lattice.y, options.step_up),
            {steps(lattice.x, options.corner_nudge), steps(lattice.y, options.corner_nudge)}};
}

/// Where a short move will look. A long one asks the indexes along its path instead.
Rect likely_area(const Lattice& lattice, const Rect& box, Offset motion, const SlideRules& rules) {
    const std::int64_t reach_y = std::max({rules.floor_snap, rules.step_up, rules.corner_nudge.y});
    const Rect area = box.swept(motion).grown(rules.corner_nudge.x + 2, reach_y + 2);
    const bool is_short = area.width() - box.width() <= 6 * lattice.x.tile() &&
                          area.height() - box.height() <= 6 * lattice.y.tile();
    return is_short ? area : box.grown(1, 1);
}

} // namespace

bool ActorMover::gather(Surroundings& around, const Rect& box, const Rect& area) {
    nearby_.clear();
    const bool outside =
        !around.may_see_bodies() || around.visit_bodies(area, [&](const Obstacle& body) {
            nearby_.push_back(body);
            return !body.holds(box);
        });
    if (outside) {
        around.remember_bodies(area, nearby_);
    }
    return outside;
}

Rect ActorMover::escape(Surroundings& around, const Rect& box, const Rect& area, bool may_leave) {
    // One pass over the bodies, as thousands may share a spot. Those it is in are then ignored.
    const Rect wider = area.grown(box.width(), box.height());
    Rect holders = {farthest, farthest, -farthest, -farthest};
    nearby_.clear();
    around.visit_bodies(wider, [&](const Obstacle& body) {
        if (body.holds(box)) {
            holders = holders.joined(body.rect);
        } else {
            nearby_.push_back(body);
        }
        return true;
    });
    around.remember_bodies(wider, nearby_);
    if (!may_leave) {
        return box;
    }

    std::array<std::int64_t, directions.size()> distances{};
    const auto must_clear = [&](const Obstacle& obstacle) {
        if (obstacle.holds(box)) {
            for (std::size_t way = 0; way < directions.size(); ++way) {
                distances[way] =
                    std::max(distances[way], obstacle.exit_distance(box, directions[way]));
            }
        }
        return true;
    };
    if (!holders.is_empty()) {
        must_clear(Obstacle::of_body(holders, 0, Form::box));
    }
    around.terrain().visit_tiles(box, must_clear);

    const Lattice& lattice = around.lattice();
    Offset best{};
    double shortest = std::numeric_limits<double>::infinity();
    for (std::size_t way = 0; way < directions.size(); ++way) {
        const bool vertical = is_vertical(directions[way]);
        const Offset out = towards(directions[way], distances[way]);
        const double length =
            static_cast<double>(distances[way]) * (vertical ? lattice.y : lattice.x).unit();
        if (length < shortest && distances[way] <= (vertical ? box.height() : box.width()) &&
            around.visit(box.swept(out), [&](const Obstacle& obstacle) {
                return !passage_through(obstacle, box, out).is_hit();
            })) {
            best = out;
            shortest = length;
        }
    }
    return box.moved(best);
}

SCREE_NOINLINE bool ActorMover::might_assist(const MoveOptions& options, Offset motion,
                                             const MoveResult& result) {
    const auto is_floor = [](const Contact& contact) { return contact.normal.y < 0; };
    return (options.floor_snap > 0 && motion.y >= 0 && !result.on_floor) ||
           !std::all_of(result.contacts.begin(), result.contacts.end(), is_floor);
}

SCREE_NOINLINE SCREE_FLATTEN bool ActorMover::meets_body(const BodyStore& store, const Body& actor,
                                                         Point motion) {
    const Rect area = reach_of(actor.rect, motion);
    store.prefetch_neighbours_after(actor);
    return store.actors().any(area, actor.collides_with, actor.id) ||
           store.terrain().solids.any(area, actor.collides_with, actor.id) ||
           store.terrain().one_ways.any(area, actor.collides_with, actor.id);
}

SCREE_NOINLINE SCREE_FLATTEN bool ActorMover::move_plainly(BodyStore& store, Body& actor,
                                                           Vec2 motion, const MoveOptions& options,
                                                           MoveResult& result) {
    const Offset offset = store.lattice().to_motion(motion).offset;
    if (options.method != Method::sweep || options.response != Response::slide ||
        std::max(std::abs(offset.x), std::abs(offset.y)) >= PlainSearch::longest) {
        return false;
    }
    Rect box = actor.rect;
    const Point steps{static_cast<std::int32_t>(offset.x), static_cast<std::int32_t>(offset.y)};
    if ((store.may_meet_bodies(actor) && meets_body(store, actor, steps)) ||
        !PlainMove(store.terrain(), store.kernels(), result).run(box, offset) ||
        (options.floor_snap + options.step_up + options.corner_nudge > 0 &&
         might_assist(options, offset, result))) {
        return false;
    }
    store.move_actor(actor, box);
    return true;
}

void ActorMover::move(BodyStore& store, Body& actor, Vec2 motion, const MoveOptions& options,
                      Attempt attempt, MoveResult& result) {
    if (attempt == Attempt::met_body || !move_plainly(store, actor, motion, options, result)) {
        move_in_full(store, actor, motion, options, result);
    }
    actor.carrier = 0;
    result.crushed = store.is_crushed(actor);
}

SCREE_NOINLINE void ActorMover::move_in_full(BodyStore& store, Body& actor, Vec2 motion,
                                             const MoveOptions& options, MoveResult& result) {
    std::construct_at(&result); // Unlike an assignment, this copies no unused contacts.
    const Lattice& lattice = store.lattice();
    const RoundedMotion rounded = lattice.to_motion(motion);
    const SlideRules rules = rules_for(lattice, options);
    Surroundings around = store.surroundings(store.sight_of(actor));
    Rect box = actor.rect;

    const Rect area = likely_area(lattice, box, rounded.offset, rules);
    if (!gather(around, box, area) || is_inside(around, box)) [[unlikely]] {
        box = escape(around, box, area, !store.is_crushed(actor));
        if (box != actor.rect) {
            gather(around, box, likely_area(lattice, box, rounded.offset, rules));
        }
    }
    if (options.drop_through) {
        around.drop_through(box.y1);
    }

    ContactLog log(store.terrain(), result);
    log.scale_fractions(rounded.share);
    switch (options.method) {
    case Method::sweep:
        box = slide(around, box, rounded.offset, rules, &log);
        break;
    case Method::push_out:
        box = move_and_push_out(around, box, rounded.offset, log);
        break;
    case Method::cancel:
        box = move_or_cancel(around, box, rounded.offset, log);
        break;
    }
    log.finish(touching(around, box), box);
    store.move_actor(actor, box);
}

} // namespace scree::detail
