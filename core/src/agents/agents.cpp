#include "agents/agents.hpp"

#include "base/checks.hpp"
#include "base/hints.hpp"
#include "base/reserve.hpp"
#include "bodies/placement.hpp"
#include "collision/overlap.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace scree::detail {
namespace {

Vec2 within_top_speed(double x, double y) {
    const double fastest = std::max(std::abs(x), std::abs(y));
    const double share =
        fastest > to_double(top_agent_speed) ? to_double(top_agent_speed) / fastest : 1;
    return {static_cast<float>(x * share), static_cast<float>(y * share)};
}

Rect box_around(const Lattice& lattice, Vec2 center, Point size) {
    const Point middle = lattice.to_point(center);
    return Rect::at({middle.x - size.x / 2, middle.y - size.y / 2}, size);
}

} // namespace

Status Agents::check_def(const AgentDef& def) const {
    if (def.kind.bits() >= kinds_.size()) {
        return Status::failure("the agent's kind is " + std::to_string(def.kind.bits()) +
                               ", which this world does not have: it is another world's, or "
                               "a restore or a rewind has removed it");
    }
    if (def.goal && goals_.find(def.goal) == nullptr) {
        return Status::failure("the agent's goal " + std::to_string(def.goal.bits()) +
                               " is stale, or not of this world");
    }
    const Lattice& lattice = world_->lattice();
    SCREE_TRY(lattice.check_point("the agent's center", def.center));
    const Point rounding = lattice.rounding_of({def.center, {}});
    if (!lattice.world.grown(rounding.x, rounding.y)
             .contains(box_around(lattice, def.center, kinds_[def.kind.bits()].size))) {
        return reject("the agent's center", def.center,
                      "such that its box is within 16000 tiles of the map's middle");
    }
    SCREE_TRY(check_finite("the agent's velocity", def.velocity));
    return check_finite("the agent's heading", def.heading);
}

Status Agents::check_add(std::span<const AgentDef> defs, std::span<const BodyId> ids) const {
    if (!ids.empty() && ids.size() != defs.size()) {
        return Status::failure("there are " + std::to_string(defs.size()) + " agents, but " +
                               std::to_string(ids.size()) + " ids");
    }
    if (defs.size() > AgentStore::limit - store_->size() || !bodies_->has_serials(defs.size())) {
        return Status::failure("that would pass the world's limit of " +
                               std::to_string(AgentStore::limit) + " agents");
    }
    for (std::size_t index = 0; index < defs.size(); ++index) {
        if (Status status = check_def(defs[index]); !status.ok()) [[unlikely]] {
            return fault_at(index, defs.size(), std::move(status));
        }
    }
    return {};
}

Status Agents::check_is_no_plain_body(BodyId id) const {
    return bodies_->find(id.bits()) == nullptr
               ? Status{}
               : Status::failure("the body " + std::to_string(id.bits()) +
                                 " is no agent: use set_body or move_body");
}

Status Agents::check_set(BodyId id, const AgentDef& def) const {
    SCREE_TRY(check_is_no_plain_body(id));
    return check_def(def);
}

Status Agents::check_batch(std::span<const BodyId> ids, std::span<const Vec2> values,
                           const char* name) const {
    SCREE_TRY(check_vectors(name, ids.size(), values));
    for (std::size_t index = 0; index < ids.size(); ++index) {
        if (bodies_->find(ids[index].bits()) != nullptr) [[unlikely]] {
            return fault_at(index, ids.size(), check_is_no_plain_body(ids[index]));
        }
    }
    return {};
}

// Like an actor, it is put on the surfaces that it misses by rounding alone.
Point Agents::corner_for(const AgentDef& def) const {
    const Lattice& lattice = world_->lattice();
    const AgentKind& kind = kinds_[def.kind.bits()];
    CollisionFilter filter = kind.body.filter();
    filter.actors = false;
    const Rect box = box_around(lattice, def.center, kind.size).moved_into(lattice.world);
    return snap_to_surfaces(CollisionView(*world_, filter), box,
                            lattice.rounding_of({def.center - kind.def.size / 2, kind.def.size}))
        .moved_into(lattice.world)
        .corner();
}

void Agents::set_route(std::uint32_t index, std::uint32_t route) {
    goals_.switch_route(route_of(index), route);
    std::int32_t& status = store_->status_of(index);
    status = (status & ((1 << route_shift) - 1)) | static_cast<std::int32_t>(route << route_shift);
}

void Agents::write(std::uint32_t index, const AgentDef& def) {
    set_route(index, goals_.route_for(def.goal, def.kind.bits()));
    store_->set_vector(AgentStore::velocity_x, index,
                       within_top_speed(to_double(def.velocity.x), to_double(def.velocity.y)));
    store_->set_vector(AgentStore::heading_x, index, def.heading);
    store_->set_user_data(store_->grid().id_of(index), def.user_data);
}

void Agents::add(std::span<const AgentDef> defs, std::span<BodyId> ids) {
    if (defs.empty()) {
        return;
    }
    store_->reserve(defs.size());
    for (const AgentDef& def : defs) {
        goals_.route_for(def.goal, def.kind.bits());
    }
    for (std::size_t at = 0; at < defs.size(); ++at) {
        const std::uint64_t id = store_->id_for(bodies_->take_serial());
        write(store_->add(id, corner_for(defs[at]), defs[at].kind.bits()), defs[at]);
        if (!ids.empty()) {
            ids[at] = BodyId::from_bits(id);
        }
    }
    store_->tidy();
}

