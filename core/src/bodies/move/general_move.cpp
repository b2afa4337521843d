#include "bodies/move/general_move.hpp"

#include "base/hints.hpp"
#include "bodies/move/contact_log.hpp"
#include "bodies/move/discrete_moves.hpp"
#include "bodies/move/slide.hpp"
#include "collision/overlap.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <new>

namespace scree::detail {
namespace {

SlideRules rules_for(const Lattice& lattice, const MoveOptions& options) {
    return {options.response == Response::stop,
            assist_reach(lattice.y, options.floor_snap),
            assist_reach(lattice.y, options.step_up),
            {assist_reach(lattice.x, options.corner_nudge),
             assist_reach(lattice.y, options.corner_nudge)}};
}

/// Where a move of one segment will look, unless it steps, nudges or meets a slope of over 45
/// degrees. Elsewhere, and for a longer move, the indexes are asked.
Rect likely_area(const CollisionWorld& world, const Rect& box, Offset motion,
                 const SlideRules& rules) {
    const Lattice& lattice = world.lattice();
    const std::int64_t down = std::abs(motion.y) + rules.floor_snap;
    if (std::abs(motion.x) > segment_tiles * lattice.x.tile() ||
        down > segment_tiles * lattice.y.tile()) {
        return box.grown(1, 1);
    }
    const auto climb =
        static_cast<std::int32_t>(world.tiles().has_shaped_tiles() ? std::abs(motion.x) : 0);
    const auto snap = static_cast<std::int32_t>(rules.floor_snap);
    const Rect path = box.joined(box.moved(motion));
    return {path.x0 - 1, path.y0 - climb - 1, path.x1 + 1, path.y1 + std::max(climb, snap) + 1};
}

/// Where a move that starts inside something may look: its way out, and then all of a short move.
Rect area_from_inside(const Lattice& lattice, const Rect& box, Offset motion,
                      const SlideRules& rules) {
    const std::int64_t reach_y = std::max({rules.floor_snap, rules.step_up, rules.corner_nudge.y});
    const Rect area = box.swept(motion).grown(rules.corner_nudge.x + 2, reach_y + 2);
    const bool is_short = area.width() - box.width() <= segment_tiles * lattice.x.tile() &&
                          area.height() - box.height() <= segment_tiles * lattice.y.tile();
    return (is_short ? area : box.grown(1, 1)).grown(box.width(), box.height());
}

/// Has the view remember the bodies in `area`, and its tiles if that is small. Returns false
/// instead if `box` is inside a body.
bool gather_nearby(CollisionView& view, const Rect& box, const Rect& area,
                   std::vector<Obstacle>& nearby) {
    nearby.clear();
    const bool outside =
        !view.may_see_bodies() || view.visit_bodies(area, [&](const Obstacle& body) {
            nearby.push_back(body);
            return !body.is_penetrated_by(box);
        });
    if (outside) {
        const bool has_tiles = view.world().append_tiles(area, nearby);
        view.remember(area, nearby, has_tiles);
    }
    return outside;
}

/// The same for bodies alone, but leaves out those that `box` is inside, and returns their bounds.
/// It is one pass, as thousands may share a spot.
SCREE_NOINLINE Rect gather_other_bodies(CollisionView& view, const Rect& box, const Rect& area,
                                        std::vector<Obstacle>& nearby) {
    Rect penetrated = {max_coordinate, max_coordinate, -max_coordinate, -max_coordinate};
    nearby.clear();
    view.visit_bodies(area, [&](const Obstacle& body) {
        if (body.is_penetrated_by(box)) {
            penetrated = penetrated.joined(body.rect);
        } else {
            nearby.push_back(body);
        }
        return true;
    });
    view.remember(area, nearby, false);
    return penetrated;
}

/// Leaves the tiles that `box` is inside, and the bounds of some `bodies`, by the shortest free way
/// of at most its own size. With no such way, it stays.
SCREE_NOINLINE Rect depenetrate(const CollisionView& view, const Rect& box, const Rect& bodies) {
    std::array<std::int64_t, directions.size()> distances{};
    const auto must_clear = [&](const Obstacle& obstacle) {
        if (obstacle.is_penetrated_by(box)) {
            for (std::size_t way = 0; way < directions.size(); ++way) {
                distances[way] =
                    std::max(distances[way], obstacle.exit_distance(box, directions[way]));
            }
        }
        return true;
    };
    if (!bodies.is_empty()) {
        must_clear(Obstacle::of_body(bodies, 0, ObstacleShape::box));
    }
    view.world().visit_tiles(box, must_clear);

    const Lattice& lattice = view.lattice();
    Offset best{};
    double shortest = std::numeric_limits<double>::infinity();
    for (std::size_t way = 0; way < directions.size(); ++way) {
        const bool vertical = is_vertical(directions[way]);
        const Offset out = towards(directions[way], distances[way]);
        const double length =
            static_cast<double>(distances[way]) * (vertical ? lattice.y : lattice.x).subpixel();
        if (length < shortest && distances[way] <= (vertical ? box.height() : box.width()) &&
            view.visit(box.swept(out), [&](const Obstacle& obstacle) {
                return !time_of_impact(obstacle, box, out).is_hit();
            })) {
            best = out;
            shortest = length;
        }
    }
    return box.moved(best);
}

} // namespace

SCREE_NOINLINE SCREE_FLATTEN Rect solve_general_move(const BodyStore& store, const Body& actor,
                                                     const RoundedMotion& motion,
                                                     const MoveOptions& options,
                                                     std::vector<Obstacle>& nearby,
                                                     MoveResult& result) {
    // A faster way may have begun to write it. With parentheses, its unused contacts would be
    // cleared too.
    new (&result) MoveResult;
    const Lattice& lattice = store.lattice();
    const SlideRules rules = rules_for(lattice, options);
    CollisionView view(store.world(), actor.filter());
    Rect box = actor.rect;

    const Rect area = likely_area(store.world(), box, motion.offset, rules);
    if (!gather_nearby(view, box, area, nearby) || is_inside(view, box)) [[unlikely]] {
        const Rect penetrated = gather_other_bodies(
            view, box, area_from_inside(lattice, box, motion.offset, rules), nearby);
        box = store.is_crushed(actor) ? box : depenetrate(view, box, penetrated);
        if (box != actor.rect) {
            gather_nearby(view, box, likely_area(store.world(), box, motion.offset, rules), nearby);
        }
    }
    if (options.drop_through) {
        view.drop_through(box.y1);
    }

    ContactLog log(store.world().tiles(), result);
    log.scale_fractions(motion.share);
    switch (options.method) {
    case Method::sweep:
        box = slide(view, box, motion.offset, rules, &log);
        break;
    case Method::push_out:
        box = move_and_push_out(view, box, motion.offset, log);
        break;
    case Method::cancel:
        box = move_or_cancel(view, box, motion.offset, log);
        break;
    }
    log.finish(touching(view, box), box);
    return box;
}

} // namespace scree::detail
