#include "bodies/crossings.hpp"

#include "base/reserve.hpp"
#include "base/scope_exit.hpp"
#include "collision/time_of_impact.hpp"

#include <algorithm>

namespace scree::detail {
namespace {

bool passes_over(const Rect& box, Offset motion, const Rect& other) {
    return box.overlaps(other) ||
           time_of_impact(Obstacle::of_body(other, 0, ObstacleShape::box), box, motion).is_hit();
}

void sort_pairs(std::vector<SensedPair>& pairs) {
    std::sort(pairs.begin(), pairs.end());
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
}

/// Zero for a stale id.
Offset motion_since(const Starts& starts, std::uint64_t id, std::span<const Body> bodies) {
    const Point* const start = starts.find(id);
    return start != nullptr && bodies[slot_of(id)].id == id
               ? offset_between(*start, bodies[slot_of(id)].rect.corner())
               : Offset{};
}

} // namespace

void Crossings::reserve(std::size_t actors) {
    const std::size_t room = sensors_.size() == 0 ? 0 : sensors_.size() + 4 * actors;
    if (pairs_.size() + room > pairs_.capacity()) {
        sort_pairs(pairs_);
        reserve_for(pairs_, 2 * (pairs_.size() + room));
    }
}

SCREE_NOINLINE void Crossings::note_actor(const Body& actor, const Rect& from, Offset motion) {
    sensors_.visit(from.swept(motion), actor.layers, [&](const IndexedBox& sensor) {
        // The earlier pieces of this move are at the end of the list.
        const auto last = std::find_if(pairs_.rbegin(), pairs_.rend(), [&](const SensedPair& pair) {
            return pair.actor != actor.id || pair.sensor == sensor.id;
        });
        if ((last == pairs_.rend() || last->actor != actor.id) &&
            !sensor.rect.contains(from.swept(motion)) && passes_over(from, motion, sensor.rect)) {
            pairs_.push_back({actor.id, sensor.id});
        }
        return true;
    });
}

// For each actor and agent in the area that the sensor sees. If memory runs out, no note is kept.
template <std::invocable<std::uint64_t, const Rect&> Note>
void Crossings::note_each(const Body& sensor, const Rect& area, const CollisionWorld& world,
                          Note note) {
    reserve(world.actors().size());
    stabs_.make_room();
    bool is_done = false;
    const ScopeExit undo([&, pairs = pairs_.size(), stabs = stabs_.size()] {
        if (!is_done) {
            rewind(pairs);
            stabs_.rewind(stabs);
        }
    });
    world.actors().visit(area, sensor.collides_with, [&](const IndexedBox& actor) {
        note(actor.id, actor.rect);
        return true;
    });
    const BoxGrid& agents = world.agents().grid();
    world.agents().visit(area, sensor.collides_with, [&](std::uint32_t index) {
        note(agents.id_of(index), agents.rect_of(index));
        return true;
    });
    is_done = true;
}

void Crossings::note_sensor(const Body& sensor, Offset motion, const CollisionWorld& world) {
    const Point start = starts_.start_of(sensor.id, sensor.rect.corner());
    note_each(sensor, sensor.rect.swept(motion), world, [&](std::uint64_t id, const Rect& actor) {
        if (passes_over(sensor.rect, motion, actor)) {
            pairs_.push_back({id, sensor.id});
            stabs_.note({id, sensor.id}, actor, start, sensor.rect, sensor.rect.moved(motion));
        }
    });
}

void Crossings::note_teleport(const Body& sensor, const Rect& to, const CollisionWorld& world) {
    const Point start = starts_.note(sensor.id, sensor.rect.corner());
    if (const Point* const moved_from = world.paths().starts().find(sensor.id)) {
        const Rect path = sensor.rect.swept(offset_between(sensor.rect.corner(), *moved_from));
        note_each(sensor, path, world, [&](std::uint64_t id, const Rect& actor) {
            stabs_.note({id, sensor.id}, actor, start, sensor.rect, to);
        });
    }
}

void Crossings::note_agents(const AgentStore& agents, AgentStore::Column from,
                            std::int32_t furthest, bool is_last) {
    const BoxGrid& grid = agents.grid();
    const auto meet = [&](std::uint32_t index, const IndexedBox& sensor) {
        const Rect end = grid.rect_of(index);
        if ((is_last && end.overlaps(sensor.rect)) ||
            (grid.shape_of(index).layers & sensor.layers) == 0) {
            return;
        }
        const Rect start = Rect::at(agents.point(from, index), {end.width(), end.height()});
        if (!(start.overlaps(sensor.rect) && end.overlaps(sensor.rect)) &&
            passes_over(start, start.offset_to(end), sensor.rect)) {
            pairs_.push_back({grid.id_of(index), sensor.id});
        }
    };
    // One that is very fast must not make every sensor look far.
    if (furthest > mark_reach && sensors_.size() > 0) {
        agents.for_each_by_slot([&](std::uint32_t index) {
            const Rect end = grid.rect_of(index);
            sensors_.visit(end.swept(offset_between(end.corner(), agents.point(from, index))),
                           grid.shape_of(index).layers, [&](const IndexedBox& sensor) {
                               meet(index, sensor);
                               return true;
                           });
        });
        return;
    }
    agents.for_each_near(sensors_, furthest, meet,
                         [](const IndexedBox& sensor) { return sensor.layers; });
}

// Whether the two met only because they were moved one after the other. For that, the sensor must
// begin and end the frame on one side of the actor, and not have stabbed it there.
bool Crossings::travel_together(SensedPair pair, std::span<const Body> bodies,
                                const CollisionWorld& world) const {
    const Offset sensor_motion = motion_since(starts_, pair.sensor, bodies);
    if (sensor_motion.is_zero()) {
        return false;
    }
    const AgentStore& agents = world.agents();
    const std::uint32_t agent = agents.index_of(pair.actor);
    const Starts& starts = starts_.find(pair.actor) != nullptr ? starts_ : world.paths().starts();
    const Offset actor_motion = agent == no_index
                                    ? motion_since(starts, pair.actor, bodies)
                                    : offset_between(agents.point(AgentStore::previous_x, agent),
                                                     agents.point(BoxGrid::x, agent));
    if (actor_motion.is_zero()) {
        return false;
    }
    const Rect& sensor = bodies[slot_of(pair.sensor)].rect;
    const Rect actor =
        agent == no_index ? bodies[slot_of(pair.actor)].rect : agents.grid().rect_of(agent);
    // A game attaches a sensor in floats, whose rounding can be a fair part of a small motion.
    const Offset drift{sensor_motion.x - actor_motion.x, sensor_motion.y - actor_motion.y};
    const bool is_attached = 16 * (std::abs(drift.x) + std::abs(drift.y)) <=
                             std::abs(sensor_motion.x) + std::abs(sensor_motion.y);
    return std::ranges::any_of(directions, [&](Direction side) {
        const std::int64_t last_gap = actor.gap_to(sensor, side);
        const std::int64_t first_gap = last_gap - along(drift, side);
        if (std::min(first_gap, last_gap) < 0) {
            return false;
        }
        // It has stabbed if it went in and out by itself, or reached both of the actor's places.
        const Stab stab = stabs_.find(pair, side);
        if (stab.flags == Stab::in_and_out ||
            stab.reach > std::max(first_gap, last_gap - along(sensor_motion, side))) {
            return false;
        }
        // The one behind has come to where the other was. A sensor that goes much further than
        // the actor has been sent away instead.
        const std::int64_t travel = std::abs(along(sensor_motion, side));
        const std::int64_t extent = is_vertical(side) ? actor.height() : actor.width();
        const bool follows = (along(sensor_motion, side) > 0 ? last_gap : first_gap) < travel &&
                             travel <= 2 * std::abs(along(actor_motion, side)) + extent;
        return follows || (is_attached && (stab.flags & Stab::went_in) == 0);
    });
}

void Crossings::list(std::span<const Body> bodies, const CollisionWorld& world,
                     std::vector<SensedPair>& crossed) {
    crossed = pairs_;
    sort_pairs(crossed);
    stabs_.merge();
    std::erase_if(crossed, [&](SensedPair pair) { return travel_together(pair, bodies, world); });
}

void Crossings::scroll(Offset by) {
    sensors_.scroll(by);
    starts_.scroll(by);
}

void Crossings::save(ByteWriter& out, const std::vector<std::uint64_t>& live_ids) const {
    std::vector<SensedPair> sorted = pairs_;
    sort_pairs(sorted);
    save_pairs(out, sorted);
    stabs_.save(out);
    starts_.save(out, live_ids);
}

Status Crossings::load(ByteReader& in, std::span<const Body> bodies) {
    SCREE_TRY(load_pairs(in, pairs_));
    if (in.version() >= 5) {
        SCREE_TRY(stabs_.load(in));
    }
    auto is_body = [&](std::uint64_t id) {
        return id != 0 && slot_of(id) < bodies.size() && bodies[slot_of(id)].id == id;
    };
    return in.version() >= 3
               ? starts_.load(in, bodies.size(), PredicateRef<std::uint64_t>::to(is_body))
               : Status{};
}

void Crossings::transfer(SnapshotStream& stream) {
    sensors_.transfer(stream);
    stream(pairs_);
    stabs_.transfer(stream);
    starts_.transfer(stream);
}

} // namespace scree::detail