std::optional<AgentState> Agents::state_of(BodyId id) const {
    const std::uint32_t index = store_->index_of(id.bits());
    if (index == no_index) {
        return std::nullopt;
    }
    const std::int32_t status = store_->status_of(index);
    return AgentState{
        world_->lattice().to_world(store_->grid().rect_of(index).center()),
        store_->vector(AgentStore::velocity_x, index),
        AgentKindId::from_bits(static_cast<std::uint32_t>(store_->grid().shape_index(index))),
        GoalId::from_bits(goals_.routes()[route_of(index)].goal),
        store_->vector(AgentStore::heading_x, index),
        store_->user_data(id.bits()),
        (status & floor_status) != 0,
        (status & ceiling_status) != 0,
        (status & left_wall_status) != 0,
        (status & right_wall_status) != 0};
}

std::optional<BodyDef> Agents::def_of(BodyId id) const {
    const std::uint32_t index = store_->index_of(id.bits());
    if (index == no_index) {
        return std::nullopt;
    }
    const Body body = kinds_.stand_in(index);
    return BodyDef{
        box_of(world_->lattice(), body), BodyType::actor, body.layers, body.collides_with,
        store_->user_data(id.bits()),    body.footing()};
}

bool Agents::set(BodyId id, const AgentDef& def) {
    std::uint32_t index = store_->index_of(id.bits());
    if (index == no_index) {
        return false;
    }
    store_->reserve(0, 1);
    goals_.route_for(def.goal, def.kind.bits());

    // An axis on which it repeats its center stays exact.
    const Rect box = store_->grid().rect_of(index);
    const Vec2 center = world_->lattice().to_world(box.center());
    if (def.kind.bits() != store_->grid().shape_index(index) || def.center != center) {
        const Point size = kinds_[def.kind.bits()].size;
        const Point placed = corner_for(def);
        const Point corner{def.center.x == center.x && size.x == box.width() ? box.x0 : placed.x,
                           def.center.y == center.y && size.y == box.height() ? box.y0 : placed.y};
        stand_ins_.erase(id.bits());
        index = store_->move(index, corner, def.kind.bits());
        store_->set_point(AgentStore::previous_x, index, corner);
        store_->status_of(index) &= -(1 << route_shift);
    }
    write(index, def);
    store_->tidy();
    return true;
}

bool Agents::set_user_data(BodyId id, std::uint64_t user_data) {
    const bool is_agent = contains(id);
    if (is_agent) {
        store_->set_user_data(id.bits(), user_data);
    }
    return is_agent;
}

bool Agents::remove(BodyId id) {
    const std::uint32_t index = store_->index_of(id.bits());
    if (index != no_index) {
        stand_ins_.erase(id.bits());
        set_route(index, 0);
        store_->erase(index);
        store_->tidy();
    }
    return index != no_index;
}

bool Agents::remove(GoalId id) {
    const Goal* const goal = goals_.find(id);
    if (goal == nullptr) {
        return false;
    }
    const std::span<const Route> routes = goals_.routes();
    std::size_t left = 0;
    for (std::uint32_t route = goal->first_route; route != 0; route = routes[route].next) {
        left += routes[route].agents;
    }
    for (std::uint32_t index = 0; left > 0; ++index) {
        if (routes[route_of(index)].goal == id.bits()) {
            set_route(index, 0);
            store_->set_vector(AgentStore::heading_x, index, {});
            --left;
        }
    }
    goals_.erase(id);
    return true;
}

void Agents::steer(std::span<const BodyId> ids, std::span<const Vec2> headings) {
    for (std::size_t at = 0; at < ids.size(); ++at) {
        if (const std::uint32_t index = store_->index_of(ids[at].bits()); index != no_index) {
            set_route(index, 0);
            store_->set_vector(AgentStore::heading_x, index, headings[at]);
        }
    }
}

void Agents::push(std::span<const BodyId> ids, std::span<const Vec2> velocities) {
    for (std::size_t at = 0; at < ids.size(); ++at) {
        if (const std::uint32_t index = store_->index_of(ids[at].bits()); index != no_index) {
            const Vec2 own = store_->vector(AgentStore::velocity_x, index);
            store_->set_vector(AgentStore::velocity_x, index,
                               within_top_speed(to_double(own.x) + to_double(velocities[at].x),
                                                to_double(own.y) + to_double(velocities[at].y)));
        }
    }
}

void Agents::move(BodyId id, Vec2 motion, const MoveOptions& options, MoveResult& result) {
    std::uint32_t index = store_->index_of(id.bits());
    store_->reserve(0, 1);
    grow_to_hold(workers_, 0);
    MoveScratch& scratch = workers_.front().scratch;
    scratch.reserve(bodies_->slots().size());
    Body& agent = stand_ins_.keep(index);

    MoveOptions own = options;
    own.pushes = 0;
    const Lattice& lattice = world_->lattice();
    agent.rect = solve_agent_move(*bodies_, agent, lattice.to_motion(motion), own, scratch,
                                  MoveReport::whole, result);
    result.box = box_of(lattice, agent);
    result.crushed = bodies_->crusher_of(agent) != 0;
    index = stand_ins_.follow(index, agent);
    std::int32_t& status = store_->status_of(index);
    status = (status & ~touch_status) | (result.on_floor ? floor_status : 0) |
             (result.on_ceiling ? ceiling_status : 0) |
             (result.on_left_wall ? left_wall_status : 0) |
             (result.on_right_wall ? right_wall_status : 0);
    store_->tidy();
}

} // namespace scree::detail
