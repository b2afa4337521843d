#include "bodies/crossings.hpp"

#include "base/reserve.hpp"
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

/// Their ids, sorted.
std::vector<std::uint64_t> swept_sensors_in(std::span<const Body> bodies) {
    std::vector<std::uint64_t> ids;
    for (const Body& body : bodies) {
        if (body.id != 0 && body.is_swept_sensor()) {
            ids.push_back(body.id);
        }
    }
    std::ranges::sort(ids);
    return ids;
}

} // namespace

void save_pairs(ByteWriter& out, std::span<const SensedPair> pairs) {
    out.count(pairs.size());
    for (const SensedPair& pair : pairs) {
        out(pair.actor, pair.sensor);
    }
}

Status load_pairs(ByteReader& in, std::vector<SensedPair>& pairs) {
    pairs.resize(in.count(sizeof(SensedPair), no_index));
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        in(pairs[index].actor, pairs[index].sensor);
        SCREE_TRY(in.expect(index == 0 || pairs[index - 1] < pairs[index],
                            "the sensor overlaps are out of order"));
    }
    return in.status();
}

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

void Crossings::note_sensor(const Body& sensor, Offset motion, const CollisionWorld& world) {
    const BoxIndex& actors = world.actors();
    reserve(actors.size());
    actors.visit(sensor.rect.swept(motion), sensor.collides_with, [&](const IndexedBox& actor) {
        if (passes_over(sensor.rect, motion, actor.rect)) {
            pairs_.push_back({actor.id, sensor.id});
        }
        return true;
    });
    const BoxGrid& agents = world.agents().grid();
    world.agents().visit(sensor.rect.swept(motion), sensor.collides_with, [&](std::uint32_t index) {
        if (passes_over(sensor.rect, motion, agents.rect_of(index))) {
            pairs_.push_back({agents.id_of(index), sensor.id});
        }
        return true;
    });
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

// They do if the actor begins and ends the frame on one side of the sensor, and the one behind has
// only come to where the other was. A sensor that is sent far away is not travelling with it, and
// nor is one that stabs across the gap.
bool Crossings::keep_apart(SensedPair pair, std::span<const Body> bodies,
                           const CollisionWorld& world) const {
    const Offset other = motion_since(paths_.starts(), pair.sensor, bodies);
    if (other.is_zero()) {
        return false;
    }
    const AgentStore& agents = world.agents();
    const std::uint32_t agent = agents.index_of(pair.actor);
    const Offset own = agent == no_index
                           ? motion_since(world.paths().starts(), pair.actor, bodies)
                           : offset_between(agents.point(AgentStore::previous_x, agent),
                                            agents.point(BoxGrid::x, agent));
    if (own.is_zero()) {
        return false;
    }
    const Rect& sensor = bodies[slot_of(pair.sensor)].rect;
    const Rect actor =
        agent == no_index ? bodies[slot_of(pair.actor)].rect : agents.grid().rect_of(agent);
    return std::ranges::any_of(directions, [&](Direction way) {
        const std::int64_t last_gap = actor.gap_to(sensor, way);
        const std::int64_t first_gap = last_gap + along(own, way) - along(other, way);
        const std::int64_t gap = along(other, way) > 0 ? last_gap : first_gap;
        const std::int64_t travel = std::abs(along(other, way));
        const std::int64_t extent = is_vertical(way) ? actor.height() : actor.width();
        return std::min(first_gap, last_gap) >= paths_.stab(pair.sensor, opposite(way)) &&
               gap < travel && travel <= 2 * std::abs(along(own, way)) + extent;
    });
}

void Crossings::list(std::span<const Body> bodies, const CollisionWorld& world,
                     std::vector<SensedPair>& crossed) const {
    crossed = pairs_;
    sort_pairs(crossed);
    std::erase_if(crossed, [&](SensedPair pair) { return keep_apart(pair, bodies, world); });
}

void Crossings::scroll(Offset by) {
    sensors_.scroll(by);
    paths_.scroll(by);
}

void Crossings::save(ByteWriter& out, std::span<const Body> bodies) const {
    std::vector<SensedPair> sorted = pairs_;
    sort_pairs(sorted);
    save_pairs(out, sorted);
    paths_.save(out, swept_sensors_in(bodies));
}

Status Crossings::load(ByteReader& in, std::span<const Body> bodies) {
    SCREE_TRY(load_pairs(in, pairs_));
    auto is_body = [&](std::uint64_t id) {
        return id != 0 && slot_of(id) < bodies.size() && bodies[slot_of(id)].id == id;
    };
    return in.version() >= 3 ? paths_.load(in, swept_sensors_in(bodies), bodies.size(),
                                           PredicateRef<std::uint64_t>::to(is_body))
                             : Status{};
}

void Crossings::transfer(SnapshotStream& stream) {
    sensors_.transfer(stream);
    stream(pairs_);
    paths_.transfer(stream);
}

} // namespace scree::detail
