#pragma once

#include "bodies/body_store.hpp"
#include "bodies/plain_move.hpp"

#include <scree/bodies.hpp>

#include <vector>

namespace scree::detail {

/// Moves actors by their own will.
class ActorMover {
public:
    /// After this, no move among that many bodies allocates.
    void reserve(std::size_t bodies) { reserve_for(nearby_, bodies); }

    void move(BodyStore& store, Body& actor, Vec2 motion, const MoveOptions& options,
              MoveResult& result) {
        store.prefetch_after(actor);
        if (!move_plainly(store, actor, motion, options, result)) {
            move_in_full(store, actor, motion, options, result);
        }
        actor.carrier = 0;
        result.crushed = store.is_crushed(actor);
    }

private:
    /// Returns false, with the actor where it was, unless PlainMove can do the whole move.
    static bool move_plainly(BodyStore& store, Body& actor, Vec2 motion, const MoveOptions& options,
                             MoveResult& result) {
        const Lattice& lattice = store.lattice();
        const double dx = wide(motion.x) * lattice.x.steps_per_unit();
        const double dy = wide(motion.y) * lattice.y.steps_per_unit();
        if (options.method != Method::sweep || options.response != Response::slide ||
            std::abs(dx) + std::abs(dy) > 0x1p22) {
            return false;
        }
        const Offset offset{std::llrint(dx), std::llrint(dy)};
        Rect box = actor.rect;
        const Rect path = box.joined(box.moved(offset));
        const Rect area{path.x0 - 1, path.y0 - 1, path.x1 + 1, path.y1 + 1};
        if (store.is_any_body_near(actor, area) ||
            !PlainMove(store.terrain(), result).run(box, offset, area) ||
            (options.floor_snap + options.step_up + options.corner_nudge > 0 &&
             might_assist(options, offset, result))) {
            return false;
        }
        store.move_actor(actor, box);
        return true;
    }

    /// Whether snapping, stepping or nudging could have changed a plain move.
    static bool might_assist(const MoveOptions& options, Offset motion, const MoveResult& result);

    void move_in_full(BodyStore& store, Body& actor, Vec2 motion, const MoveOptions& options,
                      MoveResult& result);
    /// Remembers the bodies in `area`, unless `box` is inside one.
    bool gather(Surroundings& around, const Rect& box, const Rect& area);

    /// Leaves an overlap by the shortest free way, if there is one and it `may_leave`.
    Rect escape(Surroundings& around, const Rect& box, const Rect& area, bool may_leave);

    std::vector<Obstacle> nearby_;
};

} // namespace scree::detail
