#pragma once

#include "bodies/body_store.hpp"
#include "bodies/glide.hpp"

#include <scree/bodies.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace scree::detail {

/// Moves actors by their own will.
class ActorMover {
public:
    /// After this, no move among that many bodies allocates.
    void reserve(std::size_t bodies) { reserve_for(nearby_, bodies); }

    /// How far `try_glide` got.
    enum class Attempt { untried, done, failed, met_body };

    /// For valid options, with Method::sweep and sliding. `motion` need not be finite.
    /// Unless it is done, the actor is where it was.
    static Attempt try_glide(BodyStore& store, Body& actor, Vec2 motion, const MoveOptions& options,
                             MoveResult& result) {
        store.prefetch_after(actor);
        const Lattice& lattice = store.lattice();
        const double dx = wide(motion.x) * lattice.x.steps_per_unit();
        const double dy = wide(motion.y) * lattice.y.steps_per_unit();
        if (!(std::abs(dx) + std::abs(dy) < 0x1p18) || actor.crusher != 0) [[unlikely]] {
            return Attempt::failed;
        }
        const Point offset{static_cast<std::int32_t>(std::llrint(dx)),
                           static_cast<std::int32_t>(std::llrint(dy))};
        Rect box = actor.rect;
        if (store.may_meet_bodies(actor) && meets_body(store, actor, offset)) [[unlikely]] {
            return Attempt::met_body;
        }
        if (!glide(store.terrain(), box, offset, reach_of(box, offset), result) ||
            (options.floor_snap > 0 && !result.on_floor && offset.y >= 0)) [[unlikely]] {
            result.contacts = {};
            return Attempt::failed;
        }
        store.move_actor(actor, box);
        actor.carrier = 0;
        return Attempt::done;
    }

    /// Any valid move.
    void move(BodyStore& store, Body& actor, Vec2 motion, const MoveOptions& options,
              Attempt attempt, MoveResult& result);

private:
    /// A move's bounds, and one step more for what it may end up touching.
    static Rect reach_of(const Rect& box, Point motion) {
        return {box.x0 + std::min(motion.x, 0) - 1, box.y0 + std::min(motion.y, 0) - 1,
                box.x1 + std::max(motion.x, 0) + 1, box.y1 + std::max(motion.y, 0) + 1};
    }

    static bool meets_body(const BodyStore& store, const Body& actor, Point motion);

    /// Returns false, with the actor where it was, unless PlainMove can do the whole move.
    static bool move_plainly(BodyStore& store, Body& actor, Vec2 motion, const MoveOptions& options,
                             MoveResult& result);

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
